//! The executor, run as a user runs it.

mod bad_input;
mod check;
mod formats;
mod galaxy;
mod project;
mod runs;
