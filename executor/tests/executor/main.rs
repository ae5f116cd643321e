//! The executor, run as a user runs it.

mod bad_input;
mod charts;
mod check;
mod formats;
mod galaxy;
mod input;
#[cfg(target_os = "linux")]
mod pictures;
mod project;
mod resuming;
mod runs;
mod swarms;
