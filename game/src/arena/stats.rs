//! What worn items and chosen upgrades add to the fighter.

use crate::prelude::*;
use fyrox_stagehand::inventory::Inventories;

item_data! {
    /// What an item adds to the fighter, while it is worn or once it is chosen as an upgrade.
    Gear "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a2042" {
        /// Added to each blow.
        #[reflect(min_value = 0.0, max_value = 10_000.0, step = 1.0)]
        damage: f32,
        /// The share that is added to the width of each blow.
        #[reflect(min_value = 0.0, max_value = 5.0, step = 0.05)]
        reach: f32,
        /// Added to its full health.
        #[reflect(min_value = 0.0, max_value = 10_000.0, step = 5.0)]
        health: f32,
        /// The share of each hit that is kept off, of what other gear lets through.
        #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
        armour: f32,
        /// Health that each kill gives.
        #[reflect(min_value = 0.0, max_value = 10_000.0, step = 1.0)]
        leech: f32,
        /// The share that is added to its speed on the run, and to how often it can dash.
        #[reflect(min_value = 0.0, max_value = 5.0, step = 0.05)]
        speed: f32,
        /// Further jumps in the air.
        #[reflect(min_value = 0.0, max_value = 10.0, step = 1.0)]
        jumps: u32,
        /// Further bullets in each shot.
        #[reflect(min_value = 0.0, max_value = 10.0, step = 1.0)]
        bullets: u32,
        /// The share that is added to how often it shoots.
        #[reflect(min_value = 0.0, max_value = 5.0, step = 0.05)]
        shot_rate: f32,
    }
}

/// However many upgrades the endless waves give, the fighter stays within the walls and under control.
const MOST_JUMPS: u32 = 3;
const MOST_SPEED: f32 = 1.0;
const MOST_BULLETS: u32 = 6;

impl Gear {
    /// The sum of the items with these ids.
    pub(super) fn of(items: &[&str], inventories: &Inventories) -> Self {
        let each = items.iter().filter_map(|id| inventories.data(&inventories.kind(id)?));
        each.fold(Self::default(), Self::with)
    }

    /// A value below zero, which only a typed file can have, adds nothing.
    fn with(self, other: Self) -> Self {
        Self {
            damage: self.damage + other.damage.max(0.0),
            reach: self.reach + other.reach.max(0.0),
            health: self.health + other.health.max(0.0),
            armour: self.armour + (1.0 - self.armour) * other.armour.clamp(0.0, 1.0),
            leech: self.leech + other.leech.max(0.0),
            speed: (self.speed + other.speed.max(0.0)).min(MOST_SPEED),
            jumps: self.jumps.saturating_add(other.jumps).min(MOST_JUMPS),
            bullets: self.bullets.saturating_add(other.bullets).min(MOST_BULLETS),
            shot_rate: self.shot_rate + other.shot_rate.max(0.0),
        }
    }
}
