//! The events and the delays that a run waits for.

use super::Run;
use crate::chart::MAX_WAITING;
use std::sync::Arc;

#[derive(Debug, Clone)]
pub(super) struct Timer {
    pub due: f64,
    pub what: Due,
}

#[derive(Debug, Clone)]
pub(super) enum Due {
    Event { event: usize, id: Arc<str> },
    Transition(usize),
}

impl Run {
    pub(super) fn raise(&mut self, event: usize) {
        if self.has_room() {
            self.raised.push_back(event);
        }
    }

    /// Gives it an event that is answered after those that are waiting.
    pub fn queue(&mut self, event: usize) {
        if self.has_room() {
            self.sent.push_back(event);
            self.is_stirred = true;
        }
    }

    /// Of two that are due at once, the one that was scheduled first comes first.
    pub(super) fn schedule_after(&mut self, start: f64, seconds: f64, what: Due) {
        // A delay is an `f32`, which may be a little above what was typed.
        self.schedule(start + seconds * (1.0 - f64::from(f32::EPSILON) / 2.0), what);
    }

    pub(super) fn schedule(&mut self, due: f64, what: Due) {
        if due.is_finite() && self.has_room() {
            let place = self.timers.partition_point(|timer| timer.due <= due);
            self.timers.insert(place, Timer { due, what });
        }
    }

    pub(super) fn cancel(&mut self, wanted: &str) {
        self.timers
            .retain(|timer| !matches!(&timer.what, Due::Event { id, .. } if **id == *wanted));
    }

    fn has_room(&mut self) -> bool {
        let has_room = self.raised.len() + self.sent.len() + self.timers.len() < MAX_WAITING;
        if !has_room && self.errors.is_empty() {
            self.errors.push(format!(
                "more than {MAX_WAITING} events and delays are waiting, so new ones are dropped."
            ));
        }
        has_room
    }
}
