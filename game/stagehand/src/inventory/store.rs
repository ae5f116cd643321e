//! The inventories of the game being played, whichever of the save, the bag and a script comes first.

use super::{catalog::Catalog, Bag, BagResource, Inventory, InventorySave, SharedInventory};
use crate::{log_once::LogOnce, prefab::file_name, shared::Shared};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The name of the player's inventory among the others.
pub(super) const PLAYER: &str = "";

/// The name of the player's equipment.
pub(super) const EQUIPMENT: &str = "(equipment)";

pub(super) type SharedStore = Shared<Store>;

/// The starting contents that an inventory has yet to get, because its bag or an item was not there.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Owed {
    All,
    /// These rows of the bag's contents, counted from 0.
    Rows(Vec<usize>),
}

#[derive(Default)]
pub(super) struct Store {
    pub catalog: Catalog,
    open: BTreeMap<String, OpenInventory>,
    /// What the save holds, for inventories that have not been opened too.
    saved: BTreeMap<String, InventorySave>,
    owed: BTreeMap<String, Owed>,
    log: LogOnce,
}

struct OpenInventory {
    inventory: SharedInventory,
    bag: Option<BagResource>,
    /// Until it has its bag's shape, it has the default one.
    is_shaped: bool,
    /// What the bag is called, once a mistake in it has needed that.
    bag_name: Option<String>,
}

impl Store {
    /// The first bag that is given for a name shapes that inventory.
    pub fn open(&mut self, name: &str, bag: &Option<BagResource>) -> SharedInventory {
        if let Some(open) = self.open.get_mut(name) {
            let inventory = open.inventory.clone();
            if open.bag.is_none() && bag.is_some() {
                open.bag = bag.clone();
                self.apply_bag(name);
            }
            return inventory;
        }
        let inventory = SharedInventory::new(name, Inventory::standard());
        let open = OpenInventory {
            inventory: inventory.clone(),
            bag: bag.clone(),
            is_shaped: false,
            bag_name: None,
        };
        self.open.insert(name.to_owned(), open);
        // The shape comes first, so that the saved stacks find their slots, and the contents last.
        let owed = self.owed.remove(name);
        self.apply_bag(name);
        self.owed.extend(owed.map(|owed| (name.to_owned(), owed)));
        self.refill(name);
        inventory
    }

    /// The bag of an inventory that has been opened with one.
    pub fn bag_of(&self, name: &str) -> Option<BagResource> {
        self.open.get(name)?.bag.clone()
    }

    pub fn inventories(&self) -> impl Iterator<Item = &SharedInventory> {
        self.open.values().map(|open| &open.inventory)
    }

    /// Gives an open inventory its saved contents, or else those of a new game.
    fn refill(&mut self, name: &str) {
        let Some(open) = self.open.get(name) else { return };
        if !self.saved.contains_key(name) {
            self.owed.insert(name.to_owned(), Owed::All);
        }
        let saved = self.saved.get(name).cloned().unwrap_or_default();
        let kind_of = |id: &super::ItemId| self.catalog.kind(id.as_str());
        open.inventory.lock().load(&saved, kind_of);
        self.apply_bag(name);
    }

    /// Gives an inventory the shape and the starting contents that it lacks, as far as they have loaded.
    fn apply_bag(&mut self, name: &str) {
        let Some(open) = self.open.get_mut(name) else { return };
        let owed = self.owed.get(name);
        let Some(file) = open.bag.clone().filter(|_| !open.is_shaped || owed.is_some()) else {
            return;
        };
        // A file that does not load has been named by whoever tried.
        let Some(bag) = file.state().data_ref().cloned() else { return };
        let shared = open.inventory.clone();
        // If the caller holds it, the next update does this.
        let Some(mut inventory) = shared.try_lock() else { return };
        let mut mistakes = Vec::new();
        let rows = match owed {
            Some(Owed::All) => (0..bag.contents.len()).collect(),
            Some(Owed::Rows(rows)) => rows.clone(),
            None => Vec::new(),
        };
        let left = if open.is_shaped {
            Some(bag.fill(&mut inventory, &rows, &mut mistakes))
        } else {
            let is_new = owed == Some(&Owed::All);
            reshape(&mut inventory, &bag, &rows, is_new, &mut mistakes)
        };
        open.is_shaped |= left.is_some();
        match left {
            Some(left) if left.is_empty() => _ = self.owed.remove(name),
            Some(left) => _ = self.owed.insert(name.to_owned(), Owed::Rows(left)),
            None => (),
        }
        for mistake in mistakes {
            let file = open.bag_name.get_or_insert_with(|| match &self.catalog.resources {
                Some(resources) if !file.kind().is_embedded() => file_name(&file, resources),
                _ => "A bag".to_owned(),
            });
            self.log.error(format!("{file}: {mistake}"));
        }
    }

    /// Call in each update. It takes up the files that have arrived, and uses room that has appeared.
    pub fn update(&mut self) {
        let has_new_items = self.catalog.refresh();
        let mut waiting = Vec::new();
        for (name, open) in &self.open {
            let mut inventory = open.inventory.lock();
            if has_new_items {
                inventory.identify_kept(|id| self.catalog.kind(id.as_str()));
            }
            inventory.return_kept();
            if open.bag.is_some() && (!open.is_shaped || self.owed.contains_key(name)) {
                waiting.push(name.clone());
            }
        }
        for name in waiting {
            self.apply_bag(&name);
        }
    }

    /// What to save: the contents of every inventory that has ever been opened, and what is owed.
    pub fn snapshot(&self) -> (BTreeMap<String, InventorySave>, BTreeMap<String, Owed>) {
        let mut contents = self.saved.clone();
        for (name, open) in &self.open {
            contents.insert(name.clone(), open.inventory.lock().save());
        }
        (contents, self.owed.clone())
    }

    /// Takes up another game. An inventory that it has no contents for is a new one.
    pub fn load(&mut self, saved: BTreeMap<String, InventorySave>, owed: BTreeMap<String, Owed>) {
        self.saved = saved;
        self.owed = owed;
        let names: Vec<String> = self.open.keys().cloned().collect();
        for name in names {
            self.refill(&name);
        }
    }
}

/// Gives `inventory` the shape of `bag` and these rows of its contents, and keeps what it holds.
/// Returns the rows that are still owed, unless the bag has no valid shape.
fn reshape(
    inventory: &mut Inventory,
    bag: &Bag,
    rows: &[usize],
    is_new: bool,
    mistakes: &mut Vec<String>,
) -> Option<Vec<usize>> {
    let mut shaped = match bag.empty() {
        Ok(shaped) => shaped,
        Err(error) => {
            mistakes.push(format!("field slots or hotbar_width: {error}"));
            return None;
        }
    };
    // Starting contents come before what a script has added, but after what was saved.
    let left = if is_new {
        let left = bag.fill(&mut shaped, rows, mistakes);
        shaped.succeed(inventory);
        left
    } else {
        shaped.succeed(inventory);
        bag.fill(&mut shaped, rows, mistakes)
    };
    *inventory = shaped;
    Some(left)
}
