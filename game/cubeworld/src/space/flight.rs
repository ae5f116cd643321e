//! Flying: no gravity, along the view, and faster the further the nearest body is.

use super::Pose;
use crate::{walker::finite, Face, Input, Planet};
use glam::{DQuat, DVec3, Vec3};
use serde::{Deserialize, Serialize};

/// Half the width of the box around the eye. It fits wherever a walker's head does.
const GIRTH: f32 = 0.19;
/// The longest move between two collision checks.
const STRIDE: f64 = 0.25;
/// The share of a change of course, or of a lean, that is made up each second.
const AGILITY: f64 = 5.0;
const LEVELLING: f64 = 1.5;
/// Metres from a body within which the view rolls level with it.
const LEVELLING_RANGE: f64 = 80.0;
/// Degrees above and below level at which the view stops near a body.
const STEEPEST: f64 = 89.9;

/// How fast a [`Traveller`](super::Traveller) flies. A value out of range acts as the nearest in range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FlightSettings {
    /// Metres a second at a body's surface, 1 to 200.
    pub speed: f32,
    /// Metres a second that are added for each metre from the nearest body, 0 to 5.
    pub gain: f32,
    /// The most metres a second, 1 to 100,000.
    pub top_speed: f32,
}

impl Default for FlightSettings {
    fn default() -> Self {
        Self { speed: 16.0, gain: 0.6, top_speed: 2500.0 }
    }
}

impl FlightSettings {
    pub(super) fn speed_at(self, clearance: f64) -> f64 {
        let within = |value, low, high| f64::from(finite(value).clamp(low, high));
        let speed = within(self.speed, 1.0, 200.0) + within(self.gain, 0.0, 5.0) * clearance;
        speed.min(within(self.top_speed, 1.0, 1e5))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Flight {
    pub eye: DVec3,
    pub view: DQuat,
    /// The share of full speed along each of the camera's axes.
    pub throttle: DVec3,
}

impl Flight {
    pub fn from(Pose { position, rotation }: Pose) -> Self {
        Self { eye: position, view: rotation, throttle: DVec3::ZERO }
    }

    pub fn is_sound(&self) -> bool {
        self.eye.length() < 1e12 && self.view.is_normalized() && self.throttle.length() < 1.001
    }

    /// Against the gravity of the reference body.
    fn up(&self) -> DVec3 {
        Face::of(self.eye.as_vec3()).up().as_dvec3()
    }

    /// The axis that the view turns about, if it is near the reference body and has rolled about level.
    pub fn upright(&self, clearance: f64) -> Option<DVec3> {
        let seen = self.view.inverse() * self.up();
        (clearance < LEVELLING_RANGE && seen.y > -1e-3 && seen.x.abs() < 0.7).then(|| self.up())
    }

    /// With an `up` the view turns as it does on foot, so that no turn leaves the horizon askew.
    pub fn look_by(&mut self, input: Input, up: Option<DVec3>) {
        let [yaw, pitch] = [input.yaw_degrees, input.pitch_degrees]
            .map(|turn| f64::from(finite(turn)).to_radians());
        let Some(up) = up else {
            let turn = DQuat::from_rotation_y(-yaw) * DQuat::from_rotation_x(-pitch);
            self.view = (self.view * turn).normalize();
            return;
        };
        let (left, elevation) = bearings(self.view, up);
        let steepest = STEEPEST.to_radians().max(elevation.abs());
        let lift = (elevation + pitch).clamp(-steepest, steepest) - elevation;
        let turn = DQuat::from_axis_angle(up, -yaw) * DQuat::from_axis_angle(left, -lift);
        self.view = (turn * self.view).normalize();
    }

    /// A jump rises against gravity, or with none towards the top of the picture.
    pub fn steer(&mut self, input: Input, has_gravity: bool, dt: f64) {
        let level = Vec3::new(-input.right, 0.0, input.forward);
        let mut wanted = level.map(|share| finite(share).clamp(-1.0, 1.0)).as_dvec3();
        if input.jump {
            wanted += if has_gravity { self.view.inverse() * self.up() } else { DVec3::Y };
        }
        self.throttle = self.throttle.lerp(wanted.clamp_length_max(1.0), (AGILITY * dt).min(1.0));
        if wanted == DVec3::ZERO && self.throttle.length() < 1e-3 {
            self.throttle = DVec3::ZERO;
        }
    }

    /// Rolls about the line of sight, the less the more steeply it points up or down.
    pub fn level_out(&mut self, clearance: f64, dt: f64) {
        let up = self.view.inverse() * self.up();
        let pull = (1.0 - clearance / LEVELLING_RANGE).max(0.0) * up.truncate().length_squared();
        let roll = (-up.x).atan2(up.y) * pull * LEVELLING * dt;
        self.view = (self.view * DQuat::from_rotation_z(roll)).normalize();
    }

    /// Moves by `travel`, sliding along the blocks in the way.
    pub fn advance(&mut self, travel: DVec3, ground: Option<&Planet>) {
        let Some(ground) = ground else { return self.eye += travel };
        let strides = (travel.abs().max_element() / STRIDE).ceil();
        for axis in (0..strides as usize * 3).map(|step| step % 3) {
            let next = self.eye + DVec3::AXES[axis] * travel[axis] / strides;
            // An eye that trailed its walker into a block may always move out.
            if is_open(ground, next)
                || (!is_open(ground, self.eye) && next.length() > self.eye.length())
            {
                self.eye = next;
            }
        }
    }
}

/// The level direction to a view's left, and the radians that the view is above level.
pub(super) fn bearings(view: DQuat, up: DVec3) -> (DVec3, f64) {
    let look = view * DVec3::Z;
    let left = up.cross(look);
    let left = if left.length() > 1e-4 { left.normalize() } else { view * DVec3::X };
    (left, look.dot(up).clamp(-1.0, 1.0).asin())
}

fn is_open(ground: &Planet, eye: DVec3) -> bool {
    let side = |bit: u32| if bit & 1 == 0 { -GIRTH } else { GIRTH };
    let corners = (0..8).map(|i| eye.as_vec3() + Vec3::new(side(i), side(i >> 1), side(i >> 2)));
    corners.into_iter().all(|corner| !ground.block(corner.floor().as_ivec3()).is_solid())
}
