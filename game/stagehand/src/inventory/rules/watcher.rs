//! Following an inventory's changes.

use super::{Inventory, SlotIndex, Stack};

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

/// What one slot held before a change, and after it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SlotChange {
    /// The slot.
    pub slot: SlotIndex,
    /// Its name, if it has one.
    pub name: Option<String>,
    /// What it held.
    pub before: Option<Stack>,
    /// What it holds now.
    pub after: Option<Stack>,
}

/// Like a [`Watcher`], but it remembers what each slot held.
#[derive(Clone, Debug, Default)]
pub struct StackWatcher {
    watcher: Watcher,
    seen: Vec<Option<Stack>>,
}

impl StackWatcher {
    /// Each slot whose stack is not what it was at the last call. Before the first, all were empty.
    pub fn changes(&mut self, inventory: &Inventory) -> Vec<SlotChange> {
        let size = inventory.all().len();
        let gone = (size..self.seen.len()).map(SlotIndex);
        self.seen.resize(size.max(self.seen.len()), None);
        let mut changes = Vec::new();
        for slot in self.watcher.changes(inventory).chain(gone) {
            let after = inventory.get(slot).cloned();
            let before = std::mem::replace(&mut self.seen[slot.0], after.clone());
            if before != after {
                let name = inventory.slot_name(slot).map(str::to_owned);
                changes.push(SlotChange { slot, name, before, after });
            }
        }
        self.seen.truncate(size);
        changes
    }
}
