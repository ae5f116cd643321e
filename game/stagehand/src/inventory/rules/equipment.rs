//! Slots with names, such as `weapon`.

use super::{Dropped, Inventory, ItemKind, SlotIndex, Stack};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub(super) struct SlotName {
    name: Arc<str>,
    /// The most that the slot holds of any item.
    pub limit: u32,
}

impl Inventory {
    /// Names the first slot that has no name yet, and limits how many it holds.
    pub(crate) fn name_next_slot(&mut self, name: &str, limit: u32) {
        self.names.push(SlotName { name: name.into(), limit });
    }

    /// The name of a slot, if its bag gives it one.
    pub fn slot_name(&self, slot: SlotIndex) -> Option<&str> {
        Some(&self.names.get(slot.0)?.name)
    }

    /// The slot with this name.
    pub fn slot_named(&self, name: &str) -> Option<SlotIndex> {
        self.names.iter().position(|slot| &*slot.name == name).map(SlotIndex)
    }

    /// What the slot with this name holds.
    pub fn equipped(&self, name: &str) -> Option<&Stack> {
        self.get(self.slot_named(name)?)
    }

    /// The named slot that `item` would go to: the first with room for it, or else the first that
    /// accepts it.
    pub(crate) fn place_to_wear(&self, item: &ItemKind) -> Option<SlotIndex> {
        let mut named = (0..self.names.len()).map(SlotIndex);
        let with_room = named.clone().find(|&slot| self.room_at(slot, item) > 0);
        with_room.or_else(|| named.find(|&slot| self.accepts(slot, item)))
    }

    /// Moves the stack in `slot` to a named slot of `equipment` that accepts it. What was there comes
    /// back to this inventory; if that has no room, nothing changes.
    pub fn equip(&mut self, slot: SlotIndex, equipment: &mut Self) -> Dropped {
        let Some(drag) = self.drag(slot) else { return Dropped::SnappedBack };
        let Some(place) = equipment.place_to_wear(&drag.item) else { return Dropped::SnappedBack };
        let dropped = self.drop_into(&drag, equipment, place);
        let wears_another = equipment.get(place).is_some_and(|it| !it.item.stacks_with(&drag.item));
        if dropped != Dropped::SnappedBack || !wears_another {
            return dropped;
        }
        // One ring of three cannot swap with the one that is worn, which needs a slot of its own.
        let exchange = self.transaction_with(equipment, |this, equipment| {
            let is_taken_off = equipment.send_to(place, this) == 0;
            if is_taken_off && this.drop_into(&drag, equipment, place) != Dropped::SnappedBack {
                return Ok(());
            }
            Err(())
        });
        exchange.map_or(Dropped::SnappedBack, |()| Dropped::Swapped)
    }
}
