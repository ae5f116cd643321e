//! Where the player looks, and the smoothing that hides the body's sudden turns and steps.

use crate::Face;
use glam::{Mat3, Quat, Vec3};
use serde::{Deserialize, Serialize};

pub(crate) const EYE_HEIGHT: f32 = 1.6;
/// The share of what is left of a turn or step that is made up each second, as it eases out.
const CATCH_UP: f32 = 12.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct View {
    /// The unit vector that walking forward follows. It is level in the body's zone.
    pub heading: Vec3,
    /// Degrees above level.
    pub pitch: f32,
    /// Turns the body's frame into the one that is shown. It shrinks to nothing.
    tilt: Quat,
    /// From the body's feet to the feet that are shown. It shrinks to nothing.
    pub lag: Vec3,
}

impl View {
    pub fn new(zone: Face) -> Self {
        let heading = if zone.axis() == 2 { Vec3::Y } else { Vec3::NEG_Z };
        Self { heading, pitch: 0.0, tilt: Quat::IDENTITY, lag: Vec3::ZERO }
    }

    /// The view of a figure whose camera is at `eye` from its feet, turned by `camera` from +Z.
    pub fn through(zone: Face, eye: Vec3, camera: Quat) -> Self {
        let (look, up) = (camera * Vec3::Z, zone.up());
        let rise = look.dot(up).clamp(-1.0, 1.0);
        // Straight up or down, the top of the picture says which way is ahead.
        let ahead = if rise.abs() < 0.999 { look } else { camera * Vec3::Y * -rise };
        let heading = ahead.reject_from_normalized(up).normalize();
        let mut view = Self { heading, pitch: rise.asin().to_degrees(), ..Self::new(zone) };
        let (look, top) = view.axes(zone);
        let level = Quat::from_mat3(&Mat3::from_cols(top.cross(look), top, look));
        view.tilt = (camera * level.inverse()).normalize();
        view.lag = eye - view.eye(zone);
        view
    }

    pub fn is_sound(&self, zone: Face) -> bool {
        self.heading.is_normalized()
            && self.heading.dot(zone.up()).abs() < 0.01
            && self.pitch.abs() <= 90.0
            && self.tilt.is_normalized()
            && self.lag.length() < 1000.0
    }

    pub fn look_by(&mut self, zone: Face, yaw_degrees: f32, pitch_degrees: f32) {
        if yaw_degrees != 0.0 {
            let (sin, cos) = yaw_degrees.to_radians().sin_cos();
            self.heading = (self.heading * cos + self.heading.cross(zone.up()) * sin).normalize();
        }
        self.pitch = (self.pitch + pitch_degrees).clamp(-90.0, 90.0);
    }

    /// Carries the heading over the edge between two zones, leaving what is shown as it was.
    pub fn cross_edge(&mut self, from: Face, to: Face) {
        // Written out, not rotated, so that a straight walk stays exactly straight.
        self.heading -= (to.up() + from.up()) * self.heading.dot(to.up());
        self.tilt = (self.tilt * Quat::from_rotation_arc(to.up(), from.up())).normalize();
    }

    /// Hides a step up of one block, but never lets fast stairs leave the eye under the feet.
    pub fn step_up(&mut self, up: Vec3) {
        self.lag = (self.lag - up).clamp_length_max(EYE_HEIGHT - 0.3);
    }

    pub fn settle(&mut self, turn_speed: f32, dt: f32) {
        let share = (CATCH_UP * dt).min(1.0);
        self.lag = if self.lag.length() < 1e-3 { Vec3::ZERO } else { self.lag * (1.0 - share) };
        let angle = 2.0 * self.tilt.xyz().length().atan2(self.tilt.w.abs());
        self.tilt = if angle < 1e-3 {
            Quat::IDENTITY
        } else {
            let share = share.min(turn_speed.to_radians() * dt / angle);
            self.tilt.slerp(Quat::IDENTITY, share).normalize()
        };
    }

    /// From the body's feet to the eye.
    pub fn eye(&self, zone: Face) -> Vec3 {
        self.lag + self.tilt * zone.up() * EYE_HEIGHT
    }

    /// The camera's forward and up.
    pub fn axes(&self, zone: Face) -> (Vec3, Vec3) {
        let (sin, cos) = self.pitch.to_radians().sin_cos();
        let (ahead, up) = (self.tilt * self.heading, self.tilt * zone.up());
        (ahead * cos + up * sin, up * cos - ahead * sin)
    }
}
