//! Ray casts through the block grid.

use crate::{Block, Face, Planet, MAX_SIZE};
use glam::{IVec3, Vec3};

/// Bounds the work of one cast. It spans the largest planet from corner to corner.
const MAX_DISTANCE: f32 = 4.0 * MAX_SIZE as f32;

/// Where a ray met a block.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// The block's position.
    pub position: IVec3,
    /// The block.
    pub block: Block,
    /// The outward normal of the face that was hit.
    pub normal: IVec3,
    /// Metres from the start of the ray.
    pub distance: f32,
}

impl Planet {
    /// The first block within `reach` metres, at most 4096, along a ray. A ray that starts inside
    /// a block hits it at distance 0.
    pub fn cast_ray(&self, from: Vec3, direction: Vec3, reach: f32) -> Option<Hit> {
        let direction = direction.try_normalize()?;
        if !from.abs().cmple(Vec3::splat(2.0 * MAX_DISTANCE)).all() || reach.is_nan() {
            return None;
        }
        let mut position = from.floor().as_ivec3();
        let mut normal = Face::of(-direction).normal();
        let mut distance = 0.0;
        while distance <= reach.min(MAX_DISTANCE) {
            let block = self.block(position);
            if block.is_solid() {
                return Some(Hit { position, block, normal, distance });
            }
            let exits = (0..3).filter(|&axis| direction[axis] != 0.0).map(|axis| {
                let wall = position[axis] + i32::from(direction[axis] > 0.0);
                (axis, ((wall as f32 - from[axis]) / direction[axis]).abs())
            });
            let (axis, exit) = exits.min_by(|a, b| a.1.total_cmp(&b.1))?;
            normal = Face::on_axis(axis, direction[axis] > 0.0).normal();
            position -= normal;
            distance = exit;
        }
        None
    }
}
