//! What the game's files with a script in them need.

pub use crate::game::GameAccess;
pub use fyrox_stagehand::prelude::*;
