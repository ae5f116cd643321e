//! A player that flies by itself.

use super::{Galaxy, Reference, Traveller};
use crate::{Face, Planet, Wish};
use glam::{DVec3, Vec2};

/// Degrees a second.
const LOOK_SPEED: f32 = 120.0;
/// The pilot flies on while its view is within this many degrees of its course.
const ON_COURSE: f32 = 20.0;
/// Metres above a cube that clear its hills and plants.
const CRUISING: f64 = 46.0;
/// Metres above the ground at which the pilot lets itself fall.
const DROP: f32 = 8.0;

/// Takes off, climbs, flies round what is in the way, and lands on a body of any system.
#[derive(Clone, Copy, Debug)]
pub struct Pilot {
    /// The body to land on.
    pub target: Reference,
}

impl Pilot {
    /// What to do for the next `dt` seconds, or `None` once on foot on the target. `ground` is the
    /// reference body.
    pub fn think(
        self,
        traveller: &Traveller,
        (galaxy, time): (&Galaxy, f64),
        ground: Option<&Planet>,
        dt: f32,
    ) -> Option<Wish> {
        let arrived = traveller.reference() == self.target;
        if traveller.walker().is_some() {
            return (!arrived).then_some(Wish { fly: true, ..Wish::default() });
        }
        let camera = traveller.camera();
        let course = camera.rotation.inverse() * self.course(traveller, galaxy, time);
        let turn = Vec2::new(
            (-course.x).atan2(course.z).to_degrees() as f32,
            course.y.atan2(course.x.hypot(course.z)).to_degrees() as f32,
        );
        let on_course = turn.length() < ON_COURSE;
        let ahead =
            |reach| ground.and_then(|ground| traveller.hands().aim(ground, reach)).is_some();
        let mut wish = Wish::default();
        [wish.input.yaw_degrees, wish.input.pitch_degrees] =
            turn.clamp_length_max(LOOK_SPEED * dt).to_array();
        wish.input.forward = f32::from(u8::from(on_course));
        wish.dig = on_course && !arrived && ahead(2.0);
        wish.fly = on_course && arrived && ahead(DROP);
        Some(wish)
    }

    fn course(self, traveller: &Traveller, galaxy: &Galaxy, time: f64) -> DVec3 {
        let (frame, eye) = (traveller.reference(), traveller.camera().position);
        let goal = galaxy.locate(self.target, frame, time).position - eye;
        if let Some(body) = galaxy.body(frame).filter(|_| frame == self.target) {
            // Under the middle of the face below, well away from any edge.
            return Face::of(eye.as_vec3()).up().as_dvec3() * f64::from(body.size) * 0.4 - eye;
        }
        let nearest = traveller.nearest(galaxy, time);
        let Some(body) = galaxy.body(nearest).filter(|_| nearest != self.target) else {
            return goal;
        };
        if nearest == frame && body.clearance(eye) < CRUISING - 2.0 {
            // Up the middle of a column of blocks, so that digging ahead always opens the way.
            let up = Face::of(eye.as_vec3()).up().as_dvec3();
            return (eye.floor() + 0.5 - eye).reject_from(up) + up * 1.2;
        }
        let centre = galaxy.locate(nearest, frame, time).position - eye;
        let berth = f64::from(body.size) * 0.87 + CRUISING + 10.0;
        let wide = (berth / centre.length()).min(1.0).asin() + 0.15;
        if goal.angle_between(centre) > wide || goal.length() < centre.length() {
            return goal;
        }
        let towards = centre.normalize();
        let aside = goal.reject_from(towards).normalize_or(towards.any_orthonormal_vector());
        towards * wide.cos() + aside * wide.sin()
    }
}
