//! What the scripts of one game of Arena share.

use crate::prelude::*;
use fyrox::rand::SeedableRng;
use fyrox_stagehand::inventory::SharedInventory;
use rand_pcg::Pcg32;
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Outcome {
    Won,
    Lost,
}

/// The `arena` of the report.
#[derive(Debug, Clone, Default, Serialize)]
pub(crate) struct Tally {
    /// Games of this run that came before this one.
    pub retries: u32,
    pub outcome: Option<Outcome>,
    pub wave: u32,
    pub kills: u32,
    pub hits: u32,
    pub hit_stops: u32,
    /// The most attacks of the light chain in a row.
    pub longest_combo: u32,
    pub afterimages: u32,
    pub parries: u32,
    pub health: f32,
    pub enemy_states: BTreeMap<&'static str, u32>,
}

pub(crate) struct Field {
    pub tally: Tally,
    pub random: Pcg32,
    pub player: Handle<Node>,
    /// Those that have started and not died, oldest first.
    pub enemies: Vec<Handle<Node>>,
    /// The chest that the player stands at.
    pub open_chest: Option<(Handle<Node>, SharedInventory)>,
    pub waves: u32,
    /// Enemies of this wave that have yet to appear.
    pub waiting: u32,
}

impl Default for Field {
    fn default() -> Self {
        Self {
            tally: Tally::default(),
            random: Pcg32::seed_from_u64(0),
            player: Handle::NONE,
            enemies: Vec::new(),
            open_chest: None,
            waves: 0,
            waiting: 0,
        }
    }
}

impl Field {
    /// The field of the game that follows `last`.
    pub fn after(last: &Self, seed: u64) -> Self {
        let retries = last.tally.retries + u32::from(last.player.is_some());
        Self {
            tally: Tally { retries, ..Tally::default() },
            random: Pcg32::seed_from_u64(seed ^ (u64::from(retries) << 48)),
            ..Self::default()
        }
    }
}
