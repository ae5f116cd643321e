//! Sixfold, played headless through its ordinary input.

mod bag;
mod combat;
mod menus;
mod play;
