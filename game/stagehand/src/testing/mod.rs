//! Running and checking a game with no window.

mod check;
mod headless;
mod snapshot;

pub use check::{check_project, lost_scripts, scene_mistakes, OwnChecks};
pub use headless::{Headless, STEP};
pub use snapshot::Snapshot;
