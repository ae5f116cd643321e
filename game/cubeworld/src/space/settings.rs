//! The numbers that a galaxy is laid out from.

use crate::{
    error::{Error, Owner},
    DEFAULT_SIZE, MAX_SIZE, MIN_SIZE,
};

/// How a [`Galaxy`](super::Galaxy) is laid out. Lengths are in metres and periods in seconds.
/// No values in range let two bodies touch, because radii are given as the gaps between them.
#[derive(Clone, Debug, PartialEq)]
pub struct GalaxySettings {
    /// The number of systems, 1 to 1,000.
    pub systems: u32,
    /// The fewest planets in a system, 1 to 8.
    pub min_planets: u32,
    /// The most planets in a system, up to 8.
    pub max_planets: u32,
    /// The most moons of a planet, 1 to 3.
    pub max_moons: u32,
    /// The chance of a planet's first moon, and of each next one.
    pub moon_chance: f32,
    /// The starting planet's kind.
    pub home_kind: String,
    /// The starting planet's size.
    pub home_size: u32,
    /// The kinds that other planets are chosen from.
    pub planet_kinds: Vec<String>,
    /// The kinds that moons are chosen from.
    pub moon_kinds: Vec<String>,
    /// The kinds that stars are chosen from.
    pub star_kinds: Vec<String>,
    /// The size of the largest other planet. Each is at least two thirds of it.
    pub planet_size: u32,
    /// The size of the largest moon.
    pub moon_size: u32,
    /// The size of the largest star.
    pub star_size: u32,
    /// How far a gravity radius reaches past the corners of the building limit, 25 to 1,000.
    pub gravity_margin: f32,
    /// The gap between the gravity radii of a planet and its moon, 1 to 1,000.
    pub moon_gap: f32,
    /// The least gap between the gravity radii on neighbouring orbits, 1 to 10,000.
    pub orbit_gap: f32,
    /// The least gap between systems, 5,000 to 1,000,000.
    pub system_gap: f32,
    /// The period of a spin, give or take a quarter, 30 to 86,400.
    pub day: f32,
    /// The period of a first moon's orbit, give or take a quarter, 60 to 1,000,000.
    pub month: f32,
    /// The period of a first planet's orbit, give or take a quarter, 600 to 100,000,000.
    pub year: f32,
    /// The most that an axis leans from the galaxy's, 0 to 90 degrees.
    pub max_tilt: f32,
}

impl Default for GalaxySettings {
    fn default() -> Self {
        Self {
            systems: 12,
            min_planets: 2,
            max_planets: 4,
            max_moons: 2,
            moon_chance: 0.4,
            home_kind: "Forest".into(),
            home_size: DEFAULT_SIZE,
            planet_kinds: ["Forest", "Desert", "IcePlain"].map(String::from).into(),
            moon_kinds: vec!["Moon".into()],
            star_kinds: vec!["Star".into()],
            planet_size: 120,
            moon_size: 60,
            star_size: 160,
            gravity_margin: 30.0,
            moon_gap: 8.0,
            orbit_gap: 300.0,
            system_gap: 80_000.0,
            day: 480.0,
            month: 1100.0,
            year: 3600.0,
            max_tilt: 20.0,
        }
    }
}

impl GalaxySettings {
    /// Checks that every field is in range.
    pub fn validate(&self) -> Result<(), Error> {
        let owner = Owner("Galaxy".into());
        for (field, value, range) in [
            ("systems", self.systems, 1..=1000),
            ("min_planets", self.min_planets, 1..=8),
            ("max_planets", self.max_planets, self.min_planets..=8),
            ("max_moons", self.max_moons, 1..=3),
            ("size", self.home_size, MIN_SIZE..=MAX_SIZE),
            ("planet_size", self.planet_size, MIN_SIZE..=MAX_SIZE),
            ("moon_size", self.moon_size, MIN_SIZE..=MAX_SIZE),
            ("star_size", self.star_size, MIN_SIZE..=MAX_SIZE),
        ] {
            owner.within(field, value, range)?;
        }
        for (field, value, range) in [
            ("moon_chance", self.moon_chance, 0.0..=1.0),
            ("gravity_margin", self.gravity_margin, 25.0..=1e3),
            ("moon_gap", self.moon_gap, 1.0..=1e3),
            ("orbit_gap", self.orbit_gap, 1.0..=1e4),
            ("system_gap", self.system_gap, 5e3..=1e6),
            ("day", self.day, 30.0..=86_400.0),
            ("month", self.month, 60.0..=1e6),
            ("year", self.year, 600.0..=1e8),
            ("max_tilt", self.max_tilt, 0.0..=90.0),
        ] {
            owner.within(field, value, range)?;
        }
        let kinds = [
            ("planet_kinds", &self.planet_kinds),
            ("moon_kinds", &self.moon_kinds),
            ("star_kinds", &self.star_kinds),
        ];
        match kinds.into_iter().find(|(_, kinds)| kinds.is_empty()) {
            Some((field, _)) => Err(owner.error(field, "it is empty. Add a kind.")),
            None => Ok(()),
        }
    }
}
