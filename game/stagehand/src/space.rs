//! World positions that are up to date in the middle of a frame.

use fyrox::{
    core::{
        algebra::{Matrix4, UnitQuaternion, Vector2, Vector3},
        math::Matrix4Ext,
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{camera::Camera, graph::Graph, node::Node},
};

/// `node`, its parent, and so on up to the root.
fn lineage(graph: &Graph, node: Handle<Node>) -> impl Iterator<Item = &Node> {
    let parent = |node: &&Node| graph.try_get_node(node.parent()).ok();
    std::iter::successors(graph.try_get_node(node).ok(), parent)
}

/// The engine's global transforms lag a frame behind physics; this one is made from the local ones.
pub(crate) fn current_transform(graph: &Graph, node: Handle<Node>) -> Matrix4<f32> {
    lineage(graph, node)
        .fold(Matrix4::identity(), |below, node| node.local_transform().matrix() * below)
}

/// The engine's `global_rotation` is found by iteration, and is wrong at exactly 180°.
pub(crate) fn current_rotation(graph: &Graph, node: Handle<Node>) -> UnitQuaternion<f32> {
    lineage(graph, node).fold(UnitQuaternion::identity(), |below, node| {
        let own = node.local_transform();
        **own.pre_rotation() * **own.rotation() * own.post_rotation().inverse() * below
    })
}

/// Where `node` is in the world, if it exists. The engine's `global_position` lags a frame behind
/// physics and behind this frame's scripts.
pub fn current_position(graph: &Graph, node: Handle<Node>) -> Option<Vector3<f32>> {
    graph.is_valid_handle(node).then(|| current_transform(graph, node).position())
}

/// Brings the engine's global transform of `node` up to date, and returns it.
pub(crate) fn refresh_transform(graph: &mut Graph, node: Handle<Node>) -> Matrix4<f32> {
    let is_stale = |node: &&Node| {
        let own = node.local_transform().matrix();
        let parent = graph.try_get_node(node.parent());
        parent.map_or(own, |parent| parent.global_transform() * own) != node.global_transform()
    };
    if let Some(highest) = lineage(graph, node).filter(is_stale).last().map(|node| node.handle()) {
        graph.update_hierarchical_data_for_descendants(highest);
    }
    graph[node].global_transform()
}

/// Puts `node` at a position in the world.
pub(crate) fn move_to(graph: &mut Graph, node: Handle<Node>, position: Vector3<f32>) {
    if let Some(to_local) = current_transform(graph, graph[node].parent()).try_inverse() {
        graph[node].set_position(to_local.transform_point(&position.into()).coords);
    }
}

/// Where a camera shows `point`, from (0, 0) at the top left of the whole picture to (1, 1), unless it is
/// out of the camera's depth. `Camera::project` finds nothing in the nearer half of a 2D camera's.
pub(crate) fn project(point: Vector3<f32>, camera: &Camera) -> Option<Vector2<f32>> {
    let (clip, viewport) = (camera.view_projection_matrix() * point.push(1.0), camera.viewport());
    let in_viewport = (clip.xy() / clip.w / 2.0).add_scalar(0.5);
    let place = viewport.position + in_viewport.component_mul(&viewport.size);
    (clip.z.abs() <= clip.w).then(|| Vector2::new(place.x, 1.0 - place.y))
}

/// Whether no part is NaN or infinite.
pub(crate) fn is_finite<'a>(parts: impl IntoIterator<Item = &'a f32>) -> bool {
    parts.into_iter().all(|part| part.is_finite())
}
