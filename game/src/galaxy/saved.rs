//! What a save keeps of the galaxy's bodies and of the player among them.

use super::drops::SavedDrop;
use cubeworld::{
    space::{Body, Galaxy, Traveller},
    SavedEdits, Walker,
};
use fyrox_stagehand::save::Section;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// A body's key in a save: `Forest 128` for the starting planet, `Moon 54 at 0.1.1` for the others.
/// Edits only fit the terrain that they were made in, so a designer who tries another kind or size
/// starts afresh, and finds the first body as it was left.
pub(super) fn key(Body { kind, size, address, .. }: &Body) -> String {
    match address {
        [0, 1, 0] => format!("{kind} {size}"),
        [system, planet, moon] => format!("{kind} {size} at {system}.{planet}.{moon}"),
    }
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct SavedPlanet {
    pub edits: SavedEdits,
    /// Where a save with no [`SavedTraveller`] has its player.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub player: Option<Walker>,
    /// Those that have yet to become pickups, which are saved with the level.
    pub drops: Vec<SavedDrop>,
}

/// The bodies that the player has changed, by [`key`].
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct SavedPlanets(pub(super) BTreeMap<String, SavedPlanet>);

impl SavedPlanets {
    pub(super) fn of(&self, body: &Body) -> Option<&SavedPlanet> {
        self.0.get(&key(body))
    }
}

impl Section for SavedPlanets {
    const NAME: &'static str = "planets";
    const VERSION: u32 = 1;
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SavedTraveller {
    /// The [`key`] of the reference body; `None` between bodies.
    body: Option<String>,
    state: Option<Traveller>,
}

impl SavedTraveller {
    pub(super) fn new(traveller: &Traveller, galaxy: &Galaxy) -> Self {
        Self { body: galaxy.body(traveller.reference()).map(key), state: Some(traveller.clone()) }
    }

    /// `None` if the galaxy's settings have changed so that the place is gone.
    pub(super) fn within(self, galaxy: &Galaxy) -> Option<Traveller> {
        let exists = |at| galaxy.contains(at) && galaxy.body(at).map(key) == self.body;
        self.state.filter(|traveller| exists(traveller.reference()))
    }
}

impl Section for SavedTraveller {
    const NAME: &'static str = "traveller";
    const VERSION: u32 = 1;
}

/// What the player has done in the galaxy.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Journal {
    /// The ids of the objectives that are done.
    pub(super) done: BTreeSet<String>,
    /// The [`key`] of each body whose chest has been found, and so filled.
    pub(super) ruins: BTreeSet<String>,
    pub(super) has_ended: bool,
}

impl Section for Journal {
    const NAME: &'static str = "journal";
    const VERSION: u32 = 1;
}
