//! Sixfold, played headless through its ordinary input.

mod bag;
mod combat;
mod controls;
mod ending;
mod enemies;
mod galaxy;
mod gear;
mod journey;
mod manual;
mod menus;
mod play;
mod space;
mod waves;
