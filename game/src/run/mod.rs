//! What Sixfold adds to the kit's runner: its modes, its bots, its settings and its part of the report.

mod launch;
mod options;
mod session;
mod window;

pub use launch::{main, own_checks, Run};
pub use options::{Mode, Options};
pub(crate) use session::Session;
