//! Saving at intervals.

use super::Saves;
use crate::{
    context::{Hooks, Kit},
    deadline::reached,
    frame::Stopwatch,
    macros::derives::*,
    save::SaveAccess,
};
use fyrox::{
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
};

script! {
    /// Saves the game at intervals, off the main thread. Put it in the boot scene.
    SaveTimer "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c7000" {
        /// Seconds of real time between saves.
        #[reflect(min_value = 1.0, max_value = 3600.0, step = 5.0)]
        interval: f32 = 30.0,
    }
    running {
        waited: f64,
        stopwatch: Stopwatch,
    }
}

impl ScriptTrait for SaveTimer {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.waited += f64::from(self.stopwatch.lap(Kit::pace(&ctx.plugins), ctx.dt));
        if reached(self.waited, self.interval.max(1.0).into()) {
            self.waited = 0.0;
            ctx.saves().with(Saves::save_in_background);
        }
        Ok(())
    }
}
