//! A target where it stands in one step, grown by the projectiles' radius, and where a line meets it.

use super::{Space, TargetShape, Vector};
use fyrox::{
    core::{algebra::Matrix4, math::Matrix4Ext, pool::Handle},
    scene::node::Node,
};

/// Where a way first touches something.
#[derive(Debug, Clone, Copy)]
pub(super) struct Contact {
    pub node: Handle<Node>,
    /// How far along the way, from 0 to 1.
    pub share: f32,
    pub normal: Vector,
}

/// A target script's fields, with its node's transform.
#[derive(Debug, Clone, Copy)]
pub(super) struct Placed {
    pub node: Handle<Node>,
    pub layers: u32,
    pub shape: TargetShape,
    pub centre: Vector,
    pub transform: Matrix4<f32>,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Solid {
    pub node: Handle<Node>,
    pub layers: u32,
    pub centre: Vector,
    /// From its centre to a corner of its bounding box.
    pub extent: Vector,
    form: Form,
}

#[derive(Debug, Clone, Copy)]
enum Form {
    Ball {
        radius: f32,
    },
    /// `tip` is from the centre to the middle of one end's ball.
    Capsule {
        tip: Vector,
        radius: f32,
    },
    Box {
        axes: [Vector; 3],
        half: Vector,
    },
}

impl Solid {
    /// `None` if its node has no size or no finite place.
    pub fn new(target: &Placed, space: Space, grown_by: f32) -> Option<Self> {
        let transform = &target.transform;
        let [side, up, look] =
            [transform.side(), transform.up(), transform.look()].map(|axis| space.flatten(axis));
        let scale = Vector::new(
            side.norm(),
            up.norm(),
            if space == Space::TwoD { 0.0 } else { look.norm() },
        );
        let form = match target.shape {
            TargetShape::Ball { radius } => Form::Ball { radius: radius * scale.max() + grown_by },
            TargetShape::Capsule { radius, height } => Form::Capsule {
                tip: up * (height / 2.0 - radius).max(0.0),
                radius: radius * scale.x.max(scale.z) + grown_by,
            },
            TargetShape::Box { size } => {
                let side = side.try_normalize(0.0)?;
                let look = side.cross(&up).try_normalize(0.0)?;
                let half = (size.component_mul(&scale) / 2.0).add_scalar(grown_by);
                Form::Box { axes: [side, look.cross(&side), look], half }
            }
        };
        let extent = match form {
            Form::Ball { radius } => Vector::repeat(radius),
            Form::Capsule { tip, radius } => tip.abs().add_scalar(radius),
            Form::Box { axes: [x, y, z], half } => {
                x.abs() * half.x + y.abs() * half.y + z.abs() * half.z
            }
        };
        let (centre, extent) = (space.flatten(target.centre), space.flatten(extent));
        let is_sound = (centre + extent).iter().all(|part| part.is_finite()) && extent.min() >= 0.0;
        is_sound.then_some(Self { node: target.node, layers: target.layers, centre, extent, form })
    }

    /// The farthest that it reaches from its centre.
    pub fn bounding_radius(&self) -> f32 {
        match self.form {
            Form::Ball { radius } => radius,
            Form::Capsule { tip, radius } => tip.norm() + radius,
            Form::Box { half, .. } => half.norm(),
        }
    }

    /// A way that starts inside touches it at once.
    #[inline]
    pub fn sweep(&self, start: Vector, way: Vector) -> Option<Contact> {
        let from = start - self.centre;
        let gap = (from + way / 2.0).abs() - way.abs() / 2.0 - self.extent;
        if (gap.x > 0.0) | (gap.y > 0.0) | (gap.z > 0.0) {
            return None;
        }
        let (share, outward) = match self.form {
            Form::Ball { radius } => {
                let share = enter_ball(from, way, radius)?;
                (share, from + way * share)
            }
            Form::Capsule { tip, radius } => enter_capsule(from, way, tip, radius)?,
            Form::Box { axes, half } => enter_box(from, way, axes, half)?,
        };
        let normal = outward.try_normalize(0.0).or((-way).try_normalize(0.0));
        Some(Contact { node: self.node, share, normal: normal.unwrap_or_default() })
    }
}

/// `from` is measured from the ball's centre.
fn enter_ball(from: Vector, way: Vector, radius: f32) -> Option<f32> {
    if from.norm_squared() <= radius * radius {
        return Some(0.0);
    }
    // From the nearest point of the line, which stays exact for a long way past a small ball.
    let nearest = -from.dot(&way) / way.norm_squared();
    let depth = radius * radius - (from + way * nearest).norm_squared();
    let share = nearest - (depth / way.norm_squared()).sqrt();
    (nearest >= 0.0 && share <= 1.0).then_some(share.max(0.0))
}

/// The share of the way, and the direction out of the capsule there.
fn enter_capsule(from: Vector, way: Vector, tip: Vector, radius: f32) -> Option<(f32, Vector)> {
    let along = |point: Vector| point.dot(&tip) / tip.norm_squared().max(f32::MIN_POSITIVE);
    let across = |point: Vector| point - tip * along(point);
    let side = enter_ball(across(from), across(way), radius)
        .filter(|&share| along(from + way * share).abs() <= 1.0);
    let ends = [enter_ball(from - tip, way, radius), enter_ball(from + tip, way, radius)];
    let share = ends.into_iter().chain([side]).flatten().reduce(f32::min)?;
    let point = from + way * share;
    Some((share, point - tip * along(point).clamp(-1.0, 1.0)))
}

/// The share of the way, and the direction out of the box there.
fn enter_box(from: Vector, way: Vector, axes: [Vector; 3], half: Vector) -> Option<(f32, Vector)> {
    let (mut enters, mut leaves, mut outward) = (0.0, 1.0_f32, -way);
    for (axis, &half) in axes.iter().zip(&half) {
        let (offset, pace) = (from.dot(axis), way.dot(axis));
        if pace == 0.0 {
            if offset.abs() > half {
                return None;
            }
            continue;
        }
        let near = (-half * pace.signum() - offset) / pace;
        if near > enters {
            enters = near;
            outward = axis * -pace.signum();
        }
        leaves = leaves.min((half * pace.signum() - offset) / pace);
    }
    (enters <= leaves).then_some((enters, outward))
}
