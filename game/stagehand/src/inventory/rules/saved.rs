//! An inventory in a save, and the items that a changed game has no place for.

use super::{Inventory, ItemId, ItemKind, Reach, SlotIndex};
use serde::{Deserialize, Serialize};

/// An inventory's contents by item id. It is the save section `inventory`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedInventory {
    /// The held slot.
    pub held: SlotIndex,
    /// The filled slots, then the kept items.
    pub stacks: Vec<SavedStack>,
}

/// Some of one item, in a save.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedStack {
    /// Where it was, or `None` for a kept item.
    pub slot: Option<SlotIndex>,
    /// Which item it is.
    pub item: ItemId,
    /// How many there are.
    pub count: u64,
}

/// Items that belong to the inventory but are in no slot.
#[derive(Clone, Debug, Default)]
pub(super) struct Kept {
    /// `None` while the game has no such item.
    item: Option<ItemKind>,
    count: u64,
}

impl Inventory {
    /// Everything that the inventory owns, kept items included.
    pub fn snapshot(&self) -> SavedInventory {
        let filled = self.stacks().map(|(slot, stack)| SavedStack {
            slot: Some(slot),
            item: stack.item.id().clone(),
            count: stack.count.into(),
        });
        let kept =
            self.kept().map(|(id, count)| SavedStack { slot: None, item: id.clone(), count });
        SavedInventory {
            held: self.held_slot().unwrap_or_default(),
            stacks: filled.chain(kept).collect(),
        }
    }

    /// Replaces the contents with `saved`, and announces every slot. What its old slot no longer
    /// takes goes to other slots. What fits nowhere, or is unknown to `lookup`, is [kept](Self::kept).
    pub fn restore(
        &mut self,
        saved: &SavedInventory,
        mut lookup: impl FnMut(&ItemId) -> Option<ItemKind>,
    ) {
        self.kept.clear();
        for at in self.all() {
            self.slots[at].stack = None;
            self.announce(at);
        }
        self.hold(SlotIndex(0));
        self.hold(saved.held);

        for stack in &saved.stacks {
            self.put_back(stack.slot, &stack.item, lookup(&stack.item), stack.count);
        }
        self.return_kept();
    }

    /// Puts items in their old slot, and keeps what that does not take.
    fn put_back(
        &mut self,
        slot: Option<SlotIndex>,
        id: &ItemId,
        item: Option<ItemKind>,
        count: u64,
    ) {
        let mut left = count;
        if let (Some(slot), Some(item)) = (slot, &item) {
            left -= u64::from(self.fill(slot, item, left));
        }
        if left > 0 {
            let kept = self.kept.entry(id.clone()).or_default();
            kept.item = item;
            kept.count = kept.count.saturating_add(left);
        }
    }

    /// Takes on all that `old` owns, so as to replace it. Its watchers hear of every slot.
    pub(crate) fn succeed(&mut self, old: &Self) {
        for (slot, stack) in old.stacks() {
            self.put_back(
                Some(slot),
                stack.item.id(),
                Some(stack.item.clone()),
                stack.count.into(),
            );
        }
        for (id, kept) in &old.kept {
            self.put_back(None, id, kept.item.clone(), kept.count);
        }
        self.return_kept();
        self.hold(old.held_slot().unwrap_or_default());
        self.revision = self.revision.max(old.revision);
        for at in self.all() {
            self.announce(at);
        }
    }

    /// Looks again for the kept items that the game did not know.
    pub(crate) fn identify_kept(&mut self, mut lookup: impl FnMut(&ItemId) -> Option<ItemKind>) {
        for (id, kept) in self.kept.iter_mut().filter(|(_, kept)| kept.item.is_none()) {
            kept.item = lookup(id);
        }
    }

    /// The items that a restore found no slot for. They are saved again, but cannot be used.
    pub fn kept(&self) -> impl Iterator<Item = (&ItemId, u64)> {
        self.kept.iter().map(|(id, kept)| (id, kept.count))
    }

    /// Moves kept items that the game knows into whatever room there is now.
    pub fn return_kept(&mut self) {
        let mut all = std::mem::take(&mut self.kept);
        all.retain(|_, kept| {
            if let Some(item) = &kept.item {
                kept.count = self.add_within(item, kept.count, &Reach::default());
            }
            kept.count > 0
        });
        self.kept = all;
    }
}
