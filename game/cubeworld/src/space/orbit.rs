//! Steady turns about an axis, in closed form.

use glam::{DMat3, DQuat, DVec3};
use std::f64::consts::TAU;

/// A place and a rotation.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    /// Metres from the origin.
    pub position: DVec3,
    /// Turns the thing's own axes into those of the frame.
    pub rotation: DQuat,
}

impl Pose {
    /// A camera at `position` whose +Z is along `look`, and whose +Y is as near to `up` as can be.
    pub fn looking(position: DVec3, look: DVec3, up: DVec3) -> Self {
        let look = look.normalize_or(DVec3::Z);
        let up = up.reject_from(look).normalize_or(look.any_orthonormal_vector());
        let rotation = DQuat::from_mat3(&DMat3::from_cols(up.cross(look), up, look)).normalize();
        Self { position, rotation }
    }

    /// This pose as seen from `frame`, where both are given in one frame.
    pub fn relative_to(self, frame: Self) -> Self {
        let back = frame.rotation.inverse();
        Self { position: back * (self.position - frame.position), rotation: back * self.rotation }
    }

    /// Where a point of the frame lies in the thing's own axes.
    pub fn to_local(self, point: DVec3) -> DVec3 {
        self.rotation.inverse() * (point - self.position)
    }
}

/// A spin, or the way round an orbit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cycle {
    /// A unit vector in the galaxy's axes.
    pub axis: DVec3,
    /// Seconds for one turn.
    pub period: f64,
    /// The share of a turn that is done at time 0.
    pub phase: f64,
}

impl Cycle {
    /// Degrees between the axis and the galaxy's, which is +Y.
    pub fn tilt(self) -> f64 {
        self.axis.angle_between(DVec3::Y).to_degrees()
    }

    /// Stands `pole` along the axis, and turns about it.
    pub(super) fn turn(self, pole: DVec3, time: f64) -> DQuat {
        let turns = (time / self.period + self.phase).fract();
        DQuat::from_axis_angle(self.axis, turns * TAU) * DQuat::from_rotation_arc(pole, self.axis)
    }
}
