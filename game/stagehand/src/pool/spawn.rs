//! The options of one spawn.

use super::{Lease, Pools, SpawnError};
use fyrox::{
    core::{
        algebra::{Matrix4, UnitQuaternion, Vector3},
        pool::{Handle, ObjectOrVariant},
    },
    resource::model::ModelResource,
    scene::{graph::Graph, node::Node, transform::Transform},
};

#[derive(Default)]
pub(super) struct Placement {
    position: Option<Vector3<f32>>,
    rotation: Option<UnitQuaternion<f32>>,
    scale: Option<Vector3<f32>>,
    pub parent: Option<Handle<Node>>,
    pub seconds: Option<f32>,
}

impl Placement {
    /// Places the root, starting from `base` if its own transform is stale. Each borrow of a transform
    /// sends the graph a message, so there is at most one.
    pub fn apply(
        &self,
        graph: &mut Graph,
        [root, parent]: [Handle<Node>; 2],
        base: Option<&Transform>,
    ) {
        let (mut position, mut rotation) = (self.position, self.rotation);
        let to_world = graph[parent].global_transform();
        if to_world != Matrix4::identity() {
            let to_local = to_world.try_inverse().unwrap_or_else(Matrix4::identity);
            position = position.map(|world| to_local.transform_point(&world.into()).coords);
            rotation = rotation.map(|world| graph.global_rotation(parent).inverse() * world);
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

/// A spawn being described. What is not given stays as in the prefab.
#[must_use = "nothing is spawned until `go` is called"]
pub struct Spawn<'a, 'b> {
    pub(super) pools: &'a mut Pools<'b>,
    pub(super) prefab: Option<&'a ModelResource>,
    pub(super) placement: Placement,
}

impl Spawn<'_, '_> {
    /// The position in the world.
    pub fn at(mut self, position: Vector3<f32>) -> Self {
        self.placement.position = Some(position);
        self
    }

    /// The rotation in the world.
    pub fn rotated(mut self, rotation: UnitQuaternion<f32>) -> Self {
        self.placement.rotation = Some(rotation);
        self
    }

    /// Turns the instance's look vector, +Z, along `direction`. A zero direction changes nothing.
    pub fn facing(self, direction: Vector3<f32>) -> Self {
        let Some(look) = direction.try_normalize(f32::EPSILON) else {
            return self;
        };
        let up = if look.y.abs() > 0.9999 { Vector3::z() } else { Vector3::y() };
        self.rotated(UnitQuaternion::face_towards(&look, &up))
    }

    /// The scale of the root node.
    pub fn scaled(mut self, scale: Vector3<f32>) -> Self {
        self.placement.scale = Some(scale);
        self
    }

    /// The parent, in place of the pool's anchor.
    pub fn below(mut self, parent: Handle<impl ObjectOrVariant<Node>>) -> Self {
        self.placement.parent = Some(parent.to_base());
        self
    }

    /// Releases the instance after this much game time.
    pub fn for_seconds(mut self, seconds: f32) -> Self {
        self.placement.seconds = Some(seconds);
        self
    }

    /// Spawns the instance. Its nodes can be used at once.
    pub fn go(self) -> Result<Lease, SpawnError> {
        self.pools.place(self.prefab, &self.placement)
    }
}
