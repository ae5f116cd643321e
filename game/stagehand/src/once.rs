//! One manager of a kind: the first stays in charge.

use fyrox::{
    core::{log::Log, pool::Handle},
    scene::node::Node,
    script::ScriptContext,
};

/// Where a manager script sits in its scene.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Seat {
    pub node: Handle<Node>,
    pub script: usize,
}

impl Seat {
    pub fn of(ctx: &ScriptContext) -> Self {
        Self { node: ctx.handle, script: ctx.script_index }
    }
}

pub(crate) fn second_manager(kind: &str, first: &str, second: &str) -> String {
    format!("The {kind} on \"{second}\" is switched off: the one on \"{first}\" came first. Remove one.")
}

/// Warns that the calling script is switched off in favour of the one on `first`.
pub(crate) fn warn_second(kind: &str, first: Handle<Node>, ctx: &ScriptContext) {
    use fyrox::graph::SceneGraph;
    let name = |node| ctx.scene.graph.try_get_node(node).map_or("", |node| node.name());
    Log::warn(second_manager(kind, name(first), name(ctx.handle)));
}
