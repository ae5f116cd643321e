//! Running and checking a game with no window.

mod audit;
mod check;
mod complaints;
mod file_ids;
mod headless;
#[cfg(feature = "items")]
mod item_check;
mod scene_check;
mod snapshot;
#[cfg(all(feature = "text", not(target_arch = "wasm32")))]
mod text_check;

pub use audit::{audit_files, audit_prefab};
pub use check::check_project;
pub use complaints::Complaints;
pub use headless::{Headless, STEP};
pub use scene_check::{lost_scripts, scene_mistakes, OwnChecks};
pub use snapshot::Snapshot;
