//! The camera that circles a body behind the menu.

use super::voyage::Voyage;
use cubeworld::{
    glam::{DQuat, DVec3},
    space::{Pose, Reference, Traveller},
    Face,
};

/// Radians a second.
const SPEED: f64 = 0.09;
/// The camera's distance from the axis and its height, in sizes of the body.
const OUT: f64 = 1.75;
const UP: f64 = 1.2;
/// The view turns left by this many radians, to leave room for the buttons.
const ASIDE: f64 = 0.36;

#[derive(Debug)]
pub(super) struct Backdrop {
    /// The body nearest to the player, and the place on it that is nearest.
    pub own: Reference,
    spot: DVec3,
    pub shown: Reference,
    angle: f64,
    /// How far the camera has zoomed in on the player's place, from 0 to 1.
    pub dive: f32,
}

impl Backdrop {
    pub fn new(voyage: &Voyage) -> Self {
        let own = voyage.traveller.nearest(&voyage.galaxy, voyage.time);
        let half = voyage.galaxy.body(own).map_or(0.0, |body| f64::from(body.size) / 2.0);
        let spot = voyage.locate(own).to_local(voyage.traveller.position());
        let spot = spot * half / spot.abs().max_element().max(1.0);
        Self { own, spot, shown: own, angle: 0.6, dive: 0.0 }
    }
}

/// Circles the face that the player is on, so that what was built there stays in view.
pub(super) fn circle(voyage: &mut Voyage, dt: f32) -> Option<()> {
    let backdrop = voyage.backdrop.as_mut()?;
    backdrop.angle += SPEED * f64::from(dt);
    let size = f64::from(voyage.galaxy.body(backdrop.shown)?.size);
    let up = Face::of(backdrop.spot.as_vec3()).up().as_dvec3();
    let out = DQuat::from_axis_angle(up, backdrop.angle) * up.any_orthonormal_vector();
    let near = f64::from(backdrop.dive).powi(2);
    let eye = ((out * OUT + up * UP) * size).lerp(backdrop.spot + (out + up * 2.0) * 16.0, near);
    let mut camera = Pose::looking(eye, backdrop.spot * near - eye, up);
    camera.rotation *= DQuat::from_rotation_y(ASIDE * (1.0 - near));
    voyage.traveller = Traveller::flying(backdrop.shown, camera);
    Some(())
}
