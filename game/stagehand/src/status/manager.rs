//! The script that lists the statuses and runs them.

use super::{
    lasting,
    script::{self, Call},
    service::Request,
    StatusChange, Statuses,
};
use crate::{
    context::plugin, level::Levels, macros::derives::*, manager::Claim, status::StatusAccess,
};
use fyrox::{
    core::{algebra::Vector2, log::Log, pool::Handle},
    plugin::error::GameResult,
    scene::{graph::Graph, node::Node},
    script::{ScriptContext, ScriptDeinitContext, ScriptTrait},
};

/// The most requests that are applied in a row. A longer chain is taken to be endless, and cut.
pub const MAX_CHAIN: usize = 32;

row! {
    /// A status and its name.
    StatusEntry "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c3001" {
        /// The name that scripts ask for.
        name: String,
        /// The node with the status script.
        node: Handle<Node>,
    }
}

row! {
    /// One row of the table of allowed changes.
    AllowedChange "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c3002" {
        /// The current status. Empty means any.
        #[reflect(tag = "stagehand-status")]
        from: String,
        /// The status that may follow it, or be pushed above it.
        #[reflect(tag = "stagehand-status")]
        to: String,
    }
}

row! {
    /// Where the editor draws a status.
    StatusPlace "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c3003" {
        /// The status.
        name: String,
        /// Its corner.
        at: Vector2<f32>,
    }
}

