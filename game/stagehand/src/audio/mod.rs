//! Sound effects, with or without a place, on a capped set of voices, and music that follows the scene.

mod access;
mod buses;
mod ears;
mod effect;
mod mixer;
mod request;
mod scripts;
mod service;
mod voice;

pub(crate) use access::AudioAccess;
pub use effect::SoundEffect;
pub use request::{PlaySound, SoundHandle};
pub use scripts::{AudioManager, SceneMusic};
pub use service::Audio;
