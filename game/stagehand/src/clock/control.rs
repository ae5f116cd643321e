//! Pauses and slow motions that belong to the calling script.

use super::{holds::Kind, ClockAccess, SlowMotion, TimeHold};
use crate::{
    context::{plugin, Caller},
    owner::Owner,
};

/// Holds game time for the calling script. Get it from [`Services::time`](crate::Services::time).
///
/// A hold lasts until it is released, or until its script, status, lease or level ends. Game time
/// stands while any pause is held, and slow motions multiply. Changes apply from the next frame.
///
/// ```
/// use fyrox::script::ScriptContext;
/// use fyrox_stagehand::{clock::SlowMotion, Services};
///
/// fn finish_off(ctx: &mut ScriptContext) {
///     ctx.time().slow(SlowMotion::to(0.2).for_seconds(1.5));
/// }
/// ```
pub struct TimeControl<'a>(pub(crate) Caller<'a>);

impl TimeControl<'_> {
    /// Pauses game time. A script in a level does not run meanwhile, but its routines do.
    pub fn pause(&mut self) -> TimeHold {
        self.hold(Kind::Pause)
    }

    /// Slows game time down, or speeds it up.
    pub fn slow(&mut self, motion: SlowMotion) -> TimeHold {
        self.hold(Kind::Slow(motion))
    }

    /// Ends a hold, whoever owns it, as [`Clock::release`](super::Clock::release) does.
    pub fn release(&mut self, hold: TimeHold) -> bool {
        self.0.clock().release(hold)
    }

    /// Ends every hold of the calling script.
    pub fn release_all(&mut self) {
        let owner = Owner::of(&mut self.0);
        if let Some(clock) = plugin::<super::Clock>(self.0.plugins) {
            clock.state().holds.release_all_of(&owner);
        }
    }

    fn hold(&mut self, kind: Kind) -> TimeHold {
        let owner = Owner::of(&mut self.0);
        let clock = self.0.clock();
        let hold = clock.state().holds.add(kind, Some(owner));
        hold
    }
}
