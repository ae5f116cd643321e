#![doc = include_str!("../README.md")]
// With only some features, or on the web, what the systems share is not all used.
#![cfg_attr(any(not(feature = "all"), target_arch = "wasm32"), allow(dead_code, unused))]

#[cfg(feature = "audio")]
pub mod audio;
#[cfg(feature = "clock")]
pub mod clock;
#[cfg(feature = "feel")]
pub mod feel;
pub mod frame;
#[cfg(feature = "input")]
pub mod input;
#[cfg(feature = "inventory")]
pub mod inventory;
#[cfg(feature = "level")]
pub mod level;
#[cfg(feature = "machine")]
pub mod machine;
#[cfg(feature = "monitor")]
pub mod monitor;
#[cfg(feature = "pool")]
pub mod pool;
#[cfg(feature = "save")]
pub mod save;
#[cfg(feature = "screen")]
pub mod screen;
#[cfg(feature = "status")]
pub mod status;
#[cfg(feature = "testing")]
pub mod testing;
#[cfg(feature = "vfx")]
pub mod vfx;

#[cfg(any(feature = "inventory", feature = "save"))]
mod atomic;
#[cfg(any(feature = "feel", feature = "screen"))]
mod built_in;
mod engine;
mod log_once;
mod manager;
mod prefab;
#[cfg(any(feature = "input", feature = "save"))]
mod quit;
#[cfg(any(unix, windows))]
mod reload;
#[cfg(any(feature = "level", feature = "testing"))]
mod scene_file;
mod services;
mod shared;
mod space;
mod stagehand;
mod time;

pub use prefab::AsPrefab;
pub use services::Services;
pub use space::current_position;
pub use stagehand::Stagehand;

// Lets clones that share a build folder tell their builds apart.
const _: Option<&str> = option_env!("STAGEHAND_CHECKOUT");
