//! Using an item.

use super::{
    Dropped, Inventories, ItemError, ItemEvent, ItemKind, OnUse, SharedInventory, SlotIndex,
};

impl Inventories {
    /// Uses the item in `slot`, as its [`OnUse`] says. Using a piece of equipment puts it on, or takes
    /// it off.
    pub fn use_slot(&self, inventory: &SharedInventory, slot: SlotIndex) -> Result<(), ItemError> {
        let item = inventory.lock().get(slot).ok_or(ItemError::EmptySlot)?.item().clone();
        match self.on_use(&item) {
            OnUse::Equip => return self.put_on_or_take_off(&item, inventory, slot),
            OnUse::Announce => (),
            OnUse::Consume => {
                let mut inventory = inventory.lock();
                if inventory.permitted(&item, 1, Some(slot), None) == 0 {
                    return Err(ItemError::Refused(item.id().clone()));
                }
                inventory.take_from(slot, 1);
            }
        }
        self.announce(ItemEvent::Used { inventory: inventory.clone(), slot, item });
        Ok(())
    }

    /// Uses the item in the player's held slot.
    pub fn use_held(&self) -> Result<(), ItemError> {
        let player = self.player();
        let held = player.lock().held_slot().ok_or(ItemError::EmptySlot)?;
        self.use_slot(&player, held)
    }

    pub(super) fn on_use(&self, item: &ItemKind) -> OnUse {
        self.describe(item.id().as_str(), |file| file.on_use).unwrap_or_default()
    }

    /// Whether a slot of the player's equipment accepts `item`.
    pub(super) fn is_wearable(&self, item: &ItemKind) -> bool {
        self.equipment_if_any().is_some_and(|it| it.lock().place_to_wear(item).is_some())
    }

    fn put_on_or_take_off(
        &self,
        item: &ItemKind,
        inventory: &SharedInventory,
        slot: SlotIndex,
    ) -> Result<(), ItemError> {
        let Some(equipment) = self.equipment_if_any().filter(|_| self.is_wearable(item)) else {
            return Err(ItemError::NoUse(item.id().clone()));
        };
        let has_moved = if inventory.is(&equipment) {
            equipment.lock().send_to(slot, &mut self.player().lock()) == 0
        } else {
            inventory.lock().equip(slot, &mut equipment.lock()) != Dropped::SnappedBack
        };
        if !has_moved {
            return Err(ItemError::Refused(item.id().clone()));
        }
        Ok(())
    }
}
