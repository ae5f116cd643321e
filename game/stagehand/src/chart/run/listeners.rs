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

/// Each listener's place on its node, and the states that it has yet to hear of, with `true` for an entry.
pub(in crate::chart) type SavedListeners = Vec<(usize, Vec<(String, bool)>)>;

impl Listeners {
    pub fn save(&self) -> SavedListeners {
        let change = |change: &StateChange| (change.state.to_string(), change.is_entry);
        let listener =
            |(id, unheard): &(ListenerId, Vec<_>)| (id.1, unheard.iter().map(change).collect());
        let mut saved: SavedListeners = self.0.iter().map(listener).collect();
        saved.sort();
        saved
    }

    /// They have no nodes until they ask again.
    pub fn load(saved: &SavedListeners) -> Self {
        let change = |(state, is_entry): &(String, bool)| StateChange {
            state: state.as_str().into(),
            is_entry: *is_entry,
        };
        let listener = |(script, unheard): &(usize, Vec<_>)| {
            ((Handle::NONE, *script), unheard.iter().map(change).collect())
        };
        Self(saved.iter().map(listener).collect())
    }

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
        let all = &mut self.listeners.0;
        if all.iter().any(|(known, _)| *known == listener) {
            return;
        }
        if let Some(loaded) = all.iter_mut().find(|(known, _)| *known == (Handle::NONE, listener.1))
        {
            loaded.0 = listener;
        } else {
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
