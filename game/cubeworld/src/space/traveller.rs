//! The player in a galaxy: on foot or in flight, in one frame of reference.

use super::{
    flight::{bearings, Flight},
    FlightSettings, Galaxy, Pose, Reference,
};
use crate::{view::EYE_HEIGHT, walker::ticks, Face, Hands, Input, Planet, WalkSettings, Walker};
use glam::DVec3;
use serde::{de, Deserialize, Deserializer, Serialize};
use std::f64::consts::FRAC_PI_2;

/// The furthest that one tick reaches into the gravity radius of a body that does not collide yet.
const ENTRY: f64 = 4.0;

/// The cosine of the angle, about 4°, within which a course counts as straight up or down.
const NEARLY_VERTICAL: f64 = 0.9975;

/// Why a flight goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoLanding {
    /// The traveller is between bodies.
    #[error("There is no gravity here. Fly nearer to a body to land.")]
    NoGravity,
    /// The traveller is in a gap one block high.
    #[error("There is no room to stand here.")]
    NoRoom,
}

/// A player who walks on bodies and flies between them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Traveller {
    reference: Reference,
    #[serde(deserialize_with = "sound_motion")]
    motion: Motion,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Motion {
    Walking(Walker),
    Flying(Flight),
}

fn sound_motion<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Motion, D::Error> {
    match Motion::deserialize(deserializer)? {
        Motion::Flying(flight) if !flight.is_sound() => {
            Err(de::Error::custom("the traveller's `flying` is out of range"))
        }
        motion => Ok(motion),
    }
}

impl Traveller {
    /// A traveller on foot on a body.
    pub fn walking(body: Reference, walker: Walker) -> Self {
        Self { reference: body, motion: Motion::Walking(walker) }
    }

    /// A traveller who hovers with this camera.
    pub fn flying(reference: Reference, camera: Pose) -> Self {
        Self { reference, motion: Motion::Flying(Flight::from(camera)) }
    }

    /// The frame that the traveller's positions are in.
    pub fn reference(&self) -> Reference {
        self.reference
    }

    /// The walker, unless in flight.
    pub fn walker(&self) -> Option<&Walker> {
        match &self.motion {
            Motion::Walking(walker) => Some(walker),
            Motion::Flying(_) => None,
        }
    }

    /// The camera. Its forward is +Z and its up is +Y.
    pub fn camera(&self) -> Pose {
        match &self.motion {
            Motion::Flying(flight) => Pose { position: flight.eye, rotation: flight.view },
            Motion::Walking(walker) => {
                let [eye, look, up] =
                    [walker.eye(), walker.look(), walker.view_up()].map(DVec3::from);
                Pose::looking(eye, look, up)
            }
        }
    }

    /// The middle of the feet; in flight, of where they would be on landing.
    pub fn position(&self) -> DVec3 {
        match &self.motion {
            Motion::Walking(walker) => walker.position().as_dvec3(),
            Motion::Flying(Flight { eye, .. }) => {
                eye - (Face::of(eye.as_vec3()).up() * EYE_HEIGHT).as_dvec3()
            }
        }
    }

    /// The gravity zone, on a body or within its gravity radius.
    pub fn zone(&self) -> Option<Face> {
        let below = || Face::of(self.camera().position.as_vec3());
        self.reference.body.map(|_| self.walker().map_or_else(below, Walker::zone))
    }

    /// For aiming, digging and placing on the reference body.
    pub fn hands(&self) -> Hands {
        let Pose { position, rotation } = self.camera();
        let hovering = || Hands::hovering(position.as_vec3(), (rotation * DVec3::Z).as_vec3());
        self.walker().map_or_else(hovering, Walker::hands)
    }

    /// Takes off, or lets the gravity of `ground`, the reference body, take hold. The picture stays
    /// as it is.
    pub fn toggle_flight(&mut self, ground: Option<&Planet>) -> Result<(), NoLanding> {
        let camera = self.camera();
        self.motion = match (&self.motion, ground) {
            (Motion::Walking(_), _) => Motion::Flying(Flight::from(camera)),
            (Motion::Flying(_), None) => return Err(NoLanding::NoGravity),
            (Motion::Flying(_), Some(ground)) => {
                let (eye, view) = (camera.position.as_vec3(), camera.rotation.as_quat());
                Motion::Walking(Walker::alighting(ground, eye, view).ok_or(NoLanding::NoRoom)?)
            }
        };
        Ok(())
    }

