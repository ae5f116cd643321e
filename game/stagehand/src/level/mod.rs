//! Loading scenes: the one of lasting services, and the level that is played.

mod plugin;

pub use crate::engine::nesting::{MAX_SCENE_BYTES, MAX_SCENE_NESTING};
pub use plugin::{LevelState, Levels};
