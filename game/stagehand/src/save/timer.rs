//! Saving at intervals.

use super::Saves;
use crate::{frame::Stopwatch, services, time::reached, Services};
use fyrox::{
    core::{
        reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
};

/// Saves the game at intervals, off the main thread. Put it in the boot scene.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c7000")]
#[visit(optional)]
pub struct SaveTimer {
    /// Seconds of real time between saves.
    #[reflect(min_value = 1.0, max_value = 3600.0, step = 5.0)]
    pub interval: InheritableVariable<f32>,

    #[visit(skip)]
    #[reflect(hidden)]
    waited: f64,
    #[visit(skip)]
    #[reflect(hidden)]
    stopwatch: Stopwatch,
}

impl Default for SaveTimer {
    fn default() -> Self {
        Self { interval: 30.0.into(), waited: 0.0, stopwatch: Stopwatch::default() }
    }
}

impl ScriptTrait for SaveTimer {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.waited += f64::from(self.stopwatch.lap(services::pace(&ctx.plugins), ctx.dt));
        if reached(self.waited, self.interval.max(1.0).into()) {
            self.waited = 0.0;
            ctx.saves().with(Saves::save_in_background);
        }
        Ok(())
    }
}
