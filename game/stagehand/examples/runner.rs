//! A game's `main`. Try it in a project's folder, with `--help`, `check`, or `--headless --frames 60`.

use fyrox_stagehand::{runner::Runner, Stagehand};
use std::process::ExitCode;

/// The game's own flags.
#[derive(clap::Args)]
struct Flags {
    /// How hard the game is
    #[arg(long, default_value_t = 1)]
    difficulty: u32,
}

/// Runs the example.
pub fn main() -> ExitCode {
    let kit = Stagehand::default().with_smooth_time();
    Runner::new("Example", kit).main_with_flags(|setup, flags: Flags| {
        // A game adds its plugins here, with `setup.engine.add_plugin`.
        if let Some(run) = setup.run {
            run.report("difficulty", flags.difficulty);
        }
        Ok(())
    })
}
