//! What a run was asked to do.

use std::path::PathBuf;

/// A way to play.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Mode {
    /// Side-view action.
    Arena,
    /// The cube planets.
    Galaxy,
}

/// Sixfold's own flags.
#[derive(Debug, Clone, Copy, clap::Args)]
pub(crate) struct Flags {
    /// Skip the menus
    #[arg(long)]
    pub mode: Option<Mode>,
    /// Let a bot play
    #[arg(long)]
    pub autoplay: bool,
    /// Have the bot go through Galaxy's objectives
    #[arg(long, requires = "autoplay")]
    pub objectives: bool,
}

/// What a test or a benchmark asks of a [`Run`](super::Run). Each field is the flag of its name.
#[derive(Debug, Clone, Default)]
#[allow(missing_docs)]
pub struct Options {
    pub mode: Option<Mode>,
    pub autoplay: bool,
    pub frames: Option<u64>,
    pub seed: Option<u64>,
    pub save_dir: Option<PathBuf>,
    pub report: Option<PathBuf>,
}
