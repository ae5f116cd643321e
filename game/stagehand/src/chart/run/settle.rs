//! What moves a run: its start, an event, and time. Each goes on until the run is at rest.

use super::{timers::Due, Cause, Stepper};
use crate::{
    chart::{program::ROOT, Hold, MAX_CHAIN},
    deadline::reached,
};

/// Steps that are less than this many seconds apart belong to one chain.
const INSTANT: f64 = 1e-3;

/// How many of an endless chain's last steps are kept for its error.
const LISTED: usize = 24;

impl Stepper<'_> {
    /// Starts the run if it has not started, and takes every transition that is due now.
    pub fn settle(&mut self) {
        self.run.chain = 0;
        if !self.run.has_started() {
            self.run.slots[ROOT].is_active = true;
            self.enter_inside(ROOT, &[]);
        }
        self.come_to_rest();
    }

    pub fn send(&mut self, event: &str) {
        if self.run.is_unsettled() {
            self.settle();
        }
        self.run.chain = 0;
        if !self.run.is_finished {
            self.step(Cause::Event(self.program.events.number(event)));
            self.come_to_rest();
        }
    }

    /// Lets time pass. Each delay on the way ends at its own time.
    pub fn advance_to(&mut self, end: f64) {
        if self.run.is_unsettled() {
            self.settle();
        }
        self.run.chain = 0;
        let mut chain_began = self.run.now;
        while let Some(timer) = self.run.timers.pop_front_if(|timer| reached(end, timer.due)) {
            self.run.sleep_until(timer.due);
            if self.run.now - chain_began >= INSTANT {
                (chain_began, self.run.chain) = (self.run.now, 0);
            }
            match timer.what {
                Due::Event { event, .. } => _ = self.step(Cause::Event(event)),
                Due::Transition(transition) => self.try_alone(transition, Cause::Delay),
            }
            if !self.cut_if_endless() {
                self.come_to_rest();
            }
        }
        self.run.sleep_until(end);
        if self.run.restless > 0 {
            self.watch_animations();
            self.come_to_rest();
        }
    }

    /// Leaves every state.
    pub fn stop(&mut self) {
        self.exit_inside(ROOT);
        self.run.is_finished = true;
        self.come_to_rest();
    }

    fn watch_animations(&mut self) {
        for state in 1..self.program.states.len() {
            let slot = &self.run.slots[state];
            let seconds = self.run.now - slot.entered_at;
            let waits = slot.is_held && self.program.states[state].hold == Hold::UntilAnimationEnds;
            if waits && seconds > 0.0 && self.host.is_animation_over(seconds) {
                self.run.end_hold(state);
            }
        }
    }

    #[inline]
    fn come_to_rest(&mut self) {
        while !self.run.is_finished && self.take_next_step() && !self.cut_if_endless() {}
        if self.run.is_finished {
            self.forget_events();
            self.run.timers.clear();
        }
        self.run.is_stirred = false;
    }

    /// Returns whether there was one.
    #[inline]
    fn take_next_step(&mut self) -> bool {
        if let Some(transition) = self.run.freed.pop_front() {
            self.try_alone(transition, Cause::HoldEnded);
            return true;
        }
        if self.run.eager > 0 && !self.run.is_cut && self.step(Cause::Guard) {
            return true;
        }
        let Some(event) = self.run.raised.pop_front().or_else(|| self.run.sent.pop_front()) else {
            return false;
        };
        self.step(Cause::Event(event));
        true
    }

    /// Counts a step, and returns whether it was one too many.
    fn cut_if_endless(&mut self) -> bool {
        let (run, limit) = (&mut *self.run, MAX_CHAIN + self.program.states.len());
        run.chain += 1;
        if run.chain + LISTED <= limit {
            run.chain_end.clear();
            return false;
        }
        for transition in &run.chosen {
            if !run.chain_end.contains(transition) && run.chain_end.len() < LISTED {
                run.chain_end.push(*transition);
            }
        }
        if run.chain <= limit {
            return false;
        }
        // In the chart's order, so that one loop always gives one line.
        run.chain_end.sort_unstable();
        let labels: Vec<&str> =
            run.chain_end.iter().map(|&at| self.program.transitions[at].label.as_str()).collect();
        run.errors
            .push(format!("an endless chain was cut after {limit} steps: {}.", labels.join("; ")));
        let soon = run.now + INSTANT;
        run.timers.retain(|timer| timer.due >= soon);
        run.is_cut = true;
        self.forget_events();
        true
    }

    fn forget_events(&mut self) {
        self.run.raised.clear();
        self.run.sent.clear();
        self.run.freed.clear();
    }
}
