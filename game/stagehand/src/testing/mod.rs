//! Running and checking a game with no window.

mod audit;
mod check;
mod complaints;
mod file_ids;
mod headless;
#[cfg(feature = "items")]
mod item_check;
#[cfg(feature = "runner")]
pub(crate) mod save_audit;
mod scene_check;
mod snapshot;
#[cfg(all(feature = "text", not(target_arch = "wasm32")))]
mod text_check;

pub use audit::{audit_files, audit_prefab};
pub use check::check_project;
pub use complaints::Complaints;
pub use headless::{Headless, STEP};
#[cfg(feature = "runner")]
pub use save_audit::{audit_save, SAVE_AUDIT_FRAMES, SAVE_AUDIT_TOLERANCE};
pub use scene_check::{lost_scripts, scene_mistakes, OwnChecks};
pub use snapshot::Snapshot;
