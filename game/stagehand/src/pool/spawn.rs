//! The options of one spawn.

use super::{placement::Placement, Lease, Pools, SpawnError};
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        pool::{Handle, ObjectOrVariant},
    },
    resource::model::ModelResource,
    scene::node::Node,
};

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

    /// Spawns the instance. Its nodes can be used at once. A NaN or an infinity in its place is refused.
    pub fn go(self) -> Result<Lease, SpawnError> {
        self.pools.place(self.prefab, &self.placement)
    }
}
