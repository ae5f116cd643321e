//! Sound effects on a capped set of voices, and music that follows the scene.

mod access;
mod mixer;
mod scripts;
mod service;

pub(crate) use access::AudioAccess;
pub use scripts::{AudioManager, SceneMusic};
pub use service::Audio;
