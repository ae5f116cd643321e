//! Telling scripts of the states that are entered and left.

use super::Run;
use crate::chart::program::Program;
use fyrox::{core::pool::Handle, scene::node::Node};
use std::sync::Arc;

/// A script that has not asked for this many changes has stopped listening.
const MOST_UNHEARD: usize = 16_384;

/// A script: its node, and its place there.
pub(in crate::chart) type ListenerId = (Handle<Node>, usize);

/// A state was entered or left.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct StateChange {
    state: Arc<str>,
    is_entry: bool,
}

impl StateChange {
    /// The name of the state, if it was entered.
    pub fn entered(&self) -> Option<&str> {
        self.is_entry.then_some(&self.state)
    }

    /// The name of the state, if it was left.
    pub fn exited(&self) -> Option<&str> {
        (!self.is_entry).then_some(&self.state)
    }
}

/// Each listener, with what it has not heard yet.
#[derive(Debug, Clone, Default)]
pub(in crate::chart) struct Listeners(Vec<(ListenerId, Vec<StateChange>)>);

impl Listeners {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub fn tell(&mut self, state: &Arc<str>, is_entry: bool) {
        if self.0.is_empty() {
            return;
        }
        self.0.retain_mut(|(_, unheard)| {
            unheard.push(StateChange { state: state.clone(), is_entry });
            unheard.len() <= MOST_UNHEARD
        });
    }
}

impl Run {
    /// Makes `listener` one, if it is not. It hears first of the states that are active now.
    pub fn listen(&mut self, listener: ListenerId, program: &Program) {
        if self.listeners.0.iter().all(|(known, _)| *known != listener) {
            let entry = |state: usize| StateChange {
                state: program.states[state].name.clone(),
                is_entry: true,
            };
            let active = self.active().map(entry).collect();
            self.listeners.0.push((listener, active));
        }
    }

    /// What `listener` has not heard yet.
    pub fn take_changes(&mut self, listener: ListenerId) -> Vec<StateChange> {
        let found = self.listeners.0.iter_mut().find(|(known, _)| *known == listener);
        found.map(|(_, unheard)| std::mem::take(unheard)).unwrap_or_default()
    }
}
