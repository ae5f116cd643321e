//! Several shots at once, as data.

use super::{error::Mistakes, Space, Vector};
use crate::macros::derives::*;
use fyrox::{core::algebra::Rotation3, rand::Rng};
use std::f32::consts::{PI, TAU};
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// The most projectiles in one volley.
pub const MAX_PATTERN_COUNT: u32 = 100_000;
/// Points that are this far round from each other spread evenly over a sphere.
const GOLDEN_TURN: f64 = 0.381_966_011_250_105;

row! {
    /// The projectiles of one volley.
    #[non_exhaustive]
    Pattern "3f0c6f0e-51b7-4b53-9a55-6f1d0a7cc009" {
        /// How they are spread about the forward direction.
        kind: PatternKind,
        /// Projectiles in a volley.
        #[reflect(min_value = 0.0, max_value = 100_000.0, step = 1.0)]
        count: u32 = 12,
        /// In a 3D swarm: a ring becomes a sphere, and a fan a cone. Otherwise they lie in a plane.
        is_spherical: bool,
        /// Multiplies the swarm's speed.
        #[reflect(min_value = 0.0, max_value = 100.0, step = 0.1)]
        speed_scale: f32 = 1.0,
        /// Metres from the middle at which they start.
        #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
        start_radius: f32,
    }
}

/// How the projectiles of a [`Pattern`] are spread.
#[derive(
    Visit,
    Reflect,
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "3f0c6f0e-51b7-4b53-9a55-6f1d0a7cc00a")]
#[non_exhaustive]
pub enum PatternKind {
    /// Evenly all round.
    #[default]
    Ring,
    /// Evenly over an angle.
    Fan {
        /// From one edge to the other.
        #[strum(default_with = "a_narrow_angle")]
        degrees: f32,
    },
    /// A ring that turns with each volley.
    Spiral {
        /// How far it turns each time.
        #[strum(default_with = "a_small_turn")]
        degrees: f32,
    },
    /// A fan that points at the emitter's Aim.
    Aimed {
        /// From one edge to the other.
        #[strum(default_with = "a_narrow_angle")]
        degrees: f32,
    },
    /// By chance, from the run's seed.
    Burst {
        /// From one edge to the other. 360 is all round.
        #[strum(default_with = "all_round")]
        degrees: f32,
        /// The share by which one may be slower, from 0 to 1.
        speed_spread: f32,
    },
}

fn a_narrow_angle() -> f32 {
    40.0
}

fn a_small_turn() -> f32 {
    11.0
}

fn all_round() -> f32 {
    360.0
}

/// The directions that a pattern is laid out in. Each has a length of 1.
#[derive(Debug, Clone, Copy)]
pub(super) struct Frame {
    forward: Vector,
    side: Vector,
    up: Vector,
}

impl Frame {
    /// In 3D, its plane is as near to being at right angles to `up` as `forward` allows.
    pub fn new(forward: Vector, up: Vector, space: Space) -> Self {
        let forward = space.flatten(forward).try_normalize(0.0).unwrap_or(space.forward());
        let up = if space == Space::TwoD { space.up() } else { up };
        let side = |up: Vector| up.cross(&forward).try_normalize(1e-4);
        let side = side(up).or(side(Vector::z())).unwrap_or(Vector::x());
        Self { forward, side, up: forward.cross(&side) }
    }

    pub fn forward(&self) -> Vector {
        self.forward
    }

    /// `tilt` radians away from forward, and `roll` radians round it from the side.
    fn direction(&self, tilt: f32, roll: f32) -> Vector {
        self.forward * tilt.cos() + (self.side * roll.cos() + self.up * roll.sin()) * tilt.sin()
    }
}

impl Pattern {
    /// `count` projectiles, with the other fields at their defaults.
    pub fn new(kind: PatternKind, count: u32) -> Self {
        Self { kind, count, ..Self::default() }
    }

    pub(super) fn check(&self, mistakes: &mut Mistakes) {
        mistakes.at_most("Count", self.count, MAX_PATTERN_COUNT);
        mistakes.within("Speed Scale", self.speed_scale, 0.0..=100.0);
        mistakes.not_negative("Start Radius", &[self.start_radius]);
        match self.kind {
            PatternKind::Ring => (),
            PatternKind::Spiral { degrees } => mistakes.finite("Degrees", &[degrees]),
            PatternKind::Fan { degrees } | PatternKind::Aimed { degrees } => {
                mistakes.within("Degrees", degrees, 0.0..=360.0);
            }
            PatternKind::Burst { degrees, speed_spread } => {
                mistakes.within("Degrees", degrees, 0.0..=360.0);
                mistakes.within("Speed Spread", speed_spread, 0.0..=1.0);
            }
        }
    }

    pub(super) fn is_aimed(&self) -> bool {
        matches!(self.kind, PatternKind::Aimed { .. })
    }

    /// The frame of the volley with this number.
    pub(super) fn turned(&self, frame: Frame, volley: u64) -> Frame {
        let PatternKind::Spiral { degrees } = self.kind else { return frame };
        let angle = (f64::from(degrees) * volley as f64 % 360.0).to_radians() as f32;
        let turn = Rotation3::new(frame.up * angle);
        Frame { forward: turn * frame.forward, side: turn * frame.side, up: frame.up }
    }

    /// The direction of one projectile, and what its speed is multiplied by.
    pub(super) fn shot(
        &self,
        number: u32,
        frame: &Frame,
        space: Space,
        random: &mut impl Rng,
    ) -> (Vector, f32) {
        let (at, count) = (number as f32, self.count as f32);
        let is_solid = self.is_spherical && space == Space::ThreeD;
        let even_roll = (f64::from(number) * GOLDEN_TURN).fract() as f32 * TAU;
        // Equal steps of `share` cover equal areas of the cone's cap.
        let in_cone = |half_angle: f32, share: f32, roll: f32| {
            frame.direction((1.0 - share * (1.0 - half_angle.cos())).clamp(-1.0, 1.0).acos(), roll)
        };
        let mut speed = self.speed_scale;
        let direction = match self.kind {
            PatternKind::Ring | PatternKind::Spiral { .. } if is_solid => {
                in_cone(PI, (at + 0.5) / count, even_roll)
            }
            PatternKind::Ring | PatternKind::Spiral { .. } => {
                frame.direction(TAU * at / count, 0.0)
            }
            PatternKind::Fan { degrees } | PatternKind::Aimed { degrees } => {
                let half = degrees.to_radians() / 2.0;
                match self.count {
                    1 => frame.forward,
                    _ if is_solid => in_cone(half, at / (count - 1.0), even_roll),
                    _ => frame.direction(half * (2.0 * at / (count - 1.0) - 1.0), 0.0),
                }
            }
            PatternKind::Burst { degrees, speed_spread } => {
                let half = degrees.to_radians() / 2.0;
                speed *= 1.0 - speed_spread * random.gen::<f32>();
                if is_solid {
                    in_cone(half, random.gen(), TAU * random.gen::<f32>())
                } else {
                    frame.direction(half * (2.0 * random.gen::<f32>() - 1.0), 0.0)
                }
            }
        };
        (space.flatten(direction), speed)
    }
}
