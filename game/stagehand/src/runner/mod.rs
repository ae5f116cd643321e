//! A game's `main`: a window or a headless run, with seeds, replays, reports and checks.
//!
//! ```no_run
//! use fyrox_stagehand::{runner::Runner, Stagehand};
//!
//! fn main() -> std::process::ExitCode {
//!     Runner::new("My game", Stagehand::default().with_smooth_time())
//!         .with_first_level("data/scene.rgs")
//!         .main(|_setup| {
//!             // _setup.engine.add_plugin(MyGame::default());
//!             Ok(())
//!         })
//! }
//! ```

mod audit_save;
mod command_line;
mod headless;
mod launch;
mod options;
mod platform;
mod report;
mod run;
mod screenshot;
mod session;
mod trace_chart;

pub use headless::{HeadlessRun, Stepper};
pub use launch::{NoActions, Runner, Setup};
pub use options::Options;
pub use run::Run;
