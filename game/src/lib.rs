//! Sixfold, the game that proves Stagehand.

pub mod arena;
pub mod flow;
pub mod galaxy;
pub mod input;
pub mod run;

mod game;
#[cfg(doctest)]
mod manual;
mod prelude;
mod progress;
mod settings;

pub use game::{Game, BOOT_SCENE};
