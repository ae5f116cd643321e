//! After a hitch, the stock executor makes up all the lost time in one long update.

use fyrox::plugin::PluginContext;

/// The most seconds that are made up after a hitch. Past that, the game falls behind the wall clock.
const MOST_MADE_UP: f32 = 0.25;

#[derive(Default)]
pub(crate) struct Throttle {
    /// The executor's fixed step, once it has taken one.
    step: Option<f32>,
    /// Whether the last update was a long one. An executor that insists on them gets its way.
    was_split: bool,
}

impl Throttle {
    /// Makes a long update one fixed step, and gives the executor the rest back as lag.
    pub fn split(&mut self, ctx: &mut PluginContext) {
        let was_split = std::mem::take(&mut self.was_split);
        // The executor takes a fixed step off the lag after its update, and a long one before.
        if ctx.dt > 0.0 && *ctx.lag >= ctx.dt {
            self.step = Some(ctx.dt);
        } else if let Some(step) = self.step.filter(|&step| ctx.dt > step && !was_split) {
            *ctx.lag += ctx.dt.min(MOST_MADE_UP).max(step);
            ctx.dt = step;
            self.was_split = true;
        }
    }
}
