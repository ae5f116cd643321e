//! A player that flies by itself.

use super::{Galaxy, Reference, Traveller};
use crate::{Face, Planet, Wish};
use glam::DVec3;

/// Degrees a second.
const LOOK_SPEED: f32 = 120.0;
/// The pilot flies on while its view is within this many degrees of its course.
const ON_COURSE: f64 = 20.0;
/// Metres above a cube that clear its hills and plants.
const CRUISING: f64 = 46.0;
/// Metres from the middle of a column of blocks within which the pilot touches none beside it.
const MIDDLE: f64 = 0.28;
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
        let course = self.course(traveller, galaxy, time);
        let look = traveller.camera().rotation * DVec3::Z;
        let on_course = look.angle_between(course).to_degrees() < ON_COURSE;
        let ahead =
            |reach| ground.and_then(|ground| traveller.hands().aim(ground, reach)).is_some();
        let input = traveller.turn_towards((galaxy, time), course, LOOK_SPEED * dt);
        let mut wish = Wish { input, ..Wish::default() };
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
        let up = Face::of(eye.as_vec3()).up().as_dvec3();
        let clearance = if nearest == frame { body.clearance(eye) } else { f64::MAX };
        if clearance < CRUISING - 2.0 {
            // Up the middle of a column of blocks, so that digging ahead always opens the way.
            let to_middle = (eye.floor() + 0.5 - eye).reject_from(up);
            return if to_middle.abs().max_element() < MIDDLE { up } else { to_middle + up * 1.2 };
        }
        let centre = galaxy.locate(nearest, frame, time).position - eye;
        let berth = f64::from(body.size) * 0.87 + CRUISING + 10.0;
        let wide = (berth / centre.length()).min(1.0).asin() + 0.15;
        let way = if goal.angle_between(centre) > wide || goal.length() < centre.length() {
            goal
        } else {
            let towards = centre.normalize();
            let aside = goal.reject_from(towards).normalize_or(towards.any_orthonormal_vector());
            towards * wide.cos() + aside * wide.sin()
        };
        // It does not sink again into what it has just climbed out of.
        if clearance < CRUISING + 4.0 {
            way - up * way.dot(up).min(0.0)
        } else {
            way
        }
    }
}
