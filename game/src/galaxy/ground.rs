//! What the scripts of one visit to a planet share, and what a save keeps of it.

use super::drops::{Drops, SavedDrop};
use cubeworld::{SavedEdits, Walker, World};
use fyrox_stagehand::save::Section;
use serde::{Deserialize, Serialize};
use serde_json::{json, Value};
use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, PoisonError, Weak},
};

/// A planet with the player on it. The planet's script owns it, so it ends with the level.
#[derive(Debug)]
pub(super) struct Ground {
    /// The planet kind's name.
    pub kind: String,
    pub world: World,
    pub walker: Walker,
    pub drops: Drops,
    /// Whether there are edits that the save has not been given.
    pub edited: bool,
}

/// The game's view of the planet that is being played.
#[derive(Debug, Clone, Default)]
pub(crate) struct Expedition {
    ground: Weak<Mutex<Ground>>,
    pub(super) blocks_broken: u32,
    pub(super) blocks_placed: u32,
}

impl Expedition {
    pub(super) fn on(ground: &Arc<Mutex<Ground>>) -> Self {
        Self { ground: Arc::downgrade(ground), ..Self::default() }
    }

    pub fn is_under_way(&self) -> bool {
        self.ground.strong_count() > 0
    }

    pub(super) fn with<R>(&self, act: impl FnOnce(&mut Ground) -> R) -> Option<R> {
        let ground = self.ground.upgrade()?;
        let mut ground = ground.lock().unwrap_or_else(PoisonError::into_inner);
        Some(act(&mut ground))
    }

    /// The report's `galaxy`.
    pub fn report(&self) -> Value {
        let seen = self.with(|Ground { kind, walker, .. }| {
            let player = json!({
                "position": walker.position(),
                "zone": walker.zone(),
                "grounded": walker.grounded(),
                "flying": false,
            });
            let body = json!({"name": "Home", "kind": kind, "system": 0, "parent": null, "position": [0.0, 0.0, 0.0]});
            (player, body)
        });
        let (player, body) = seen.unzip();
        json!({
            "reference": body.as_ref().map(|body| &body["name"]),
            "blocks_broken": self.blocks_broken,
            "blocks_placed": self.blocks_placed,
            "player": player,
            "bodies": body.as_slice(),
        })
    }
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct SavedPlanet {
    pub edits: SavedEdits,
    pub player: Option<Walker>,
    pub drops: Vec<SavedDrop>,
}

/// By kind and size, such as `Forest 128`. Edits only fit the terrain that they were made in, so a
/// designer who tries another planet starts afresh, and finds the first one as it was left.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct SavedPlanets(pub(super) BTreeMap<String, SavedPlanet>);

impl Section for SavedPlanets {
    const NAME: &'static str = "planets";
    const VERSION: u32 = 1;
}
