//! Lays a galaxy out from its seed. Orbits are nested shells, so no tilt or time makes two meet.
//!
//! Saves know a body by its address, so each roll depends on that alone: more systems or planets
//! leave the others as they were.

use super::{names, Body, Cycle, GalaxySettings, Role, System};
use crate::{
    noise::{hash, unit},
    planet::building_limit,
    MIN_SIZE,
};
use glam::{DQuat, DVec3, IVec3};
use std::f64::consts::TAU;

/// The starting planet's place in the first system.
pub(super) const HOME: usize = 1;

/// The rolls of one body, in order.
struct Dice {
    seed: u64,
    rolls: i32,
}

impl Dice {
    fn new(galaxy: u64, address: [usize; 3]) -> Self {
        Self { seed: hash(!galaxy, address.map(|part| part as i32)), rolls: 0 }
    }

    fn between(&mut self, low: f64, high: f64) -> f64 {
        self.rolls += 1;
        low + (high - low) * f64::from(unit(hash(self.seed, [0, 0, self.rolls])))
    }

    fn cycle(&mut self, period: f32, settings: &GalaxySettings) -> Cycle {
        let tilt = self.between(0.0, f64::from(settings.max_tilt).to_radians());
        let lean = DQuat::from_rotation_y(self.between(0.0, TAU)) * DQuat::from_rotation_x(tilt);
        let period = f64::from(period) * self.between(0.75, 1.25);
        Cycle { axis: lean * DVec3::Y, period, phase: self.between(0.0, 1.0) }
    }
}

pub(super) fn systems(seed: u64, settings: &GalaxySettings) -> Vec<System> {
    let mut systems: Vec<System> =
        (0..settings.systems as usize).map(|number| system(seed, number, settings)).collect();
    stage_first_day(&mut systems[0]);

    // Each system strays a little from the middle of a cell of its own.
    let widest = systems.iter().map(System::radius).fold(0.0, f64::max);
    let cell = (2.0 * widest + f64::from(settings.system_gap)) / 0.8;
    let mut cells: Vec<IVec3> =
        (0..15 * 15 * 15).map(|i| IVec3::new(i % 15, i / 15 % 15, i / 225) - 7).collect();
    cells.sort_by_key(|at| (at.length_squared() + at.y * at.y, hash(seed, at.to_array())));
    for (system, at) in systems.iter_mut().zip(cells).skip(1) {
        let stray = [1, 2, 3].map(|axis| f64::from(unit(hash(seed ^ axis, at.to_array()))) - 0.5);
        system.position = (at.as_dvec3() + DVec3::from(stray) * 0.2) * cell;
    }
    systems
}

fn system(seed: u64, number: usize, settings: &GalaxySettings) -> System {
    let name = names::star(hash(seed, [0; 3]), number);
    let (star, mut dice) = body(seed, [number, 0, 0], Role::Star, name, settings);
    let planets = dice.between(settings.min_planets.into(), f64::from(settings.max_planets + 1));
    let (mut edge, mut bodies) = (star.gravity_radius, vec![star]);
    for orbit in 0..planets as usize {
        let first = bodies.len();
        let name = names::planet(&bodies[0].name, orbit);
        let mut family = family(seed, [number, orbit + 1], name, first, settings);
        let reach = family.iter().map(|body| body.orbit_radius + body.gravity_radius);
        let reach = reach.fold(0.0, f64::max);
        let radius = edge + f64::from(settings.orbit_gap) * dice.between(1.0, 2.0) + reach;
        let innermost = bodies.get(1).map_or(radius, |planet| planet.orbit_radius);
        set_orbit(&mut family[0], 0, radius, innermost);
        edge = radius + reach;
        bodies.extend(family);
    }
    System { position: DVec3::ZERO, bodies }
}

