//! Where everything is at a time, and whose frame of reference a point belongs to.

use super::{layout, Cycle, GalaxySettings, Pose};
use crate::Error;
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// How far past a gravity radius its body stays the reference. It is less than any gravity margin,
/// so the next body's blocks are still out of reach.
const BODY_HYSTERESIS: f64 = 16.0;
/// How much nearer another star must be for its system to take over.
const SYSTEM_HYSTERESIS: f64 = 2000.0;

/// What a body is in its system.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It only spins.
    Star,
    /// It circles the star.
    Planet,
    /// It circles a planet.
    Moon,
}

/// A star, a planet or a moon.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Body {
    /// No other body in the galaxy has it.
    pub name: String,
    /// What it is in its system.
    pub role: Role,
    /// The name of its [`PlanetKind`](crate::PlanetKind).
    pub kind: String,
    /// Its system from 0, then its planet and its moon from 1. A star's are both 0.
    pub address: [usize; 3],
    /// The seed of its blocks.
    pub seed: u64,
    /// Blocks across.
    pub size: u32,
    /// Metres from the centre within which it is the reference. No two of these spheres overlap.
    pub gravity_radius: f64,
    /// The body that it circles, as an index in its system.
    pub parent: Option<usize>,
    /// Metres from its parent.
    pub orbit_radius: f64,
    /// Its way round its parent.
    pub orbit: Option<Cycle>,
    /// Its spin about the diagonal through the corner where +X, +Y and +Z meet.
    pub spin: Cycle,
}

impl Body {
    /// Metres from the cube to a point in the body's own axes; 0 inside it.
    pub fn clearance(&self, point: DVec3) -> f64 {
        (point.abs() - f64::from(self.size) / 2.0).max(DVec3::ZERO).length()
    }

    /// Whether the cube lies between two points in the body's own axes.
    pub fn hides(&self, to: DVec3, from: DVec3) -> bool {
        let half = f64::from(self.size) / 2.0;
        let [a, b] = [-half, half].map(|wall| (wall - from) / (to - from));
        let (enter, leave) = (a.min(b).max_element().max(0.0), a.max(b).min_element().min(1.0));
        enter <= leave
    }
}

/// A star and what circles it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct System {
    /// The star's place in the galaxy.
    pub position: DVec3,
    /// The star, then each planet followed by its moons.
    pub bodies: Vec<Body>,
}

impl System {
    /// Metres from the star within which all its bodies' gravity stays.
    pub fn radius(&self) -> f64 {
        let reach = |body: &Body| {
            let parent = body.parent.map_or(0.0, |parent| self.bodies[parent].orbit_radius);
            parent + body.orbit_radius + body.gravity_radius
        };
        self.bodies.iter().map(reach).fold(0.0, f64::max)
    }

    fn centre(&self, body: usize, time: f64) -> DVec3 {
        let Body { parent: Some(parent), orbit: Some(orbit), orbit_radius, .. } = self.bodies[body]
        else {
            return DVec3::ZERO;
        };
        self.centre(parent, time) + orbit.turn(DVec3::Y, time) * DVec3::X * orbit_radius
    }

    pub(super) fn pose(&self, body: usize, time: f64) -> Pose {
        let rotation = self.bodies[body].spin.turn(DVec3::ONE.normalize(), time);
        Pose { position: self.centre(body, time), rotation }
    }
}

/// A frame of reference: a body, whose frame spins with it, or a system, centred on its star.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reference {
    /// An index in [`Galaxy::systems`].
    pub system: usize,
    /// An index in [`System::bodies`].
    pub body: Option<usize>,
}

/// The systems of one seed. Its methods panic on a [`Reference`] that it does not
/// [contain](Self::contains).
#[derive(Clone, Debug, PartialEq)]
pub struct Galaxy {
    systems: Vec<System>,
}

impl Galaxy {
    /// Checks the settings and lays the galaxy out. No blocks are generated.
    pub fn new(seed: u64, settings: &GalaxySettings) -> Result<Self, Error> {
        settings.validate()?;
        Ok(Self { systems: layout::systems(seed, settings) })
    }

    /// The systems, starting with the player's first.
    pub fn systems(&self) -> &[System] {
        &self.systems
    }

    /// The starting planet. Its blocks have the galaxy's own seed.
    pub fn home(&self) -> Reference {
        Reference { system: 0, body: Some(layout::HOME) }
    }

    /// Whether there is such a system or body.
    pub fn contains(&self, Reference { system, body }: Reference) -> bool {
        self.systems.get(system).is_some_and(|system| body.unwrap_or(0) < system.bodies.len())
    }

    /// The body of a frame; `None` for a system's.
    pub fn body(&self, reference: Reference) -> Option<&Body> {
        Some(&self.systems[reference.system].bodies[reference.body?])
    }

    /// The body's name, or the system's.
    pub fn name(&self, reference: Reference) -> String {
        let of_system = || format!("{} system", self.systems[reference.system].bodies[0].name);
        self.body(reference).map_or_else(of_system, |body| body.name.clone())
    }

    /// The bodies of one system, each with its frame.
    pub fn bodies_of(&self, system: usize) -> impl Iterator<Item = (Reference, &Body)> {
        let bodies = self.systems[system].bodies.iter().enumerate();
        bodies.map(move |(at, body)| (Reference { system, body: Some(at) }, body))
    }

    /// The pose of `what` in `frame`. A frame is exactly at its own origin.
    pub fn locate(&self, what: Reference, frame: Reference, time: f64) -> Pose {
        if what == frame {
            return Pose::default();
        }
        let [mut pose, origin] = [what, frame].map(|Reference { system, body }| {
            body.map(|body| self.systems[system].pose(body, time)).unwrap_or_default()
        });
        // The difference first, so that a far system is as exact as a near one.
        pose.position += self.systems[what.system].position - self.systems[frame.system].position;
        pose.relative_to(origin)
    }

    /// The frame for a traveller who is at `point` of `current`.
    pub fn reference_at(&self, point: DVec3, current: Reference, time: f64) -> Reference {
        let held = |body: &Body| point.length() < body.gravity_radius + BODY_HYSTERESIS;
        if self.body(current).is_some_and(held) {
            return current;
        }
        let around = Reference { body: None, ..current };
        let point = self.locate(around, current, time).to_local(point);
        let here = &self.systems[current.system];
        let holds = |(at, body): (usize, &Body)| {
            here.centre(at, time).distance(point) < body.gravity_radius
        };
        if let Some(body) = here.bodies.iter().enumerate().position(holds) {
            return Reference { body: Some(body), ..current };
        }
        let distances =
            self.systems.iter().map(|other| (other.position - here.position).distance(point));
        let nearest = distances.enumerate().min_by(|a, b| a.1.total_cmp(&b.1));
        let nearer = nearest.filter(|(_, distance)| distance + SYSTEM_HYSTERESIS < point.length());
        nearer.map_or(around, |(system, _)| Reference { system, body: None })
    }
}
