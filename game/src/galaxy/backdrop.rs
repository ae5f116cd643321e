//! The camera that circles a body behind the menu, and dives from there to the player.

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
    /// The player, whose place the camera has taken.
    pub player: Traveller,
    /// The body nearest to the player, and the player's view in its frame.
    pub own: Reference,
    eye: Pose,
    pub shown: Reference,
    angle: f64,
    /// How far the camera has dived, from 0 to 1.
    pub dive: f32,
}

impl Backdrop {
    pub fn new(voyage: &Voyage) -> Self {
        let own = voyage.traveller.nearest(&voyage.galaxy, voyage.time);
        let eye = voyage.traveller.camera().relative_to(voyage.locate(own));
        // Behind the player, so that the dive need not turn round.
        let up = Face::of(eye.position.as_vec3()).up().as_dvec3();
        let (first, behind) = (up.any_orthonormal_vector(), eye.rotation * DVec3::NEG_Z);
        let angle = behind.dot(up.cross(first)).atan2(behind.dot(first)) + 0.6;
        Self { player: voyage.traveller.clone(), own, eye, shown: own, angle, dive: 0.0 }
    }
}

/// Rises from 0 to 1, and is slow at both ends.
fn eased(share: f64) -> f64 {
    share * share * (3.0 - 2.0 * share)
}

/// Circles the face that the player is on, so that what was built there stays in view.
pub(super) fn circle(voyage: &mut Voyage, dt: f32) -> Option<()> {
    let backdrop = voyage.backdrop.as_mut()?;
    backdrop.angle += SPEED * f64::from(dt);
    let size = f64::from(voyage.galaxy.body(backdrop.shown)?.size);
    let Pose { position: goal, rotation } = backdrop.eye;
    let up = Face::of(goal.as_vec3()).up().as_dvec3();
    let out = DQuat::from_axis_angle(up, backdrop.angle) * up.any_orthonormal_vector();
    let start = (out * OUT + up * UP) * size;

    // It closes in sideways first, and so comes down over the trees and not through them.
    let near = eased(backdrop.dive.into());
    let (rest, far) = (start - goal, (1.0 - near).powi(2));
    let position =
        goal + rest.reject_from(up) * far * (1.0 - near).sqrt() + rest.project_onto(up) * far;
    let mut camera = Pose::looking(position, goal * near - position, up);
    camera.rotation *= DQuat::from_rotation_y(ASIDE * (1.0 - near));
    camera.rotation = camera.rotation.slerp(rotation, near.powi(3)).normalize();
    voyage.traveller = Traveller::flying(backdrop.shown, camera);
    Some(())
}
