//! A disabled rigid body keeps its queue of impulses and forces, and gets them when it is enabled.

use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        graph::{Graph, NodePool},
        node::{Node, SyncContext},
    },
};

/// Hands the queue of `body` to the physics now, where setting a velocity undoes it. `spare` is
/// any node outside the graph, and is left as it was.
pub(crate) fn empty_queue(graph: &mut Graph, body: Handle<Node>, spare: &mut Node) {
    let Ok(node) = graph.try_get_node(body) else { return };
    if !node.is_globally_enabled() {
        return;
    }
    // The node and the physics are both in the graph, so the node steps out for the call.
    std::mem::swap(&mut graph[body], spare);
    let mut context = SyncContext {
        nodes: &NodePool::new(),
        physics: &mut graph.physics,
        physics2d: &mut graph.physics2d,
        sound_context: &mut graph.sound_context,
        switches: None,
    };
    // For a body that the physics has not seen yet, the first call only makes it.
    spare.sync_native(body, &mut context);
    spare.sync_native(body, &mut context);
    std::mem::swap(&mut graph[body], spare);
}
