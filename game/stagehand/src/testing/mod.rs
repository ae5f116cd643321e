//! Running and checking a game with no window.

mod check;
mod headless;
mod snapshot;

pub use check::{check_project, scene_mistakes};
pub use headless::{Headless, STEP};
pub use snapshot::Snapshot;
