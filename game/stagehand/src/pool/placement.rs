//! Where a new instance goes, from world space into its parent's.

use crate::space::{is_finite, refresh_transform};
use fyrox::{
    core::{
        algebra::{Matrix3, UnitQuaternion, Vector3},
        math::Matrix4Ext,
        pool::Handle,
    },
    scene::{graph::Graph, node::Node, transform::Transform},
};

#[derive(Default)]
pub(super) struct Placement {
    pub position: Option<Vector3<f32>>,
    pub rotation: Option<UnitQuaternion<f32>>,
    pub scale: Option<Vector3<f32>>,
    pub parent: Option<Handle<Node>>,
    pub seconds: Option<f32>,
}

impl Placement {
    pub fn is_finite(&self) -> bool {
        is_finite(self.position.iter().flatten())
            && is_finite(self.scale.iter().flatten())
            && is_finite(self.rotation.iter().flat_map(|rotation| &rotation.coords))
    }

    /// Places the root, starting from `base` if its own transform is stale. Each borrow of a transform
    /// sends the graph a message, so there is at most one.
    pub fn apply(
        &self,
        graph: &mut Graph,
        [root, parent]: [Handle<Node>; 2],
        base: Option<&Transform>,
    ) {
        let (mut position, mut rotation) = (self.position, self.rotation);
        let to_world = refresh_transform(graph, parent);
        if to_world.basis() == Matrix3::identity() {
            position = position.map(|world| world - to_world.position());
        } else if let Some(to_local) = to_world.try_inverse() {
            position = position.map(|world| to_local.transform_point(&world.into()).coords);
            rotation = rotation.map(|world| local_rotation(world, to_local.basis()));
        }
        if position.is_none() && rotation.is_none() && self.scale.is_none() && base.is_none() {
            return;
        }
        let transform = graph[root].local_transform_mut();
        if let Some(base) = base {
            transform.clone_from(base);
        }
        if let Some(position) = position {
            transform.set_position(position);
        }
        if let Some(rotation) = rotation {
            transform.set_rotation(rotation);
        }
        if let Some(scale) = self.scale {
            transform.set_scale(scale);
        }
    }
}

/// Below a mirrored or stretched parent, no rotation gives all three axes of `world`. This one gives
/// its +Z exactly, and its +Y as nearly as is left.
fn local_rotation(world: UnitQuaternion<f32>, to_local: Matrix3<f32>) -> UnitQuaternion<f32> {
    let look = to_local * (world * Vector3::z());
    let up = to_local * (world * Vector3::y());
    UnitQuaternion::face_towards(&look, &up)
}
