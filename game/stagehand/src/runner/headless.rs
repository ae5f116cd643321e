//! A run with no window.

use super::{launch::IsLoading, Run};
use crate::{testing::Headless, Stagehand};
use std::time::Duration;

/// A whole game with no window, stepped by its owner. Get it from [`Runner::headless`](super::Runner::headless).
#[non_exhaustive]
pub struct HeadlessRun {
    /// The engine.
    pub headless: Headless,
    /// The kit's services.
    pub kit: Stagehand,
    /// What steps and ends the run, for a test that keeps the parts in a type of its own.
    pub stepper: Stepper,
}

impl HeadlessRun {
    /// Takes one step, and waits for any loading that follows it. Returns whether the game goes on.
    pub fn step(&mut self) -> bool {
        self.stepper.step(&mut self.headless, &self.kit)
    }

    /// Quits, saves, and writes the files that were asked for. The error is a line for the user.
    pub fn finish(self) -> Result<(), String> {
        self.stepper.finish(self.headless)
    }
}

/// Steps and ends a [`HeadlessRun`] that was taken apart.
pub struct Stepper {
    pub(super) run: Run,
    pub(super) is_loading: IsLoading,
}

impl Stepper {
    /// As [`HeadlessRun::step`].
    pub fn step(&self, headless: &mut Headless, kit: &Stagehand) -> bool {
        headless.step();
        while (self.is_loading)(kit) && headless.is_running() {
            std::thread::sleep(Duration::from_micros(200));
            headless.step();
        }
        headless.is_running()
    }

    pub(crate) fn is_loading(&self, kit: &Stagehand) -> bool {
        (self.is_loading)(kit)
    }

    /// As [`HeadlessRun::finish`].
    pub fn finish(self, mut headless: Headless) -> Result<(), String> {
        if headless.is_running() {
            self.run.quit();
            headless.step();
        }
        drop(headless);
        self.run.outcome()
    }
}
