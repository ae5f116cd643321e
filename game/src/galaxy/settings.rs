//! The galaxy's layout and the sky's colours, as the inspector shows them.

use super::PlanetRow;
use crate::prelude::*;
use cubeworld::{
    glam::Vec3,
    space::{Atmosphere, GalaxySettings, Gradient},
};
use fyrox::core::color::Color;
use strum_macros::{AsRefStr, EnumString, VariantNames};

fn stock() -> GalaxySettings {
    GalaxySettings::default()
}

row! {
    /// How the systems are laid out. Radii follow from the sizes and the gaps, so bodies never touch.
    GalaxyRow "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a3015" {
        /// The number of systems.
        #[reflect(min_value = 1.0, max_value = 1000.0)]
        systems: u32 = stock().systems,
        /// The fewest planets in a system.
        #[reflect(min_value = 1.0, max_value = 8.0)]
        min_planets: u32 = stock().min_planets,
        /// The most planets in a system.
        #[reflect(min_value = 1.0, max_value = 8.0)]
        max_planets: u32 = stock().max_planets,
        /// The most moons of a planet. The starting planet always has one.
        #[reflect(min_value = 1.0, max_value = 3.0)]
        max_moons: u32 = stock().max_moons,
        /// The chance of a planet's first moon, and of each next one.
        #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
        moon_chance: f32 = stock().moon_chance,
        /// Blocks across the largest planet but the starting one. Each is at least two thirds of it.
        #[reflect(min_value = 16.0, max_value = 1024.0)]
        planet_size: u32 = stock().planet_size,
        /// Blocks across the largest moon.
        #[reflect(min_value = 16.0, max_value = 1024.0)]
        moon_size: u32 = stock().moon_size,
        /// Blocks across the largest star.
        #[reflect(min_value = 16.0, max_value = 1024.0)]
        star_size: u32 = stock().star_size,
        /// Metres that a gravity radius reaches past the corners of the building limit.
        #[reflect(min_value = 25.0, max_value = 1000.0, step = 5.0)]
        gravity_margin: f32 = stock().gravity_margin,
        /// Metres between the gravity radii of a planet and its moon.
        #[reflect(min_value = 1.0, max_value = 1000.0, step = 1.0)]
        moon_gap: f32 = stock().moon_gap,
        /// The fewest metres between the gravity radii on neighbouring orbits.
        #[reflect(min_value = 1.0, max_value = 10_000.0, step = 50.0)]
        orbit_gap: f32 = stock().orbit_gap,
        /// The fewest metres between systems.
        #[reflect(min_value = 5000.0, max_value = 1_000_000.0, step = 1000.0)]
        system_gap: f32 = stock().system_gap,
        /// Seconds for a spin, give or take a quarter.
        #[reflect(min_value = 30.0, max_value = 86_400.0, step = 10.0)]
        day: f32 = stock().day,
        /// Seconds for a first moon's orbit, give or take a quarter. Outer moons take longer.
        #[reflect(min_value = 60.0, max_value = 1_000_000.0, step = 10.0)]
        month: f32 = stock().month,
        /// Seconds for a first planet's orbit, give or take a quarter. Outer planets take longer.
        #[reflect(min_value = 600.0, max_value = 100_000_000.0, step = 100.0)]
        year: f32 = stock().year,
        /// The most degrees that the axis of a spin or an orbit leans.
        #[reflect(min_value = 0.0, max_value = 90.0, step = 1.0)]
        max_tilt: f32 = stock().max_tilt,
    }
}

row! {
    /// A sky's colours overhead and at the horizon, by the angle between up and the star.
    SkyRow "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a3016" {
        /// Overhead at 0°.
        noon_top: Color = Color::opaque(46, 104, 208),
        /// The horizon at 0°.
        noon_bottom: Color = Color::opaque(160, 204, 240),
        /// Overhead at 70°, where twilight begins.
        low_sun_top: Color = Color::opaque(54, 102, 188),
        /// The horizon at 70°.
        low_sun_bottom: Color = Color::opaque(186, 198, 210),
        /// Overhead at 90°.
        twilight_top: Color = Color::opaque(58, 54, 124),
        /// The horizon at 90°.
        twilight_bottom: Color = Color::opaque(240, 118, 56),
        /// Overhead at 110°, where twilight ends.
        nightfall_top: Color = Color::opaque(14, 18, 48),
        /// The horizon at 110°.
        nightfall_bottom: Color = Color::opaque(50, 34, 76),
        /// Overhead at 180°.
        midnight_top: Color = Color::opaque(6, 9, 26),
        /// The horizon at 180°.
        midnight_bottom: Color = Color::opaque(14, 22, 48),
    }
}

/// Which bodies may be of a kind.
#[derive(
    Visit,
    Reflect,
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a3017")]
pub enum RoleChoice {
    /// Those that circle a star.
    #[default]
    Planet,
    /// Those that circle a planet.
    Moon,
    /// Those at the centre of a system.
    Star,
}

impl GalaxyRow {
    /// A role that no kind has is filled from all of them.
    pub(super) fn settings(&self, home: (&str, u32), kinds: &[PlanetRow]) -> GalaxySettings {
        let names = |role: RoleChoice| {
            let unfilled = kinds.iter().all(|kind| kind.role != role);
            let rows = kinds.iter().filter(|kind| unfilled || kind.role == role);
            rows.map(|kind| kind.name.clone()).collect()
        };
        GalaxySettings {
            systems: self.systems,
            min_planets: self.min_planets,
            max_planets: self.max_planets,
            max_moons: self.max_moons,
            moon_chance: self.moon_chance,
            home_kind: home.0.to_owned(),
            home_size: home.1,
            planet_kinds: names(RoleChoice::Planet),
            moon_kinds: names(RoleChoice::Moon),
            star_kinds: names(RoleChoice::Star),
            planet_size: self.planet_size,
            moon_size: self.moon_size,
            star_size: self.star_size,
            gravity_margin: self.gravity_margin,
            moon_gap: self.moon_gap,
            orbit_gap: self.orbit_gap,
            system_gap: self.system_gap,
            day: self.day,
            month: self.month,
            year: self.year,
            max_tilt: self.max_tilt,
        }
    }
}

pub(super) fn rgb(color: Color) -> Vec3 {
    <[f32; 3]>::from(color.as_frgb()).into()
}

impl PlanetRow {
    pub(super) fn atmosphere(&self) -> Atmosphere {
        let sky = &self.sky;
        let pairs = [
            (sky.noon_top, sky.noon_bottom),
            (sky.low_sun_top, sky.low_sun_bottom),
            (sky.twilight_top, sky.twilight_bottom),
            (sky.nightfall_top, sky.nightfall_bottom),
            (sky.midnight_top, sky.midnight_bottom),
        ];
        let gradients = pairs.map(|(top, bottom)| Gradient { top: rgb(top), bottom: rgb(bottom) });
        Atmosphere { height: self.air_height, gradients }
    }
}
