//! What the scripts of one game of Arena share.

use crate::prelude::*;
use fyrox::rand::SeedableRng;
use fyrox_stagehand::inventory::SharedInventory;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Outcome {
    Won,
    Lost,
}

/// The `arena` of the report.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Tally {
    /// Games of this run that came before this one.
    pub retries: u32,
    pub outcome: Option<Outcome>,
    pub wave: u32,
    pub kills: u32,
    pub hits: u32,
    pub hit_stops: u32,
    /// The most swings in a row that hit.
    pub longest_combo: u32,
    pub afterimages: u32,
    pub parries: u32,
    pub health: f32,
    pub enemy_states: BTreeMap<String, u32>,
    /// Whole seconds of game time.
    pub seconds: u32,
    pub score: u32,
    /// The ids of the items that were chosen as upgrades, and of those on offer now.
    pub upgrades: Vec<String>,
    pub offer: Vec<String>,
    /// Whether the next wave waits for the player.
    pub is_on_break: bool,
    /// The share by which the endless waves have made enemies tougher.
    pub toughness: f32,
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
    pub has_endless_waves: bool,
    /// Whether the break has come out of the fight, and not out of a save.
    pub is_break_new: bool,
    /// Whether the wave has only just begun.
    pub is_wave_new: bool,
    /// Enemies of this wave that have yet to appear.
    pub waiting: u32,
    /// Real seconds since the win or the death.
    pub since_outcome: f32,
    /// The node whose Waves script has the field's [`Standing`].
    pub keeper: Handle<Node>,
}

/// What a save keeps of the field. The scripts find the rest again as they start.
#[derive(Reflect, Debug, Clone, Default)]
#[reflect(hide_all)]
pub(super) struct Standing(Option<(Tally, Pcg32, f32)>);

impl Standing {
    pub fn note(&mut self, field: &Field) {
        let is_current = self.0.as_ref().is_some_and(|(tally, random, since_outcome)| {
            (tally, random, *since_outcome) == (&field.tally, &field.random, field.since_outcome)
        });
        if !is_current {
            self.0 = Some((field.tally.clone(), field.random.clone(), field.since_outcome));
        }
    }

    pub fn restore(&self, field: &mut Field) {
        if let Some(standing) = self.0.clone() {
            (field.tally, field.random, field.since_outcome) = standing;
        }
    }
}

/// As JSON, because the engine cannot visit a stream of random numbers.
impl Visit for Standing {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let mut text = serde_json::to_string(&self.0).map_err(|error| error.to_string())?;
        text.visit(name, visitor)?;
        self.0 = serde_json::from_str(&text).map_err(|error| error.to_string())?;
        Ok(())
    }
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
            has_endless_waves: false,
            is_break_new: false,
            is_wave_new: false,
            waiting: 0,
            since_outcome: 0.0,
            keeper: Handle::NONE,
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