script! {
    /// Runs one status at a time. The statuses last across scenes, and run on real time.
    StatusManager "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c3000" {
        /// The statuses and overlays of the game.
        statuses: Vec<StatusEntry>,
        /// The name of the status to start with.
        #[reflect(tag = "stagehand-status")]
        first: String,
        /// The changes that are allowed. With no rows, all are.
        allowed: Vec<AllowedChange>,
        /// The statuses that the editor draws as overlays. Any status can be pushed.
        #[reflect(hidden)]
        overlays: Vec<String>,
        /// Where the editor draws them.
        #[reflect(hidden)]
        places: Vec<StatusPlace>,
    }
    running {
        role: Role,
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
enum Role {
    #[default]
    Off,
    /// A copy in the lasting scene, which takes over when it starts.
    Successor,
    Running,
}

impl StatusManager {
    /// A manager that starts with `first`, and allows every change.
    pub fn new(statuses: Vec<StatusEntry>, first: &str) -> Self {
        Self { statuses: statuses.into(), first: first.to_owned().into(), ..Self::default() }
    }

    pub(crate) fn mistakes(&self, graph: &Graph) -> Vec<String> {
        let mut mistakes = Vec::new();
        for (at, StatusEntry { name, node }) in self.statuses.iter().enumerate() {
            let mistake = if self.statuses[..at].iter().any(|other| other.name == *name) {
                "is listed twice. Rename or remove one row."
            } else if script::find(graph, *node).is_none() {
                "has no node with a status script. Assign one."
            } else {
                continue;
            };
            mistakes.push(format!("Status row {}: \"{name}\" {mistake}", at + 1));
        }
        let table = self.allowed.iter().flat_map(|row| [&row.from, &row.to]);
        let named = table.filter(|name| !name.is_empty()).map(|name| ("Allowed", name));
        let overlays = self.overlays.iter().map(|name| ("Overlays", name));
        for (field, name) in named.chain(overlays).chain([("First", &*self.first)]) {
            if self.node_of(name).is_none() {
                mistakes
                    .push(format!("StatusManager field {field}: there is no status \"{name}\"."));
            }
        }
        mistakes
    }

    fn node_of(&self, name: &str) -> Option<Handle<Node>> {
        self.statuses.iter().find(|entry| entry.name == name).map(|entry| entry.node)
    }

    fn call(&self, name: &str, call: Call, ctx: &mut ScriptContext) {
        if let Some(Err(error)) = self.node_of(name).map(|node| script::call(node, call, ctx)) {
            Log::err(format!("Status \"{name}\" failed in {call:?}: {}", error.kind));
        }
    }

    /// Why `name` may not begin now, if it may not.
    fn refusal(&self, name: &str, stack: &[String], graph: &Graph) -> Option<String> {
        if self.node_of(name).and_then(|node| script::find(graph, node)).is_none() {
            return Some(format!("There is no status \"{name}\". Add it to the StatusManager."));
        }
        let current = stack.first()?;
        let allows =
            |row: &AllowedChange| row.to == name && (row.from.is_empty() || row.from == *current);
        (!self.allowed.is_empty() && !self.allowed.iter().any(allows)).then(|| {
            format!("The StatusManager's table allows no change from \"{current}\" to \"{name}\".")
        })
    }

    fn apply(
        &self,
        request: &Request,
        statuses: &Statuses,
        ctx: &mut ScriptContext,
    ) -> Result<(), String> {
        let stack = statuses.state().stack.clone();
        let (name, stay) = match request {
            Request::Change(name) => (Some(name), 0),
            Request::Push(name) if stack.is_empty() || stack.contains(name) => {
                return Err(format!("Cannot push \"{name}\": it is running, or no status is."));
            }
            Request::Push(name) => (Some(name), stack.len()),
            Request::Pop if stack.len() < 2 => return Err("There is no overlay to pop.".to_owned()),
            Request::Pop => (None, stack.len() - 1),
        };
        if let Some(refusal) = name.and_then(|name| self.refusal(name, &stack, &ctx.scene.graph)) {
            return Err(refusal);
        }
        for (depth, ending) in stack.iter().enumerate().skip(stay).rev() {
            self.call(ending, Call::Exit, ctx);
            let mut state = statuses.state();
            state.stack.pop();
            if depth > 0 {
                state.announce(StatusChange::Popped(ending.clone()));
            }
        }
        match (request, stay.checked_sub(1).map(|below| &stack[below])) {
            (Request::Push(_), Some(below)) => self.call(below, Call::Cover, ctx),
            (Request::Pop, Some(below)) => self.call(below, Call::Uncover, ctx),
            _ => (),
        }
        if let Some(name) = name {
            statuses.state().stack.push(name.clone());
            statuses.state().announce(match stay {
                0 => StatusChange::Changed { from: stack.first().cloned(), to: name.clone() },
                _ => StatusChange::Pushed(name.clone()),
            });
            self.call(name, Call::Create, ctx);
        }
        Ok(())
    }

    /// Applies the waiting requests. Returns whether that changed anything.
    fn settle(&self, statuses: &Statuses, ctx: &mut ScriptContext) -> bool {
        let (mut chain, mut changed) = (Vec::new(), false);
        loop {
            let Some(request) = statuses.state().requests.pop_front() else {
                return changed;
            };
            if chain.len() == MAX_CHAIN {
                statuses.state().requests.clear();
                Log::err(format!(
                    "An endless chain of status changes was cut: {}.",
                    chain.join(" > ")
                ));
                return changed;
            }
            match self.apply(&request, statuses, ctx) {
                Ok(()) => changed = true,
                Err(refusal) => Log::err(refusal),
            }
            chain.push(match request {
                Request::Change(name) | Request::Push(name) => name,
                Request::Pop => "(pop)".to_owned(),
            });
        }
    }
}

impl ScriptTrait for StatusManager {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let statuses = ctx.statuses();
        let state = &mut *statuses.state();
        if self.role == Role::Successor {
            state.manager.hand_to(ctx);
        } else {
            self.role = Role::Off;
            let levels = plugin::<Levels>(&ctx.plugins).cloned();
            let levels = levels.filter(|levels| !levels.is_lasting(ctx.scene_handle));
            #[cfg(feature = "screen")]
            let notices = levels.as_ref().and_then(|_| {
                ctx.scene.graph[ctx.handle]
                    .try_get_script_mut()
                    .map(crate::screen::Notices::hand_over)
            });
            if state.manager.claim("StatusManager", ctx) != Claim::First {
                return Ok(());
            }
            self.mistakes(&ctx.scene.graph).iter().for_each(Log::err);
            if let Some(levels) = levels {
                let successor = Self { role: Role::Successor, ..self.clone() };
                let mut graph = lasting::copy(successor, ctx.handle, &ctx.scene.graph);
                #[cfg(feature = "screen")]
                if let Some(notices) = notices {
                    let root = graph.get_root();
                    graph[root].add_script(notices);
                }
                levels.add_lasting(graph);
                return Ok(());
            }
        }
        self.role = Role::Running;
        state.names = self.statuses.iter().map(|entry| entry.name.clone()).collect();
        if !matches!(state.requests.front(), Some(Request::Change(_))) {
            state.requests.push_front(Request::Change((*self.first).clone()));
        }
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if self.role != Role::Running {
            return Ok(());
        }
        let statuses = ctx.statuses();
        // A status first executes in the frame after its create, so one key press acts only once.
        if !self.settle(&statuses, ctx) {
            let top = statuses.state().stack.last().cloned();
            if let Some(top) = top {
                self.call(&top, Call::Execute, ctx);
                self.settle(&statuses, ctx);
            }
        }
        Ok(())
    }

    fn on_deinit(&mut self, ctx: &mut ScriptDeinitContext) -> GameResult {
        if self.role == Role::Running {
            let statuses = ctx.statuses();
            let mut state = statuses.state();
            state.manager.resign(ctx);
            state.stack.clear();
            state.names.clear();
            state.terms.clear();
        }
        Ok(())
    }
}
