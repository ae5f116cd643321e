//! The phases of a frame that the engine has no callback for.

mod after_scripts;
mod pace;

pub use after_scripts::AfterScripts;
pub(crate) use pace::{Pace, Stopwatch};
