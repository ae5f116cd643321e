//! The game's own sections of a save.

use crate::{
    galaxy::{Journal, SavedPlanets, SavedTraveller},
    settings::SAVE_SLOTS,
};
use fyrox_stagehand::save::{SaveLayout, Section};
use serde::{Deserialize, Serialize};

/// What the player has achieved.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Player {
    pub best_wave: u32,
    pub wins: u32,
    pub best_score: u32,
    /// The best score as the latest game began.
    pub score_to_beat: u32,
    /// Seconds that the quickest win took.
    pub best_time: Option<u32>,
    /// Whether a game of Arena was left before its end.
    pub is_in_arena: bool,
}

impl Section for Player {
    const NAME: &'static str = "player";
    const VERSION: u32 = 1;
}

/// The galaxy of a save.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Galaxy {
    pub seed: u64,
    /// Seconds that have been played in it.
    pub time: f64,
}

impl Section for Galaxy {
    const NAME: &'static str = "galaxy";
    const VERSION: u32 = 1;
}

/// New saves take their galaxy's seed from `seed`, or from chance if there is none.
pub(crate) fn layout(seed: Option<u64>) -> SaveLayout {
    let galaxy = move || Galaxy { seed: seed.unwrap_or_else(fyrox::rand::random), time: 0.0 };
    SaveLayout::new(SAVE_SLOTS)
        .section::<Player>()
        .section_with(galaxy)
        .section::<SavedPlanets>()
        .section::<SavedTraveller>()
        .section::<Journal>()
}