/// A planet, which will be body `first` of its system, and then its moons.
fn family(
    seed: u64,
    [system, orbit]: [usize; 2],
    name: String,
    first: usize,
    settings: &GalaxySettings,
) -> Vec<Body> {
    let (mut planet, mut dice) = body(seed, [system, orbit, 0], Role::Planet, name, settings);
    let is_home = system == 0 && first == HOME;
    if is_home {
        (planet.kind, planet.size, planet.seed) =
            (settings.home_kind.clone(), settings.home_size, seed);
        planet.gravity_radius = gravity_radius(planet.size, settings);
    }
    let (mut edge, mut family) = (planet.gravity_radius, vec![planet]);
    for at in 0..settings.max_moons as usize {
        if dice.between(0.0, 1.0) >= settings.moon_chance.into() && !(is_home && at == 0) {
            break;
        }
        let name = names::moon(&family[0].name, at);
        let (mut moon, _) = body(seed, [system, orbit, at + 1], Role::Moon, name, settings);
        let radius = edge + f64::from(settings.moon_gap) + moon.gravity_radius;
        set_orbit(&mut moon, first, radius, family.get(1).map_or(radius, |moon| moon.orbit_radius));
        edge = radius + moon.gravity_radius;
        family.push(moon);
    }
    family
}

fn body(
    seed: u64,
    address: [usize; 3],
    role: Role,
    name: String,
    settings: &GalaxySettings,
) -> (Body, Dice) {
    let mut dice = Dice::new(seed, address);
    let (kinds, largest, period) = match role {
        Role::Star => (&settings.star_kinds, settings.star_size, None),
        Role::Planet => (&settings.planet_kinds, settings.planet_size, Some(settings.year)),
        Role::Moon => (&settings.moon_kinds, settings.moon_size, Some(settings.month)),
    };
    // The kind with the highest roll, so that the order of the list has no effect.
    let roll =
        |kind: &&String| kind.bytes().fold(dice.seed, |bits, byte| hash(bits, [byte.into(); 3]));
    let kind = kinds.iter().max_by_key(roll).cloned().unwrap_or_default();
    let size = (2 * (f64::from(largest) * dice.between(1.0 / 3.0, 0.5)).round() as u32)
        .clamp(MIN_SIZE, largest & !1);
    let body = Body {
        name,
        role,
        kind,
        address,
        seed: dice.seed,
        size,
        gravity_radius: gravity_radius(size, settings),
        parent: None,
        orbit_radius: 0.0,
        orbit: period.map(|period| dice.cycle(period, settings)),
        spin: dice.cycle(settings.day, settings),
    };
    (body, dice)
}

fn gravity_radius(size: u32, settings: &GalaxySettings) -> f64 {
    f64::from(building_limit(size)) * 3f64.sqrt() + f64::from(settings.gravity_margin)
}

/// Orbits further out than the `innermost` take longer, by Kepler's third law.
fn set_orbit(body: &mut Body, parent: usize, radius: f64, innermost: f64) {
    (body.parent, body.orbit_radius) = (Some(parent), radius);
    body.orbit.iter_mut().for_each(|orbit| orbit.period *= (radius / innermost).powf(1.5));
}

/// Moves the starting planet and its moon along their orbits, so that the spawn point has the star
/// high at first, and the moon above its first sunset.
fn stage_first_day(system: &mut System) {
    let seen = |system: &System, body: usize, time: f64| {
        system.pose(HOME, time).to_local(system.pose(body, time).position).normalize()
    };
    move_along(system, HOME, |system| seen(system, 0, 0.0).y);
    let day = system.bodies[HOME].spin.period;
    let mut times = (0..64).map(|step| day * f64::from(step) / 64.0);
    let dusk = times.find(|&time| seen(system, 0, time).y < 0.0).unwrap_or_default();
    let above_sunset = seen(system, 0, dusk) + DVec3::Y * 1.3;
    move_along(system, HOME + 1, |system| {
        let moon = seen(system, HOME + 1, dusk);
        moon.dot(above_sunset) + 10.0 * moon.y.min(0.3)
    });
}

/// Leaves a body at the best of 24 places on its orbit.
fn move_along(system: &mut System, body: usize, score: impl Fn(&System) -> f64) {
    let Some(orbit) = system.bodies[body].orbit else { return };
    let tried = (0..24).map(|step| {
        system.bodies[body].orbit =
            Some(Cycle { phase: orbit.phase + f64::from(step) / 24.0, ..orbit });
        (score(system), system.bodies[body].orbit)
    });
    system.bodies[body].orbit = tried.max_by(|a, b| a.0.total_cmp(&b.0)).and_then(|best| best.1);
}
