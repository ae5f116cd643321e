#![doc = include_str!("../README.md")]
// With only some features, or on the web, what the systems share is not all used.
#![cfg_attr(any(not(feature = "all"), target_arch = "wasm32"), allow(dead_code, unused))]
// The engine asks for an `Arc` of types that are `Send` everywhere but on the web.
#![cfg_attr(target_arch = "wasm32", allow(clippy::arc_with_non_send_sync))]

// The modules by layer. Imports point down only: `tests/kit/layers.rs` has the rules.

// Top
mod kit;
#[cfg(feature = "monitor")]
pub mod monitor;
pub mod prelude;
#[cfg(any(unix, windows))]
mod reload;
#[cfg(feature = "runner")]
pub mod runner;
#[cfg(feature = "testing")]
pub mod testing;

// Upper
#[cfg(feature = "chart")]
pub mod chart;
#[cfg(feature = "feel")]
pub mod feel;
#[cfg(feature = "items")]
pub mod inventory;
#[cfg(feature = "level")]
pub mod level;
#[cfg(feature = "menu")]
pub mod menu;
#[cfg(feature = "status")]
pub mod status;
#[cfg(feature = "swarm")]
pub mod swarm;
#[cfg(feature = "trail")]
pub mod trail;
#[cfg(feature = "tween")]
pub mod tween;
#[cfg(feature = "vfx")]
pub mod vfx;
#[cfg(feature = "world")]
pub mod world;

// Lower
#[cfg(feature = "sound")]
pub mod audio;
#[cfg(feature = "time")]
pub mod clock;
#[cfg(feature = "flipbook")]
pub mod flipbook;
#[cfg(feature = "actions")]
pub mod input;
#[cfg(feature = "machine")]
pub mod machine;
#[cfg(feature = "pool")]
pub mod pool;
#[cfg(feature = "save")]
pub mod save;
#[cfg(feature = "screen")]
pub mod screen;
#[cfg(feature = "text")]
pub mod text;

// Core
#[cfg(feature = "screen")]
mod built_in;
mod context;
mod deadline;
mod engine;
mod files;
pub mod frame;
mod log_once;
mod macros;
mod manager;
mod owner;
mod prefab;
#[cfg(any(feature = "actions", feature = "save"))]
mod quit;
mod random;
mod saved_fields;
#[cfg(any(feature = "level", feature = "testing"))]
mod scene_file;
mod service;
mod shared;
mod space;
#[cfg(any(feature = "actions", feature = "feel", feature = "items", feature = "text"))]
mod text_file;
#[cfg(all(feature = "save", target_arch = "wasm32"))]
mod web;

pub use context::Context;
pub use kit::{Services, Stagehand};
pub use prefab::AsPrefab;
pub use random::Random;
#[doc(hidden)]
pub use saved_fields::{SavedField, SavedFields};
pub use service::{MissingService, Service, ServiceRegistry};
pub use space::current_position;
#[cfg(any(feature = "feel", feature = "items"))]
pub use text_file::{FileStruct, OpenStruct, StructTypes};

// Lets clones that share a build folder tell their builds apart.
const _: Option<&str> = option_env!("STAGEHAND_CHECKOUT");
