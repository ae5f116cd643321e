//! An inventory in a save, and the items that a changed game has no place for.

use super::{Inventory, ItemId, ItemKind, Reach, SlotIndex, StackData, MAX_SLOTS};
use serde::{Deserialize, Serialize};

/// Everything that an inventory owns, for a save of the game's own making. It also reads what a
/// [`SavedInventory`] wrote.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct InventorySave {
    held: SlotIndex,
    /// The filled slots, then the kept items.
    pub(crate) stacks: Vec<StackSave>,
    /// The number of slots, if the game has changed it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) slots: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct StackSave {
    slot: Option<SlotIndex>,
    /// A named slot is found by this, as a designer may put the slots in another order.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub slot_name: Option<String>,
    pub item: ItemId,
    count: u64,
    #[serde(default, skip_serializing_if = "StackData::is_empty")]
    pub data: StackData,
}

/// An inventory's contents by item id, without the stacks' data. It is the save section `inventory`.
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

impl InventorySave {
    /// Which items are in which slots, without their data.
    pub fn contents(&self) -> SavedInventory {
        let plain = |StackSave { slot, item, count, .. }| SavedStack { slot, item, count };
        SavedInventory { held: self.held, stacks: self.stacks.iter().cloned().map(plain).collect() }
    }
}

impl From<SavedInventory> for InventorySave {
    fn from(saved: SavedInventory) -> Self {
        let with_no_data = |SavedStack { slot, item, count }| StackSave {
            slot,
            slot_name: None,
            item,
            count,
            data: StackData::default(),
        };
        let stacks = saved.stacks.into_iter().map(with_no_data).collect();
        Self { held: saved.held, stacks, slots: None }
    }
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
    pub fn save(&self) -> InventorySave {
        let filled = self.stacks().map(|(slot, stack)| StackSave {
            slot: Some(slot),
            slot_name: self.slot_name(slot).map(str::to_owned),
            item: stack.item.id().clone(),
            count: stack.count.into(),
            data: stack.data().clone(),
        });
        let kept = self.kept.iter().map(|((id, data), kept)| StackSave {
            slot: None,
            slot_name: None,
            item: id.clone(),
            count: kept.count,
            data: data.clone(),
        });
        InventorySave {
            held: self.held_slot().unwrap_or_default(),
            stacks: filled.chain(kept).collect(),
            slots: self.changed_size(),
        }
    }

    /// Replaces the contents with `saved`, and announces every slot. What its old slot no longer
    /// takes goes to other slots. What fits nowhere, or is unknown to `lookup`, is [kept](Self::kept).
    pub fn load(
        &mut self,
        saved: &InventorySave,
        mut lookup: impl FnMut(&ItemId) -> Option<ItemKind>,
    ) {
        self.kept.clear();
        for at in self.all() {
            self.replace(at, None);
            self.announce(at);
        }
        self.take_size(saved.slots);
        self.hold(SlotIndex(0));
        self.hold(saved.held);

        for StackSave { slot, slot_name, item: id, count, data } in &saved.stacks {
            let slot = slot_name.as_ref().map_or(*slot, |name| self.slot_named(name));
            let item = lookup(id).map(|item| item.with_data(data.clone()));
            let left = item.as_ref().map_or(*count, |item| self.put_back(slot, item, *count));
            self.keep(id.clone(), data.clone(), item, left);
        }
        self.return_kept();
    }

    /// Like [`Self::save`], without the stacks' data or a changed size.
    #[deprecated(note = "it leaves out the stacks' data; use `save`")]
    pub fn snapshot(&self) -> SavedInventory {
        self.save().contents()
    }

    /// Like [`Self::load`], for contents that have no data.
    pub fn restore(
        &mut self,
        saved: &SavedInventory,
        lookup: impl FnMut(&ItemId) -> Option<ItemKind>,
    ) {
        self.load(&saved.clone().into(), lookup);
    }

    /// Takes on a size that the game had set, or else the first one.
    fn take_size(&mut self, changed_size: Option<usize>) {
        let least = self.hotbar().len().max(1);
        self.set_size(changed_size.unwrap_or(self.first_size).clamp(least, MAX_SLOTS));
    }

    /// Puts items in their old slot, however heavy they are. Returns how many that did not take.
    fn put_back(&mut self, slot: Option<SlotIndex>, item: &ItemKind, count: u64) -> u64 {
        let Some(slot) = slot else { return count };
        let fitting = count.min(self.room_at(slot, item).into());
        self.put(slot, item, fitting as u32);
        count - fitting
    }

    pub(super) fn keep(&mut self, id: ItemId, data: StackData, item: Option<ItemKind>, count: u64) {
        if count > 0 {
            let kept = self.kept.entry((id, data)).or_default();
            kept.item = item;
            kept.count = kept.count.saturating_add(count);
        }
    }

    /// Takes on all that `old` owns, and what the game has set on it, so as to replace it. Its
    /// watchers hear of every slot.
    pub(crate) fn succeed(&mut self, old: &Self) {
        self.take_size(old.changed_size());
        self.limits.weight = old.limits.weight.or(self.limits.weight);
        self.limits.rule.0 = old.limits.rule.0.clone();
        for (slot, stack) in old.stacks() {
            let left = self.put_back(Some(slot), &stack.item, stack.count.into());
            self.keep(
                stack.item.id().clone(),
                stack.data().clone(),
                Some(stack.item.clone()),
                left,
            );
        }
        for ((id, data), kept) in &old.kept {
            self.keep(id.clone(), data.clone(), kept.item.clone(), kept.count);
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
        for ((id, data), kept) in self.kept.iter_mut().filter(|(_, kept)| kept.item.is_none()) {
            kept.item = lookup(id).map(|item| item.with_data(data.clone()));
        }
    }

    /// The items that a load or a resize found no slot for. They are saved again, but cannot be used.
    /// An id comes once for each different data.
    pub fn kept(&self) -> impl Iterator<Item = (&ItemId, u64)> {
        self.kept.iter().map(|((id, _), kept)| (id, kept.count))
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
