//! One copy of a prefab, and how it enters and leaves the graph.
//!
//! An idle instance is a list of nodes outside the graph, where the engine never sees it. Each use
//! adds them under new handles, so a handle kept from an earlier use is as dead as that of a
//! removed node. With [`Reset::RootOnly`](super::Reset) it stays in the graph, disabled.

use super::{
    placement::Placement,
    slots::{add_below, Slots},
    template::Template,
};
use crate::engine::{bodies, debug_output, script_list};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{dim2, graph::Graph, node::Node, rigidbody::RigidBody},
};
use std::rc::Rc;

pub(super) struct Instance {
    /// One entry a part: the node while it is outside the graph.
    nodes: Vec<Option<Node>>,
    /// One entry a part while the instance is in the graph, in ascending order.
    handles: Vec<Handle<Node>>,
    /// Nodes whose scripts asked for notices.
    pub listeners: Vec<Handle<Node>>,
    /// Declared after the nodes, which must not outlive it.
    pub template: Rc<Template>,
}

impl Instance {
    pub fn new(template: &Rc<Template>) -> Self {
        Self {
            nodes: (template.parts.iter().map(|part| Some(part.node.clone()))).collect(),
            handles: Vec::with_capacity(template.parts.len()),
            listeners: Vec::new(),
            template: template.clone(),
        }
    }

    /// Lets go of the prefab's copy. The instance stays in the graph, and is removed when it leaves.
    pub fn disown(&mut self, empty: &Rc<Template>) {
        self.drop_idle_nodes();
        self.template = empty.clone();
    }

    /// Their scripts would otherwise wait for ever in the template's graph, to be deinitialised.
    fn drop_idle_nodes(&mut self) {
        for mut node in self.nodes.drain(..).flatten() {
            script_list::drop_silently(&mut node, |_| true);
        }
    }

    pub fn root(&self) -> Handle<Node> {
        self.handles.first().copied().unwrap_or_default()
    }

    /// Whether every node of the prefab is in the graph.
    pub fn is_whole(&self, graph: &Graph) -> bool {
        !self.handles.is_empty() && self.handles.iter().all(|&h| graph.is_valid_handle(h))
    }

    /// Puts the instance in play below `parent`, already at its place.
    pub fn enter(
        &mut self,
        graph: &mut Graph,
        slots: &mut Slots,
        parent: Handle<Node>,
        placement: &Placement,
    ) {
        let asleep = self.is_whole(graph);
        if asleep {
            self.wake(graph, parent);
        } else {
            self.leave(graph, slots);
            self.add(graph, slots, parent);
        }
        let base = asleep.then(|| self.template.root().local_transform());
        placement.apply(graph, [self.root(), parent], base);
        graph.update_hierarchical_data_for_descendants(self.root());
    }

    fn add(&mut self, graph: &mut Graph, slots: &mut Slots, parent: Handle<Node>) {
        let template = &self.template;
        let count = template.parts.len();
        self.nodes[0] =
            (self.nodes[0].take()).map(|root| slots.vacate(graph, count, &mut self.handles, root));
        for ((part, node), &handle) in template.parts.iter().zip(&mut self.nodes).zip(&self.handles)
        {
            if let Some(node) = node.take() {
                let parent = part.parent.map_or(parent, |part| self.handles[part]);
                add_below(graph, node, handle, parent);
            }
        }
        for inner in &template.inner_handles {
            inner.point(&mut graph[self.handles[inner.holder]], |at| self.handles[at]);
        }
    }

    /// Takes the instance out of the graph and resets it. Like a removal, this takes everything
    /// below the root and nothing else; the prefab's nodes that are not there are made again.
    pub fn leave(&mut self, graph: &mut Graph, slots: &mut Slots) {
        let root = self.root();
        if graph.is_valid_handle(root) {
            if self.nodes.is_empty() || debug_output::has_graph_listeners(graph) {
                // Only a true removal tells them.
                graph.remove_node(root);
            } else {
                self.collect(graph, slots, root);
            }
        }
        for (node, part) in self.nodes.iter_mut().zip(&self.template.parts) {
            node.get_or_insert_with(|| part.node.clone());
        }
        self.handles.clear();
        self.listeners.clear();
    }

    fn collect(&mut self, graph: &mut Graph, slots: &mut Slots, root: Handle<Node>) {
        let mut at = root;
        loop {
            let node = &graph[at];
            if let Some(&child) = node.children().last() {
                at = child;
                continue;
            }
            let parent = node.parent();
            let part = self.handles.binary_search_by_key(&at.index(), |h| h.index());
            match part.ok().filter(|&part| self.handles[part] == at) {
                Some(part) => {
                    let mut node = slots.take(graph, at);
                    self.template.parts[part].reset(&mut node);
                    self.nodes[part] = Some(node);
                }
                None => graph.remove_node(at),
            }
            if at == root {
                return;
            }
            at = parent;
        }
    }

    /// Disables the instance where it is, below `anchor`. `spare` is any node outside the graph.
    pub fn sleep(&mut self, graph: &mut Graph, anchor: Handle<Node>, spare: &mut Node) {
        for &part in &self.template.bodies {
            bodies::empty_queue(graph, self.handles[part], spare);
        }
        let root = &mut graph[self.root()];
        root.set_enabled(false);
        // The engine counts a lifetime down once more before it sees that the node is disabled.
        root.set_lifetime(None);
        if root.parent() != anchor {
            graph.link_nodes(self.root(), anchor);
        }
    }

    fn wake(&mut self, graph: &mut Graph, parent: Handle<Node>) {
        if graph[self.root()].parent() != parent {
            graph.link_nodes(self.root(), parent);
        }
        let (root, pristine) = (&mut graph[self.root()], self.template.root());
        root.set_enabled(pristine.is_enabled());
        root.set_lifetime(pristine.lifetime());
        if root.visibility() != pristine.visibility() {
            root.set_visibility(pristine.visibility());
        }
        type Body2D = dim2::rigidbody::RigidBody;
        if let (Some(pristine), Some(body)) = (pristine.cast::<Body2D>(), root.cast_mut::<Body2D>())
        {
            body.set_lin_vel(pristine.lin_vel());
            body.set_ang_vel(pristine.ang_vel());
        } else if let (Some(pristine), Some(body)) =
            (pristine.cast::<RigidBody>(), root.cast_mut::<RigidBody>())
        {
            body.set_lin_vel(pristine.lin_vel());
            body.set_ang_vel(pristine.ang_vel());
        }
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        self.drop_idle_nodes();
    }
}
