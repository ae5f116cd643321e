//! Sound effects on a capped set of voices, and music that follows the scene.

mod mixer;
mod scripts;
mod service;

pub use scripts::{AudioManager, SceneMusic};
pub use service::Audio;
