//! Loading scenes: the one of lasting context, and the level that is played.

mod first_scene;
mod plugin;

pub use crate::engine::nesting::{MAX_SCENE_BYTES, MAX_SCENE_NESTING};
pub use first_scene::FirstScene;
pub use plugin::{LevelState, Levels};
