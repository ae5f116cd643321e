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
mod profiles;
mod progress;
mod prompt;
mod settings;
mod widgets;

pub use game::{Game, BOOT_SCENE};
pub use prompt::Prompt;
