//! Reading scene files, for levels and for the tools that check a project.

mod damage;
mod read;

pub use damage::MAX_SCENE_NESTING;
pub use read::MAX_SCENE_BYTES;
pub(crate) use read::{without_bom, SceneRead};
