//! What a run was asked to do.

use crate::clock::MAX_SCALE;
use std::path::PathBuf;

/// The flags that every game has.
#[derive(Debug, Clone, Default, clap::Args)]
#[command(about = None, long_about = None)]
#[non_exhaustive]
pub struct Options {
    /// Start in this scene, as the editor's Play does
    #[arg(long, value_name = "FILE")]
    pub override_scene: Option<PathBuf>,
    /// No window and no sound: fixed steps of 1/60 s, as fast as the machine allows
    #[arg(long)]
    pub headless: bool,
    /// Quit after N steps. Steps spent loading are not counted
    #[arg(long, value_name = "N")]
    pub frames: Option<u64>,
    /// Seed the run, and any new save
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Run game time at this speed, smoothly, from 0 to 4
    #[arg(long, value_name = "X", value_parser = time_scale, allow_negative_numbers = true)]
    pub time_scale: Option<f32>,
    /// Play the input in this file
    #[arg(long, value_name = "FILE")]
    pub replay: Option<PathBuf>,
    /// Write the input to this file
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Go on in the saved level, as it was saved
    #[arg(long)]
    pub resume: bool,
    /// Keep the config and the saves here
    #[arg(long, value_name = "DIR")]
    pub save_dir: Option<PathBuf>,
    /// Write a JSON report on exit
    #[arg(long, value_name = "FILE")]
    pub report: Option<PathBuf>,
    /// Write the last frame as a PNG. It needs a window
    #[arg(long, value_name = "FILE", conflicts_with = "headless")]
    pub screenshot: Option<PathBuf>,
}

fn time_scale(text: &str) -> Result<f32, String> {
    let scale = text.parse().ok().filter(|scale| (0.0..=MAX_SCALE).contains(scale));
    scale.ok_or_else(|| format!("it must be a number from 0 to {MAX_SCALE}"))
}

impl Options {
    /// The paths that the user typed, which are relative to where the command was run.
    pub(super) fn paths(&mut self) -> impl Iterator<Item = &mut PathBuf> {
        [
            &mut self.replay,
            &mut self.record,
            &mut self.save_dir,
            &mut self.report,
            &mut self.screenshot,
        ]
        .into_iter()
        .flatten()
    }

    /// A run that may be compared with another has seed 0 unless it is given one.
    pub(super) fn fixed_seed(&self) -> Option<u64> {
        self.seed.or((self.headless || self.replay.is_some() || self.record.is_some()).then_some(0))
    }
}
