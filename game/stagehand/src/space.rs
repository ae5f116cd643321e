//! World positions that are up to date in the middle of a frame.

use fyrox::{
    core::{
        algebra::{Matrix4, Vector3},
        math::Matrix4Ext,
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

/// The engine's global transforms lag a frame behind physics; this one is made from the local ones.
pub(crate) fn current_transform(graph: &Graph, node: Handle<Node>) -> Matrix4<f32> {
    let parent = |node: &&Node| graph.try_get_node(node.parent()).ok();
    std::iter::successors(graph.try_get_node(node).ok(), parent)
        .fold(Matrix4::identity(), |below, node| node.local_transform().matrix() * below)
}

/// Where `node` is in the world, if it exists. The engine's `global_position` lags a frame behind
/// physics and behind this frame's scripts.
pub fn current_position(graph: &Graph, node: Handle<Node>) -> Option<Vector3<f32>> {
    graph.is_valid_handle(node).then(|| current_transform(graph, node).position())
}

/// Puts `node` at a position in the world.
pub(crate) fn move_to(graph: &mut Graph, node: Handle<Node>, position: Vector3<f32>) {
    if let Some(to_local) = current_transform(graph, graph[node].parent()).try_inverse() {
        graph[node].set_position(to_local.transform_point(&position.into()).coords);
    }
}
