//! Loading scenes: the one of lasting services, and the level that is played.

mod damage;
mod lasting;
mod plugin;
mod read;

pub use damage::MAX_SCENE_NESTING;
pub(crate) use lasting::Tenure;
pub use plugin::{LevelState, Levels};
pub use read::MAX_SCENE_BYTES;
pub(crate) use read::{without_bom, SceneRead};
