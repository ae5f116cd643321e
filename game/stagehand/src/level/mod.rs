//! Loading scenes: the one of lasting services, and the level that is played.

mod lasting;
mod plugin;

pub use crate::scene_file::{MAX_SCENE_BYTES, MAX_SCENE_NESTING};
pub(crate) use lasting::Tenure;
pub use plugin::{LevelState, Levels};
