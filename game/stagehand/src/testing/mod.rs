//! Running and checking a game with no window.

mod audit;
mod check;
mod complaints;
mod headless;
mod snapshot;

pub use audit::audit_prefab;
pub use check::{check_project, lost_scripts, scene_mistakes, OwnChecks};
pub use complaints::Complaints;
pub use headless::{Headless, STEP};
pub use snapshot::Snapshot;
