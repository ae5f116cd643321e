//! The inventories' sections of a save.

use super::{
    store::{Owed, SharedStore, PLAYER},
    Inventories, SavedInventory,
};
use crate::save::{SaveError, SaveLayout, SaveParticipant, SaveService, Saves, Section};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The player's inventory. It is absent until the game has opened one.
#[derive(Clone, Default, Serialize, Deserialize)]
struct PlayerInventory(Option<SavedInventory>);

/// The other inventories, by name.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Containers(BTreeMap<String, SavedInventory>);

/// The starting contents that inventories have yet to get. A save that lacks the section has `None`.
#[derive(Clone, Default, Serialize, Deserialize)]
struct OwedContents(Option<BTreeMap<String, Owed>>);

/// A game that wants to read the player's section adds this type to its layout.
impl Section for SavedInventory {
    const NAME: &'static str = "inventory";
    const VERSION: u32 = 1;
}

impl Section for PlayerInventory {
    const NAME: &'static str = SavedInventory::NAME;
    const VERSION: u32 = SavedInventory::VERSION;
}

impl Section for Containers {
    const NAME: &'static str = "containers";
    const VERSION: u32 = 1;
}

impl Section for OwedContents {
    const NAME: &'static str = "owed-contents";
    const VERSION: u32 = 1;
}

impl SaveService {
    /// Keeps these inventories in the save too. [`Stagehand`](crate::Stagehand) does this for its own.
    pub fn include_inventories(&self, inventories: &Inventories) {
        self.set_inventories(inventories.store());
    }
}

impl SaveParticipant for SharedStore {
    fn add_sections(&self, layout: SaveLayout) -> SaveLayout {
        let layout = layout.accepting_null::<SavedInventory>();
        layout.section::<PlayerInventory>().section::<Containers>().section::<OwedContents>()
    }

    fn store(&self, saves: &mut Saves) -> Result<(), SaveError> {
        let (mut contents, mut owed) = self.borrow_mut().snapshot();
        let player = contents.remove(PLAYER);
        if player.is_none() {
            owed.insert(PLAYER.to_owned(), Owed::All);
        }
        let player = match self.is_read_between_saves(saves) {
            true => saves.set(player.unwrap_or_default()),
            false => saves.set(PlayerInventory(player)),
        };
        let containers = saves.set(Containers(contents));
        saves.set(OwedContents(Some(owed))).and(player).and(containers)
    }

    fn restore(&self, saves: &Saves) {
        let Containers(mut contents) = saves.get().cloned().unwrap_or_default();
        let OwedContents(owed) = saves.get().cloned().unwrap_or_default();
        let player = match saves.get::<SavedInventory>() {
            // It is the section's default, which no game has written.
            Ok(player) if owed.is_none() && *player == SavedInventory::default() => None,
            Ok(player) => Some(player.clone()),
            Err(_) => saves.get::<PlayerInventory>().cloned().unwrap_or_default().0,
        };
        if let Some(player) = player {
            contents.insert(PLAYER.to_owned(), player);
        }
        self.borrow_mut().load(contents, owed.unwrap_or_default());
    }

    fn is_read_between_saves(&self, saves: &Saves) -> bool {
        saves.get::<SavedInventory>().is_ok()
    }
}
