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

    pub fn look_by(&mut self, input: Input) {
        let [yaw, pitch] = [input.yaw_degrees, input.pitch_degrees]
            .map(|turn| -f64::from(finite(turn)).to_radians());
        self.view =
            (self.view * DQuat::from_rotation_y(yaw) * DQuat::from_rotation_x(pitch)).normalize();
    }

    pub fn steer(&mut self, input: Input, dt: f64) {
        let wanted = Vec3::new(-input.right, f32::from(u8::from(input.jump)), input.forward);
        let wanted = wanted.map(|share| finite(share).clamp(-1.0, 1.0)).as_dvec3();
        self.throttle = self.throttle.lerp(wanted.clamp_length_max(1.0), (AGILITY * dt).min(1.0));
        if wanted == DVec3::ZERO && self.throttle.length() < 1e-3 {
            self.throttle = DVec3::ZERO;
        }
    }

    /// Rolls about the line of sight, the less the more steeply it points up or down.
    pub fn level_out(&mut self, clearance: f64, dt: f64) {
        let up = self.view.inverse() * Face::of(self.eye.as_vec3()).up().as_dvec3();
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

fn is_open(ground: &Planet, eye: DVec3) -> bool {
    let side = |bit: u32| if bit & 1 == 0 { -GIRTH } else { GIRTH };
    let corners = (0..8).map(|i| eye.as_vec3() + Vec3::new(side(i), side(i >> 1), side(i >> 2)));
    corners.into_iter().all(|corner| !ground.block(corner.floor().as_ivec3()).is_solid())
}
