//! Asking for a change of status, and hearing of one.

use super::{AllowedChange, StatusEntry, StatusManager};
use crate::{
    manager::{LastingManager, ScriptId},
    shared::shared_plugin,
};
use fyrox::{
    core::{log::Log, pool::Handle, reflect::prelude::*, visitor::prelude::*},
    gui::inspector::editors::PropertyEditorDefinitionContainer,
    plugin::{error::GameResult, Plugin, PluginRegistrationContext},
    scene::Scene,
};
use std::{
    cell::RefMut,
    collections::VecDeque,
    rc::{Rc, Weak},
    sync::Arc,
};

/// Changes that are remembered, for the history and for listeners that have fallen behind.
const REMEMBERED: usize = 256;

/// Updates that a request waits for a manager, while nothing loads, before that counts as a mistake.
const PATIENCE: u64 = 300;

shared_plugin! {
    /// The game's statuses. Requests are applied in order at the manager's next turn, or as soon as
    /// the status that made them returns. One that cannot be applied is logged and skipped.
    Statuses(State)
}

/// Something that happened to the statuses.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum StatusChange {
    /// A status took the place of another.
    Changed {
        /// The status that ended; none at the start.
        from: Option<String>,
        /// The status that began.
        to: String,
    },
    /// An overlay began.
    Pushed(String),
    /// An overlay ended.
    Popped(String),
}

/// Remembers which changes a script has heard. A new one starts at the oldest that is remembered.
#[derive(Debug, Clone, Default)]
pub struct StatusListener {
    heard: u64,
}

#[derive(Debug)]
pub(super) enum Request {
    Change(String),
    Push(String),
    Pop,
}

#[derive(Default)]
pub(super) struct State {
    pub manager: LastingManager,
    pub requests: VecDeque<Request>,
    /// The current status, then its overlays.
    pub stack: Vec<String>,
    /// Every status of the manager.
    pub names: Vec<String>,
    /// What a running status owns holds its term weakly, and so ends with it.
    pub terms: Vec<(Handle<Scene>, ScriptId, Rc<()>)>,
    changes: VecDeque<StatusChange>,
    announced: u64,
    updates_unanswered: u64,
}

impl State {
    pub fn announce(&mut self, change: StatusChange) {
        if self.changes.len() == REMEMBERED {
            self.changes.pop_front();
        }
        self.changes.push_back(change);
        self.announced += 1;
    }
}

impl Statuses {
    /// Asks to end the overlays and the current status, and to begin `name`. Changing to the
    /// current status restarts it. Asked before the manager starts, this replaces its first status.
    pub fn change(&self, name: &str) {
        self.state().requests.push_back(Request::Change(name.to_owned()));
    }

    /// Asks to begin `name` as an overlay. What is below it stays, and stops executing.
    pub fn push(&self, name: &str) {
        self.state().requests.push_back(Request::Push(name.to_owned()));
    }

    /// Asks to end the top overlay.
    pub fn pop(&self) {
        self.state().requests.push_back(Request::Pop);
    }

    /// The current status, whatever overlays are above it.
    pub fn current(&self) -> Option<String> {
        self.state().stack.first().cloned()
    }

    /// Whether the running manager has a status of this name.
    pub fn has(&self, name: &str) -> bool {
        self.state().names.iter().any(|own| own == name)
    }

    /// The overlays, lowest first.
    pub fn overlays(&self) -> Vec<String> {
        self.state().stack.iter().skip(1).cloned().collect()
    }

    /// The statuses that were current, oldest first, as far back as the last 256 changes.
    pub fn history(&self) -> Vec<String> {
        let entered = |change: &StatusChange| match change {
            StatusChange::Changed { to, .. } => Some(to.clone()),
            _ => None,
        };
        self.state().changes.iter().filter_map(entered).collect()
    }

    /// The changes that `listener` has not heard yet, oldest first.
    pub fn listen(&self, listener: &mut StatusListener) -> Vec<StatusChange> {
        let state = self.state();
        let new =
            state.announced.saturating_sub(std::mem::replace(&mut listener.heard, state.announced));
        let old = state.changes.len().saturating_sub(new as usize);
        state.changes.iter().skip(old).cloned().collect()
    }

    /// Warns, once, of requests that no manager has come for. Call it in every update.
    pub(crate) fn watch_for_manager(&self, is_loading: bool) {
        let mut state = self.state();
        if state.requests.is_empty() || !state.manager.is_vacant() {
            state.updates_unanswered = 0;
        } else if !is_loading {
            state.updates_unanswered += 1;
            if state.updates_unanswered == PATIENCE {
                Log::warn(
                    "A change of status is waiting, because there is no Status Manager. \
                     Add one to the boot scene or the level.",
                );
            }
        }
    }

    pub(super) fn begin_term(&self, scene: Handle<Scene>, status: ScriptId) {
        self.state().terms.push((scene, status, Rc::new(())));
    }

    pub(super) fn end_term(&self, scene: Handle<Scene>, status: ScriptId) {
        self.state().terms.retain(|term| (term.0, term.1) != (scene, status));
    }

    /// Dies when this script exits as a status. `None` if it is not running as one.
    pub(crate) fn term_of(&self, scene: Handle<Scene>, status: ScriptId) -> Option<Weak<()>> {
        let state = self.state();
        let term = state.terms.iter().find(|term| (term.0, term.1) == (scene, status))?;
        Some(Rc::downgrade(&term.2))
    }

    pub(super) fn state(&self) -> RefMut<'_, State> {
        self.state.borrow_mut()
    }
}

impl Plugin for Statuses {
    fn register(&self, ctx: PluginRegistrationContext) -> GameResult {
        let scripts = &ctx.serialization_context.script_constructors;
        scripts.add::<StatusManager>("Status Manager");
        Ok(())
    }

    fn register_property_editors(&self, editors: Arc<PropertyEditorDefinitionContainer>) {
        crate::register_rows!(editors: StatusEntry, AllowedChange);
    }
}
