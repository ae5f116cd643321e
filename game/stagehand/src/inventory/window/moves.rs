//! What the window's gestures do to items.

use super::layout::Layout;
use crate::inventory::{
    Drag, Dropped, Inventories, ItemError, ItemKind, SharedInventory, SlotIndex, Trader,
};

/// A slot of one of the window's inventories.
#[derive(Debug, Clone)]
pub(super) struct Place {
    pub inventory: SharedInventory,
    pub slot: SlotIndex,
}

impl PartialEq for Place {
    fn eq(&self, other: &Self) -> bool {
        self.slot == other.slot && self.inventory.is(&other.inventory)
    }
}

impl Place {
    pub fn item(&self) -> Option<ItemKind> {
        Some(self.inventory.lock().get(self.slot)?.item().clone())
    }

    pub fn has_room_for(&self, item: &ItemKind) -> bool {
        self.inventory.lock().room_at(self.slot, item) > 0
    }

    /// Ends a drag from this slot on another.
    pub fn drop(&self, drag: &Drag, to: &Self) -> Dropped {
        let mut source = self.inventory.lock();
        if to.inventory.is(&self.inventory) {
            return source.drop_on(drag, to.slot);
        }
        source.drop_into(drag, &mut to.inventory.lock(), to.slot)
    }

    /// Moves up to `count` from this slot to another, with no swap. Returns how many moved.
    pub fn pour(&self, count: u32, to: &Self) -> u32 {
        let Some(item) = self.item().filter(|item| to.has_room_for(item)) else { return 0 };
        match self.drop(&Drag { from: self.slot, item, count }, to) {
            Dropped::Moved(moved) => moved,
            Dropped::Swapped | Dropped::SnappedBack => 0,
        }
    }

    /// Gives each of `places` an equal share of `count`. The remainder stays.
    pub fn spread(&self, count: u32, places: &[Self]) {
        let share = count.checked_div(places.len() as u32).unwrap_or(0).max(1);
        for place in places.iter().take(count as usize) {
            self.pour(share, place);
        }
    }
}

impl Layout {
    pub fn player(&self) -> Option<&SharedInventory> {
        Some(&self.grids.first()?.inventory)
    }

    /// Each inventory of the window once, with its revision.
    pub fn revisions(&self) -> Vec<(SharedInventory, u64)> {
        let inventories = self.grids.iter().skip(1).map(|grid| &grid.inventory);
        inventories.map(|inventory| (inventory.clone(), inventory.lock().revision())).collect()
    }

    /// The first of the window's shops that buys `item`.
    pub fn buyer_of(&self, item: &ItemKind) -> Option<&Trader> {
        let mut traders = self.lists.iter().filter_map(|list| list.trader.as_ref());
        traders.find(|trader| trader.offer(item).is_some_and(|offer| !offer.pays.is_empty()))
    }

    /// Whether `item` can be equipped in this window.
    pub fn can_wear(&self, item: &ItemKind, inventories: &Inventories) -> bool {
        self.shows_equipment(inventories) && inventories.is_wearable(item)
    }

    pub fn is_player(&self, inventory: &SharedInventory) -> bool {
        self.player().is_some_and(|player| player.is(inventory))
    }

    /// A click: from any panel to the player, and from the player to the chest or the other section.
    pub fn send(&self, from: &Place) {
        let other =
            if self.is_player(&from.inventory) { self.chest.as_ref() } else { self.player() };
        let mut source = from.inventory.lock();
        match other {
            Some(other) => source.send_to(from.slot, &mut other.lock()),
            None => source.send_across(from.slot),
        };
    }

    /// A click with Shift: sells the stack in a shop, equips it if no chest is open, or else sends it.
    pub fn send_smartly(&self, from: &Place, inventories: &Inventories) -> Result<(), ItemError> {
        if let Some(item) = from.item().filter(|_| self.is_player(&from.inventory)) {
            if let Some(trader) = self.buyer_of(&item) {
                return trader.sell(from.slot, u32::MAX, &from.inventory);
            }
            if self.chest.is_none() && self.can_wear(&item, inventories) {
                from.inventory.lock().equip(from.slot, &mut inventories.equipment().lock());
                return Ok(());
            }
        }
        self.send(from);
        Ok(())
    }

    /// A double click: fills a slot from the window's other stacks of `item`. What has moved since
    /// `before`, as the first click made it, comes back first.
    pub fn gather(&self, into: &Place, item: &ItemKind, before: &[(SharedInventory, u64)]) {
        let mut sources = before.to_vec();
        sources.sort_by_key(|(inventory, revision)| {
            (inventory.lock().revision() == *revision, inventory.is(&into.inventory))
        });
        for (inventory, revision) in sources {
            let slots = inventory.lock().gathering_order(item, revision);
            for slot in slots {
                let is_worn = inventory.lock().slot_name(slot).is_some();
                if !into.has_room_for(item) {
                    return;
                }
                if !is_worn {
                    Place { inventory: inventory.clone(), slot }.pour(u32::MAX, into);
                }
            }
        }
    }

    fn shows_equipment(&self, inventories: &Inventories) -> bool {
        let equipment = inventories.equipment_if_any();
        equipment
            .is_some_and(|equipment| self.grids.iter().any(|grid| grid.inventory.is(&equipment)))
    }
}
