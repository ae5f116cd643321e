//! Choosing the transitions of one step.

use super::{Cause, Stepper};
use crate::chart::{
    program::{Trigger, ROOT},
    StateKind,
};

impl Stepper<'_> {
    /// Takes the transitions that `cause` enables, and returns whether there were any.
    #[inline]
    pub(super) fn step(&mut self, cause: Cause) -> bool {
        self.run.selections += 1;
        self.run.chosen.clear();
        self.select_inside(ROOT, cause);
        let found_any = !self.run.chosen.is_empty();
        if found_any {
            self.take_chosen(cause);
        }
        found_any
    }

    /// Takes one transition whose time has come, if it can be taken.
    pub(super) fn try_alone(&mut self, transition: usize, cause: Cause) {
        self.run.selections += 1;
        self.run.chosen.clear();
        let source = self.program.transitions[transition].source;
        if self.run.slots[source].is_active && self.is_open(transition, cause) {
            self.run.chosen.push(transition);
            self.take_chosen(cause);
        }
    }

    /// Each active state with none inside it, in order, offers its first enabled transition, or that
    /// of the nearest state around it.
    fn select_inside(&mut self, mut state: usize, cause: Cause) {
        while self.run.slots[state].child != ROOT {
            state = self.run.slots[state].child;
        }
        let program = self.program;
        if !program.states[state].children.is_empty()
            && program.states[state].kind == StateKind::Parallel
        {
            for &region in &program.states[state].children {
                self.select_inside(region, cause);
            }
            return;
        }
        // From a state that an earlier region has asked, the answer would be the same.
        while state != ROOT && self.run.slots[state].asked_in != self.run.selections {
            self.run.slots[state].asked_in = self.run.selections;
            for transition in program.states[state].transitions.clone() {
                if answers(&program.transitions[transition].trigger, cause)
                    && self.is_open(transition, cause)
                {
                    return self.choose(transition);
                }
            }
            state = program.states[state].parent;
        }
    }

    /// Whether its guard holds and no hold stops it. One that is stopped waits for the hold's end.
    #[inline]
    fn is_open(&mut self, at: usize, cause: Cause) -> bool {
        let transition = &self.program.transitions[at];
        if transition.guard.as_ref().is_some_and(|guard| !self.flag(guard, transition.source)) {
            return false;
        }
        if self.run.held == 0 || transition.is_forced {
            return true;
        }
        let Some(holder) = transition.domain.and_then(|domain| self.holder_inside(domain)) else {
            return true;
        };
        let waiting = &mut self.run.slots[holder].waiting;
        // A later event replaces an earlier one, but of two answers to one event the first stays.
        let is_second_answer = waiting.is_some_and(|first| {
            let first = &self.program.transitions[first];
            answers(&first.trigger, cause) && self.run.last_stopped_in == self.run.selections
        });
        if cause != Cause::Guard && !is_second_answer {
            *waiting = Some(at);
            self.run.last_stopped_in = self.run.selections;
        }
        false
    }

    fn holder_inside(&self, state: usize) -> Option<usize> {
        let holder = |&child: &usize| {
            self.run.slots[child].is_held.then_some(child).or_else(|| self.holder_inside(child))
        };
        self.run.active_children(state, self.program).iter().find_map(holder)
    }

    /// Two transitions conflict if they would leave the same state. The earlier wins, unless the
    /// later one's state is inside its own.
    #[inline]
    fn choose(&mut self, at: usize) {
        let (program, chosen) = (self.program, &mut self.run.chosen);
        let new = &program.transitions[at];
        if let Some(domain) = new.domain {
            // The chosen ones' domains are apart and in order, so any rivals are the last of them,
            // and two rivals cannot both be around the new one.
            let last =
                chosen.iter().rposition(|&other| program.transitions[other].domain.is_some());
            if let Some(last) = last {
                let rival = &program.transitions[chosen[last]];
                let overlaps = |other: usize| {
                    other == domain
                        || program.is_inside(other, domain)
                        || program.is_inside(domain, other)
                };
                if rival.domain.is_some_and(overlaps) {
                    if !program.is_inside(new.source, rival.source) {
                        return;
                    }
                    let mut before = chosen[..last]
                        .iter()
                        .rev()
                        .filter_map(|&it| program.transitions[it].domain);
                    if before.next().is_some_and(overlaps) {
                        return;
                    }
                    chosen.remove(last);
                }
            }
        }
        chosen.push(at);
    }
}

#[inline]
fn answers(trigger: &Trigger, cause: Cause) -> bool {
    match (trigger, cause) {
        (Trigger::Eager, Cause::Guard) => true,
        (Trigger::Events(patterns), Cause::Event(event)) => {
            patterns.iter().any(|it| it.contains(&event))
        }
        _ => false,
    }
}
