//! The script that a routine, a pause, a screen or a binding belongs to, and ends with.

use crate::{
    context::{Caller, Context, Hooks, Kit},
    manager::ScriptId,
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{node::Node, Scene, SceneContainer},
};
use std::rc::Weak;

#[derive(Debug, Clone)]
pub(crate) struct Owner {
    pub scene: Handle<Scene>,
    pub script_id: ScriptId,
    /// Pools drop what this points to when they release the script's instance, and the status manager
    /// when the script exits as a status.
    term: Option<Weak<()>>,
}

impl Owner {
    pub fn of(ctx: &mut impl Context) -> Self {
        let mut caller = ctx.caller();
        Self {
            scene: caller.scene_handle,
            script_id: ScriptId { node: caller.node, script: caller.script },
            term: Kit::term_of(&mut caller),
        }
    }

    /// One that ends with `node`, and with the lease of the instance that it is part of.
    pub fn of_node(node: Handle<Node>, ctx: &mut impl Context) -> Self {
        Self::of(&mut Caller { node, script: usize::MAX, ..ctx.caller() })
    }

    /// Like [`Self::of_node`], where there is no script to ask the pools through.
    pub fn with_term(scene: Handle<Scene>, node: Handle<Node>, term: Option<Weak<()>>) -> Self {
        Self { scene, script_id: ScriptId { node, script: usize::MAX }, term }
    }

    /// Whether both are the same script, in whatever use of its instance.
    pub fn is_same_script(&self, other: &Self) -> bool {
        (self.scene, self.script_id) == (other.scene, other.script_id)
    }

    /// Whether its node is in `scene`, which must be its own, and its term has not ended.
    #[inline]
    pub fn is_alive_in(&self, scene: &Scene) -> bool {
        scene.graph.is_valid_handle(self.script_id.node) && !self.term_has_ended()
    }

    pub fn is_alive(&self, scenes: &SceneContainer) -> bool {
        scenes.try_get(self.scene).is_ok_and(|scene| self.is_alive_in(scene))
    }

    #[inline]
    pub fn term_has_ended(&self) -> bool {
        self.term.as_ref().is_some_and(|term| term.strong_count() == 0)
    }
}
