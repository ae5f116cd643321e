//! Running the game as the command line asks: in a window or headless, or only to check its files.

mod launch;
mod options;
mod report;
mod screenshot;
mod session;
mod tools;
mod window;

pub use launch::{enter_project, play, Run};
pub use options::{Mode, Options};
pub(crate) use session::Session;
pub use tools::{audit, check, own_checks};
