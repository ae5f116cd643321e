//! Effects: prefabs that are played by a message, come from a pool, and go back by themselves.
//!
//! Scripts play them through [`Effects`]. A [`VfxManager`] in the scene listens, and holds the limits.

mod access;
mod config;
mod manager;
mod nodes;
mod playing;
mod plugin;
mod quality;
mod request;
mod rewind;
mod tally;
mod views;

pub(crate) use access::EffectAccess;
pub use config::{EffectEnd, EffectRow};
pub use manager::VfxManager;
pub use plugin::{VfxPlugin, VfxStats};
pub use quality::{EffectDetail, Quality};
pub use request::{EffectHandle, Effects, Play};
pub use tally::EffectStats;
