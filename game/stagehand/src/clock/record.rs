//! The clock in a saved game.

use super::{holds::SlowRecord, time::TimeRecord, Clock};
use fyrox::{core::pool::Handle, scene::Scene};
use serde::{Deserialize, Serialize};

/// Pauses, and slow motions with no end, are left out: nothing could release them after a load.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct ClockRecord {
    time: TimeRecord,
    scale: Option<f32>,
    slow_motions: Vec<SlowRecord>,
}

impl Clock {
    pub(crate) fn record(&self, with_scale: bool) -> ClockRecord {
        let (scale, state) = (with_scale.then(|| self.scale()), self.state());
        ClockRecord { time: state.time.record(), scale, slow_motions: state.holds.record() }
    }

    /// Its slow motions end with `level`, if not before.
    pub(crate) fn restore(&self, record: &ClockRecord, level: Handle<Scene>, with_scale: bool) {
        if let Some(scale) = record.scale.filter(|_| with_scale) {
            self.set_scale(scale);
        }
        let mut state = self.state();
        state.time.restore(&record.time);
        state.holds.restore(&record.slow_motions, level);
    }

    /// Whether the next update is an extra one of the same frame.
    pub(crate) fn is_in_mid_frame(&self) -> bool {
        self.state().time.owes_a_step()
    }
}
