//! Leaving and entering states.

use super::{timers::Due, Cause, Record, Stepper};
use crate::chart::{
    program::{Trigger, ROOT},
    Hold, StateKind,
};
use std::sync::atomic::Ordering::Relaxed;

/// How many transitions an instance remembers for the debugger.
const HISTORY: usize = 32;

impl Stepper<'_> {
    /// All the exits, then all the transitions' actions, then all the entries.
    pub(super) fn take_chosen(&mut self, cause: Cause) {
        let (program, count) = (self.program, self.run.chosen.len());
        self.run.is_cut = false;
        if program.is_watched.load(Relaxed) {
            self.record(cause);
        }
        for at in (0..count).rev() {
            if let Some(domain) = program.transitions[self.run.chosen[at]].domain {
                self.exit_inside(domain);
            }
        }
        for at in 0..count {
            let transition = &program.transitions[self.run.chosen[at]];
            transition.taken.add_one();
            self.perform(&transition.actions, transition.source);
        }
        for at in 0..count {
            let transition = &program.transitions[self.run.chosen[at]];
            if let Some(domain) = transition.domain {
                self.enter_inside(domain, &transition.targets);
            }
        }
    }

    fn record(&mut self, cause: Cause) {
        let run = &mut *self.run;
        for &transition in &run.chosen {
            let asked = &self.program.transitions[transition].guard_inputs.variables;
            let values = asked.iter().map(|&variable| run.variables[variable].clone()).collect();
            if run.history.len() == HISTORY {
                run.history.pop_front();
            }
            run.history.push_back(Record { time: run.now, transition, cause, values });
        }
    }

    /// Leaves the active states inside `state`, the innermost and the last first.
    #[inline]
    pub(super) fn exit_inside(&mut self, state: usize) {
        let child = self.run.slots[state].child;
        if child != ROOT {
            self.exit(child);
            self.run.slots[state].child = ROOT;
        } else if self.program.states[state].kind == StateKind::Parallel {
            self.program.states[state].children.iter().rev().for_each(|&region| self.exit(region));
        }
    }

    fn exit(&mut self, at: usize) {
        let state = &self.program.states[at];
        for &history in &state.histories {
            self.remember(history);
        }
        self.exit_inside(at);
        self.perform(&state.on_exit, at);

        let run = &mut *self.run;
        let slot = &mut run.slots[at];
        slot.is_active = false;
        slot.waiting = None;
        run.held -= u32::from(std::mem::take(&mut slot.is_held));
        run.eager -= u32::from(state.is_eager);
        run.restless -= u32::from(state.is_restless);
        if state.has_delays {
            run.timers.retain(|timer| !matches!(timer.what, Due::Transition(it) if state.transitions.contains(&it)));
        }
        run.listeners.tell(&state.name, false);
    }

    fn remember(&mut self, history: usize) {
        let program = self.program;
        self.run.remembered.resize(program.states.len(), Vec::new());
        let mut states = std::mem::take(&mut self.run.remembered[history]);
        states.clear();
        let parent = program.states[history].parent;
        match program.states[history].kind {
            StateKind::DeepHistory => self.list_leaves(parent, &mut states),
            _ => states.extend(self.run.active_children(parent, program)),
        }
        self.run.remembered[history] = states;
    }

    fn list_leaves(&self, state: usize, leaves: &mut Vec<usize>) {
        match self.run.active_children(state, self.program) {
            [] => leaves.push(state),
            children => children.iter().for_each(|&child| self.list_leaves(child, leaves)),
        }
    }

    /// Enters states inside the active state `at`, so that those `wanted` become active. They are in
    /// order, and all inside it.
    pub(super) fn enter_inside(&mut self, at: usize, wanted: &[usize]) {
        let program = self.program;
        let state = &program.states[at];
        match wanted.first() {
            Some(&history) if state.histories.contains(&history) => self.follow_history(history),
            None if !state.initial.is_empty() => {
                self.perform(&state.on_initial, at);
                self.enter_inside(at, &state.initial);
            }
            _ if state.kind == StateKind::Parallel => {
                state.children.iter().for_each(|&region| self.enter(region, wanted));
            }
            Some(&target) => self.enter(program.child_towards(at, target), wanted),
            None => (),
        }
    }

    fn follow_history(&mut self, at: usize) {
        let history = &self.program.states[at];
        let remembered = self.run.remembered.get_mut(at).map(std::mem::take).unwrap_or_default();
        if !remembered.is_empty() {
            self.enter_inside(history.parent, &remembered);
            self.run.remembered[at] = remembered;
            return;
        }
        self.perform(&history.on_initial, history.parent);
        if history.initial.is_empty() {
            let regions = &self.program.states[history.parent].children;
            regions.iter().for_each(|&region| self.enter(region, &[]));
        } else {
            self.enter_inside(history.parent, &history.initial);
        }
    }

    /// Enters `at`, and those of `wanted` that are inside it.
    pub(super) fn enter(&mut self, at: usize, wanted: &[usize]) {
        let program = self.program;
        let state = &program.states[at];
        self.activate(at);
        state.entered.add_one();
        if state.is_breakpoint.load(Relaxed) {
            self.run.breakpoint = Some(at);
        }
        self.run.listeners.tell(&state.name, true);
        self.perform(&state.on_enter, at);
        if state.has_delays {
            state.transitions.clone().for_each(|transition| self.start_delay(transition));
        }
        if state.kind == StateKind::Final {
            self.announce_final(state.parent);
        } else if !state.children.is_empty() {
            self.enter_inside(at, program.those_inside(at, wanted));
        }
    }

    /// Marks a state as active from now, and does nothing else.
    #[inline]
    pub(super) fn activate(&mut self, at: usize) {
        let (state, run) = (&self.program.states[at], &mut *self.run);
        let slot = &mut run.slots[at];
        slot.is_active = true;
        slot.entered_at = run.now;
        slot.is_held = state.hold != Hold::Never;
        run.held += u32::from(slot.is_held);
        run.eager += u32::from(state.is_eager);
        run.restless += u32::from(state.is_restless);
        if self.program.states[state.parent].kind != StateKind::Parallel {
            run.slots[state.parent].child = at;
        }
    }

    pub(super) fn start_delay(&mut self, at: usize) {
        let transition = &self.program.transitions[at];
        if let Trigger::Delay(seconds) = &transition.trigger {
            let seconds = self.number(seconds, transition.source).max(0.0);
            self.run.schedule_after(
                self.run.slots[transition.source].entered_at,
                seconds,
                Due::Transition(at),
            );
        }
    }

    fn announce_final(&mut self, parent: usize) {
        if parent == ROOT {
            self.run.is_finished = true;
            return;
        }
        let states = &self.program.states;
        if states[parent].kind == StateKind::Plain || self.is_done(parent) {
            self.run.raise(states[parent].done);
        }
        let around = states[parent].parent;
        if states[around].kind == StateKind::Parallel && self.is_done(around) {
            self.run.raise(states[around].done);
        }
    }

    fn is_done(&self, at: usize) -> bool {
        let (states, slot) = (&self.program.states, &self.run.slots[at]);
        slot.is_active
            && match states[at].kind {
                StateKind::Final => true,
                // The last region is entered last, so it is the likeliest not to be.
                StateKind::Parallel => {
                    states[at].children.iter().rev().all(|&region| self.is_done(region))
                }
                _ => states[slot.child].kind == StateKind::Final,
            }
    }
}
