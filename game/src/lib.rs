//! Sixfold, the game that proves Stagehand.

pub mod arena;
pub mod flow;
pub mod galaxy;
pub mod input;
pub mod run;

mod fields;
mod game;
mod progress;
mod settings;

pub use game::{Game, BOOT_SCENE};

/// Compiles the examples in the manual.
#[cfg(doctest)]
#[doc = include_str!("../../docs/statuses.md")]
#[doc = include_str!("../../docs/ten-minutes.md")]
struct Manual;
