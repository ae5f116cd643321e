//! Changing a StatusManager by steps that can be undone.

use fyrox::{
    core::pool::Handle,
    scene::{base::BaseBuilder, node::Node, pivot::PivotBuilder},
    script::Script,
};
use fyrox_stagehand::status::{StatusEntry, StatusManager};
use fyroxed_base::{
    command::{CommandContext, CommandTrait},
    scene::commands::{graph::AddNodeCommand, GameSceneContext},
};

/// Swaps the whole script, so that undoing restores what is inherited too.
#[derive(Debug)]
pub(super) struct SwapManager {
    pub name: &'static str,
    pub node: Handle<Node>,
    pub other: StatusManager,
}

impl CommandTrait for SwapManager {
    fn name(&mut self, _: &dyn CommandContext) -> String {
        self.name.to_owned()
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        let graph = &mut context.get_mut::<GameSceneContext>().scene.graph;
        if let Ok(manager) = graph.try_get_script_of_mut::<StatusManager>(self.node) {
            std::mem::swap(manager, &mut self.other);
        }
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        self.execute(context);
    }
}

/// Adds a node with a status script, its row, and a manager if there is none.
#[derive(Debug)]
pub(super) struct AddStatus {
    name: String,
    /// Taken by the first run, which makes the steps: each needs the handle that the last has made.
    script: Option<Script>,
    manager: Option<Handle<Node>>,
    steps: Vec<Box<dyn CommandTrait>>,
}

impl AddStatus {
    pub fn new(name: String, script: Script, manager: Option<Handle<Node>>) -> Self {
        Self { name, script: Some(script), manager, steps: Vec::new() }
    }

    fn run(&mut self, mut step: impl CommandTrait, context: &mut dyn CommandContext) {
        step.execute(context);
        self.steps.push(Box::new(step));
    }

    fn add_node(
        &mut self,
        name: &str,
        script: Script,
        parent: Handle<Node>,
        context: &mut dyn CommandContext,
    ) -> Handle<Node> {
        let mut node = PivotBuilder::new(BaseBuilder::new().with_name(name)).build_node();
        // The engine adds a script only by its type, so any makes the place for this one.
        node.add_script(StatusManager::default());
        if let Some(place) = node.script_mut(0) {
            *place = script;
        }
        self.run(AddNodeCommand::new(node, parent, true), context);
        let selection = context.get::<GameSceneContext>().selection.as_graph();
        selection.and_then(|selected| selected.nodes().first().copied()).unwrap_or_default()
    }
}

impl CommandTrait for AddStatus {
    fn name(&mut self, _: &dyn CommandContext) -> String {
        format!("Add Status {}", self.name)
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        let Some(script) = self.script.take() else {
            return self.steps.iter_mut().for_each(|step| step.execute(context));
        };
        let name = self.name.clone();
        let new_manager = Script::new(StatusManager::new(Vec::new(), &name));
        let manager = self
            .manager
            .unwrap_or_else(|| self.add_node("Statuses", new_manager, Handle::NONE, context));
        let node = self.add_node(&name, script, manager, context);
        let graph = &context.get::<GameSceneContext>().scene.graph;
        let mut edited =
            graph.try_get_script_of::<StatusManager>(manager).cloned().unwrap_or_default();
        if edited.first.is_empty() {
            edited.first.set_value_and_mark_modified(name.clone());
        }
        edited.statuses.push(StatusEntry { name, node });
        self.run(SwapManager { name: "", node: manager, other: edited }, context);
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        self.steps.iter_mut().rev().for_each(|step| step.revert(context));
    }

    fn finalize(&mut self, context: &mut dyn CommandContext) {
        self.steps.iter_mut().for_each(|step| step.finalize(context));
    }
}
