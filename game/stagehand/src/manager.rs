//! One manager of a kind: the first stays in charge.

use fyrox::{
    core::{log::Log, pool::Handle},
    graph::SceneGraph,
    scene::{base::SceneNodeId, graph::Graph, node::Node, Scene},
    script::{ScriptContext, ScriptDeinitContext},
};

/// Where a script is in its scene.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct ScriptId {
    pub node: Handle<Node>,
    pub script: usize,
}

impl ScriptId {
    pub fn of(ctx: &ScriptContext) -> Self {
        Self { node: ctx.handle, script: ctx.script_index }
    }
}

/// The name of a node for a message. One that is gone has none.
pub(crate) fn node_name(graph: &Graph, node: Handle<Node>) -> &str {
    graph.try_get_node(node).map_or("", |node| node.name())
}

pub(crate) fn second_manager(kind: &str, first: &str, second: &str) -> String {
    format!("The {kind} on \"{second}\" is switched off: the one on \"{first}\" came first. Remove one.")
}

/// Warns that the calling script is switched off in favour of the one on `first`.
pub(crate) fn warn_second(kind: &str, first: Handle<Node>, ctx: &ScriptContext) {
    let graph = &ctx.scene.graph;
    Log::warn(second_manager(kind, node_name(graph, first), node_name(graph, ctx.handle)));
}

/// Which manager is in charge of a system that outlasts scenes. It stays so when its scene is gone.
#[derive(Default)]
pub(crate) struct LastingManager(Option<InCharge>);

struct InCharge {
    name: String,
    /// The same each time that the node's scene or prefab is loaded.
    node_id: SceneNodeId,
    scene: Handle<Scene>,
    script: ScriptId,
}

/// What a manager is, beside those that came before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Claim {
    First,
    /// The one that is in charge, in a scene that was loaded later.
    LoadedAgain,
    /// Another one. It has been warned of.
    Second,
}

impl LastingManager {
    /// Puts the calling script in charge, unless another is.
    pub fn claim(&mut self, kind: &str, ctx: &ScriptContext) -> Claim {
        let node = &ctx.scene.graph[ctx.handle];
        let (scene, script) = (ctx.scene_handle, ScriptId::of(ctx));
        let first = self.0.get_or_insert_with(|| InCharge {
            name: node.name_owned(),
            node_id: node.instance_id(),
            scene,
            script,
        });
        if (first.scene, first.script) == (scene, script) {
            Claim::First
        } else if first.scene != scene && first.node_id == node.instance_id() {
            Claim::LoadedAgain
        } else {
            Log::warn(second_manager(kind, &first.name, node.name()));
            Claim::Second
        }
    }

    /// Like [`Self::claim`], but a manager that is loaded again takes over from its earlier self.
    /// Returns whether the calling script is in charge.
    pub fn take_charge(&mut self, kind: &str, ctx: &ScriptContext) -> bool {
        let in_charge = self.claim(kind, ctx) != Claim::Second;
        if in_charge {
            self.hand_to(ctx);
        }
        in_charge
    }

    /// Lets the calling script go on for the one that is in charge.
    pub fn hand_to(&mut self, ctx: &ScriptContext) {
        if let Some(first) = &mut self.0 {
            first.scene = ctx.scene_handle;
            first.script = ScriptId::of(ctx);
        }
    }

    /// Whether no manager is in charge.
    pub fn is_vacant(&self) -> bool {
        self.0.is_none()
    }

    /// Whether the node of the calling script has the manager that is in charge.
    pub fn is_on(&self, scene: Handle<Scene>, node: Handle<Node>) -> bool {
        self.0.as_ref().is_some_and(|first| (first.scene, first.script.node) == (scene, node))
    }

    /// Call when the manager in charge is removed. Returns whether the caller was that one.
    pub fn resign(&mut self, ctx: &ScriptDeinitContext) -> bool {
        let was_in_charge = self.is_on(ctx.scene_handle, ctx.node_handle);
        if was_in_charge {
            self.0 = None;
        }
        was_in_charge
    }
}
