//! The gameplay layer for Fyrox, as script components and plugins.
//!
//! Add [`Stagehand`] to the executor and the editor. Scripts then reach each system in one line,
//! through [`Services`].

pub mod audio;
pub mod clock;
pub mod feel;
pub mod inventory;
pub mod level;
pub mod machine;
pub mod monitor;
pub mod pool;
pub mod save;
pub mod screen;
pub mod status;
pub mod testing;
pub mod vfx;

mod hidden;
mod once;
mod prefab;
mod services;
mod shared;
mod space;
mod stagehand;
mod time;

pub use prefab::AsPrefab;
pub use services::Services;
pub use stagehand::Stagehand;

// Makes Cargo build this crate again in another checkout; see .cargo/config.toml.
const _: Option<&str> = option_env!("SIXFOLD_CHECKOUT");
