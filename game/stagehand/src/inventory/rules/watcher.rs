//! Following an inventory's changes.

use super::{Inventory, SlotIndex};

/// One reader's place in the changes of one inventory. Any number can follow the same inventory,
/// which neither knows of them nor queues anything for them.
#[derive(Clone, Debug, Default)]
pub struct Watcher {
    seen: u64,
}

impl Watcher {
    /// Each slot that changed since the last call, once; on the first call, every slot. Becoming or
    /// ceasing to be the held slot is a change.
    pub fn changes<'a>(
        &mut self,
        inventory: &'a Inventory,
    ) -> impl Iterator<Item = SlotIndex> + 'a {
        let seen = std::mem::replace(&mut self.seen, inventory.revision);
        let slots = if seen == inventory.revision { &[] } else { inventory.slots.as_slice() };
        let changed = slots.iter().enumerate().filter(move |(_, slot)| slot.revision > seen);
        changed.map(|(at, _)| SlotIndex(at))
    }
}
