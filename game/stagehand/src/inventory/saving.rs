//! The inventories' sections of a save.

use super::{
    store::{Owed, SharedStore, PLAYER},
    Inventories, InventorySave, ItemId, SavedInventory, StackData,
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

/// What a [`SavedInventory`] has no field for, by the inventory's name.
#[derive(Clone, Default, Serialize, Deserialize)]
struct AllDetails(BTreeMap<String, Details>);

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Details {
    /// The number of slots, if the game has changed it.
    #[serde(skip_serializing_if = "Option::is_none")]
    slots: Option<usize>,
    stacks: Vec<StackDetails>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct StackDetails {
    /// Its place in the inventory's list of stacks.
    index: usize,
    item: ItemId,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    slot_name: Option<String>,
    #[serde(default, skip_serializing_if = "StackData::is_empty")]
    data: StackData,
}

impl Details {
    fn of(saved: &InventorySave) -> Self {
        let with_details = saved
            .stacks
            .iter()
            .enumerate()
            .filter(|(_, stack)| !stack.data.is_empty() || stack.slot_name.is_some());
        let stacks = with_details.map(|(index, stack)| StackDetails {
            index,
            item: stack.item.clone(),
            slot_name: stack.slot_name.clone(),
            data: stack.data.clone(),
        });
        Self { slots: saved.slots, stacks: stacks.collect() }
    }

    fn added_to(self, contents: SavedInventory) -> InventorySave {
        let mut saved = InventorySave::from(contents);
        saved.slots = self.slots;
        for StackDetails { index, item, slot_name, data } in self.stacks {
            if let Some(stack) = saved.stacks.get_mut(index).filter(|stack| stack.item == item) {
                stack.slot_name = slot_name;
                stack.data = data;
            }
        }
        saved
    }
}

impl Section for AllDetails {
    const NAME: &'static str = "inventory-details";
    const VERSION: u32 = 1;
}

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
        let layout = layout.section::<PlayerInventory>().section::<Containers>();
        layout.section::<AllDetails>().section::<OwedContents>()
    }

    fn store(&self, saves: &mut Saves) -> Result<(), SaveError> {
        let (saved, mut owed) = self.borrow_mut().snapshot();
        let mut contents = BTreeMap::new();
        let mut details = BTreeMap::new();
        for (name, saved) in saved {
            details.insert(name.clone(), Details::of(&saved));
            contents.insert(name, saved.contents());
        }
        details.retain(|_, details| *details != Details::default());
        let player = contents.remove(PLAYER);
        if player.is_none() {
            owed.insert(PLAYER.to_owned(), Owed::All);
        }
        let player = match self.is_read_between_saves(saves) {
            true => saves.set(player.unwrap_or_default()),
            false => saves.set(PlayerInventory(player)),
        };
        let containers = saves.set(Containers(contents));
        let details = saves.set(AllDetails(details));
        saves.set(OwedContents(Some(owed))).and(player).and(containers).and(details)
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
        let AllDetails(mut details) = saves.get().cloned().unwrap_or_default();
        let whole = |(name, contents)| {
            let saved = details.remove(&name).unwrap_or_default().added_to(contents);
            (name, saved)
        };
        self.borrow_mut().load(contents.into_iter().map(whole).collect(), owed.unwrap_or_default());
    }

    fn is_read_between_saves(&self, saves: &Saves) -> bool {
        saves.get::<SavedInventory>().is_ok()
    }
}