    /// Looks, then moves for the `dt` seconds that end at `time`. `ground` is the reference body.
    /// A change of reference ends the step, so that the next is given the new body.
    pub fn step(
        &mut self,
        (galaxy, time): (&Galaxy, f64),
        ground: Option<&Planet>,
        input: Input,
        (walk, fly): (&WalkSettings, &FlightSettings),
        dt: f32,
    ) {
        let up = self.upright(galaxy, time);
        let flight = match (&mut self.motion, ground) {
            (Motion::Walking(walker), Some(ground)) => return walker.step(ground, input, walk, dt),
            (Motion::Walking(_), None) => {
                self.motion = Motion::Flying(Flight::from(self.camera()));
                return;
            }
            (Motion::Flying(flight), _) => flight,
        };
        flight.look_by(input, up);
        for dt in ticks(dt).map(f64::from) {
            let (clearance, free) = surroundings(galaxy, self.reference, flight.eye, time);
            flight.steer(input, ground.is_some(), dt);
            if ground.is_some() {
                flight.level_out(clearance, dt);
            }
            let reach = (fly.speed_at(clearance) * dt).min(free + ENTRY);
            flight.advance(flight.view * flight.throttle * reach, ground);

            let next = galaxy.reference_at(flight.eye, self.reference, time);
            if next != self.reference {
                let camera = Pose { position: flight.eye, rotation: flight.view };
                let camera = camera.relative_to(galaxy.locate(next, self.reference, time));
                (flight.eye, flight.view, self.reference) =
                    (camera.position, camera.rotation, next);
                return;
            }
        }
    }

    /// Metres a second in the frame of reference that the flight is set for; zero on foot.
    pub fn flight_velocity(&self, (galaxy, time): (&Galaxy, f64), fly: &FlightSettings) -> DVec3 {
        let Motion::Flying(flight) = &self.motion else { return DVec3::ZERO };
        let (clearance, _) = surroundings(galaxy, self.reference, flight.eye, time);
        flight.view * flight.throttle * fly.speed_at(clearance)
    }

    /// The input that turns the view towards a direction, by at most `degrees` about each axis.
    pub fn turn_towards(&self, (galaxy, time): (&Galaxy, f64), way: DVec3, degrees: f32) -> Input {
        let (view, way) = (self.camera().rotation, way.normalize_or_zero());
        let (yaw, pitch) = match self.upright(galaxy, time) {
            Some(up) => {
                let (left, elevation) = bearings(view, up);
                let yaw = (-way.dot(left)).atan2(way.dot(left.cross(up)));
                // Near the vertical, the smallest change of course would spin the view right round.
                if way.dot(up).abs() > NEARLY_VERTICAL {
                    (0.0, FRAC_PI_2.copysign(way.dot(up)) - elevation)
                } else {
                    (yaw, way.dot(up).asin() - elevation)
                }
            }
            None => {
                let seen = view.inverse() * way;
                ((-seen.x).atan2(seen.z), seen.y.atan2(seen.x.hypot(seen.z)))
            }
        };
        let [yaw_degrees, pitch_degrees] =
            [yaw, pitch].map(|it| (it.to_degrees() as f32).max(-degrees).min(degrees));
        Input { yaw_degrees, pitch_degrees, ..Input::default() }
    }

    /// The axis that the view turns about, unless it turns freely.
    fn upright(&self, galaxy: &Galaxy, time: f64) -> Option<DVec3> {
        match &self.motion {
            Motion::Walking(walker) => Some(walker.zone().up().as_dvec3()),
            Motion::Flying(flight) => {
                self.reference.body?;
                flight.upright(surroundings(galaxy, self.reference, flight.eye, time).0)
            }
        }
    }

    /// The body of this system whose cube is nearest.
    pub fn nearest(&self, galaxy: &Galaxy, time: f64) -> Reference {
        let eye = self.camera().position;
        let bodies = galaxy.bodies_of(self.reference.system).map(|(at, body)| {
            (at, body.clearance(galaxy.locate(at, self.reference, time).to_local(eye)))
        });
        bodies.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(self.reference, |(at, _)| at)
    }
}

/// Metres to the nearest cube, and to the nearest gravity radius of a body that is not the reference.
fn surroundings(galaxy: &Galaxy, frame: Reference, eye: DVec3, time: f64) -> (f64, f64) {
    galaxy.bodies_of(frame.system).fold((f64::MAX, f64::MAX), |(clearance, free), (at, body)| {
        let local = galaxy.locate(at, frame, time).to_local(eye);
        let outside =
            if at == frame { free } else { (local.length() - body.gravity_radius).max(0.0) };
        (clearance.min(body.clearance(local)), free.min(outside))
    })
}
