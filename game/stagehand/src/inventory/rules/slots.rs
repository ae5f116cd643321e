//! The inventory's state, and the few steps that every operation is built from.

use super::equipment::SlotName;
use super::limits::{Limits, Weight};
use super::saved::Kept;
use super::{InventoryError, ItemId, ItemKind, Stack, StackData, TagFilter};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ops::Range;

/// The most slots that one inventory has.
pub const MAX_SLOTS: usize = 65_536;

/// The position of a slot, counted from 0. One past the end holds nothing and accepts nothing.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(transparent)]
pub struct SlotIndex(pub usize);

/// A row of slots. The first few are the hotbar, one of which is held; the rest are the bag.
#[derive(Clone, Debug)]
pub struct Inventory {
    pub(super) slots: Vec<Slot>,
    /// Empty slots that a resize has taken away, the first of them last. They keep their filters.
    pub(super) retired: Vec<Slot>,
    /// How many slots it was made with.
    pub(super) first_size: usize,
    /// The names of the first slots.
    pub(super) names: Vec<SlotName>,
    pub(super) kept: BTreeMap<(ItemId, StackData), Kept>,
    pub(super) limits: Limits,
    /// Of all the stacks in the slots.
    pub(super) weight: Weight,
    /// Rises with every change. A slot notes the value at its own last change.
    pub(super) revision: u64,
    hotbar_width: usize,
    held: usize,
    filter: TagFilter,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Slot {
    pub stack: Option<Stack>,
    pub filter: TagFilter,
    pub revision: u64,
}

impl Inventory {
    /// An empty inventory. With a `hotbar_width` of 0, as for a chest, no slot is held.
    pub fn new(slots: usize, hotbar_width: usize) -> Result<Self, InventoryError> {
        check_shape(slots, hotbar_width)?;
        Ok(Self::empty(slots, hotbar_width))
    }

    /// 36 slots, 9 of them the hotbar.
    pub(crate) fn standard() -> Self {
        Self::empty(36, 9)
    }

    fn empty(slots: usize, hotbar_width: usize) -> Self {
        let empty = Slot { stack: None, filter: TagFilter::default(), revision: 1 };
        Self {
            slots: vec![empty; slots],
            retired: Vec::new(),
            first_size: slots,
            names: Vec::new(),
            kept: BTreeMap::new(),
            limits: Limits::default(),
            weight: Weight::default(),
            revision: 1,
            hotbar_width,
            held: 0,
            filter: TagFilter::default(),
        }
    }

    /// The range of every slot.
    pub fn all(&self) -> Range<usize> {
        0..self.slots.len()
    }

    /// The range of the hotbar's slots.
    pub fn hotbar(&self) -> Range<usize> {
        0..self.hotbar_width
    }

    /// The range of the slots after the hotbar.
    pub fn bag(&self) -> Range<usize> {
        self.hotbar_width..self.slots.len()
    }

    /// What a slot holds.
    pub fn get(&self, slot: SlotIndex) -> Option<&Stack> {
        self.slots.get(slot.0)?.stack.as_ref()
    }

    /// The filled slots, in order.
    pub fn stacks(&self) -> impl Iterator<Item = (SlotIndex, &Stack)> {
        let slots = self.slots.iter().enumerate();
        slots.filter_map(|(at, slot)| Some((SlotIndex(at), slot.stack.as_ref()?)))
    }

    /// Gives the stack in `slot` other data, as when a sword wears. Returns whether there was a stack.
    pub fn set_data(&mut self, slot: SlotIndex, data: StackData) -> bool {
        let Some(Stack { item, count }) = self.get(slot).cloned() else { return false };
        self.replace(slot.0, Some(Stack { item: item.with_data(data), count }));
        true
    }

    /// How many of `item` the slots hold, with whatever data.
    pub fn count(&self, item: &ItemKind) -> u64 {
        let same = self.stacks().filter(|(_, stack)| stack.item == *item);
        same.map(|(_, stack)| u64::from(stack.count)).sum()
    }

    /// The held slot, unless there is no hotbar.
    pub fn held_slot(&self) -> Option<SlotIndex> {
        (self.hotbar_width > 0).then_some(SlotIndex(self.held))
    }

    /// What the held slot holds.
    pub fn held(&self) -> Option<&Stack> {
        self.get(self.held_slot()?)
    }

    /// Holds `slot`. A slot outside the hotbar is ignored.
    pub fn hold(&mut self, slot: SlotIndex) {
        if slot.0 < self.hotbar_width && slot.0 != self.held {
            self.announce(self.held);
            self.announce(slot.0);
            self.held = slot.0;
        }
    }

    /// Moves the held slot by wheel steps, wrapping at both ends. Positive is the next slot.
    pub fn scroll(&mut self, steps: i64) {
        if let Some(steps) = steps.checked_rem_euclid(self.hotbar_width as i64) {
            self.hold(SlotIndex((self.held + steps as usize) % self.hotbar_width));
        }
    }

    /// Limits what the whole inventory accepts. What it already holds stays.
    pub fn set_filter(&mut self, filter: TagFilter) {
        self.filter = filter;
    }

    /// Limits what these slots accept, on top of [`Self::set_filter`]. What they hold stays.
    pub fn set_slot_filter(&mut self, slots: Range<usize>, filter: TagFilter) {
        for at in self.existing(slots) {
            self.slots[at].filter = filter.clone();
        }
    }

    /// Whether the filters let `item` into `slot`, whatever it holds now.
    pub fn accepts(&self, slot: SlotIndex, item: &ItemKind) -> bool {
        let slot = self.slots.get(slot.0);
        slot.is_some_and(|slot| slot.filter.accepts(item)) && self.filter.accepts(item)
    }

    pub(super) fn existing(&self, slots: Range<usize>) -> Range<usize> {
        slots.start..slots.end.min(self.slots.len())
    }

    /// Rises with every change to a slot, and to the number of slots.
    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    /// The most of `item` that the slot holds when it is full.
    pub(super) fn limit_at(&self, slot: SlotIndex, item: &ItemKind) -> u32 {
        self.names.get(slot.0).map_or(item.limit(), |named| named.limit.min(item.limit()))
    }

    /// How many more of `item` the slot has room for, before the weight limit and the rule are asked.
    #[inline]
    pub(crate) fn room_at(&self, slot: SlotIndex, item: &ItemKind) -> u32 {
        let room = match self.get(slot) {
            None => self.limit_at(slot, item),
            Some(stack) if stack.item.stacks_with(item) => {
                self.limit_at(slot, &stack.item).saturating_sub(stack.count)
            }
            Some(_) => 0,
        };
        if room > 0 && self.accepts(slot, item) {
            room
        } else {
            0
        }
    }

    /// Puts in up to `count` from outside, and returns how many went in.
    #[inline]
    pub(super) fn fill(&mut self, slot: SlotIndex, item: &ItemKind, count: u64) -> u32 {
        let count = count.min(self.room_at(slot, item).into()) as u32;
        if count == 0 {
            return 0;
        }
        let count = self.permitted(item, count, None, Some(slot));
        self.put(slot, item, count);
        count
    }

    /// Moves up to `count` from one slot to another, and returns how many moved.
    pub(super) fn shift(&mut self, from: SlotIndex, to: SlotIndex, count: u64) -> u32 {
        let Some(source) = self.get(from).filter(|_| from != to) else { return 0 };
        let count = count.min(self.room_at(to, &source.item).min(source.count).into()) as u32;
        let count = self.permitted(&source.item, count, Some(from), Some(to));
        if count > 0 {
            let item = source.item.clone();
            self.drain(from, count.into());
            self.put(to, &item, count);
        }
        count
    }

    /// Puts in `count`, which the slot must have room for.
    pub(super) fn put(&mut self, slot: SlotIndex, item: &ItemKind, count: u32) {
        if count > 0 {
            let stack = self.slots[slot.0]
                .stack
                .get_or_insert_with(|| Stack { item: item.clone(), count: 0 });
            stack.count += count;
            self.weight.0 += stack.item.weight_of(count).0;
            self.announce(slot.0);
        }
    }

    /// Takes out up to `count`, and returns how many came out.
    pub(super) fn drain(&mut self, slot: SlotIndex, count: u64) -> u32 {
        let Some(Slot { stack: contents, .. }) = self.slots.get_mut(slot.0) else {
            return 0;
        };
        let Some(stack) = contents.as_mut().filter(|_| count > 0) else {
            return 0;
        };
        let count = count.min(stack.count.into()) as u32;
        stack.count -= count;
        self.weight.0 -= stack.item.weight_of(count).0;
        if stack.count == 0 {
            *contents = None;
        }
        self.announce(slot.0);
        count
    }

    /// Sets the contents of an existing slot, past its filters, and returns what it held.
    pub(super) fn replace(&mut self, at: usize, stack: Option<Stack>) -> Option<Stack> {
        if self.slots[at].stack != stack {
            self.announce(at);
        }
        self.weight.0 += stack.as_ref().map_or(0, |new| new.weight().0);
        let old = std::mem::replace(&mut self.slots[at].stack, stack);
        self.weight.0 -= old.as_ref().map_or(0, |old| old.weight().0);
        old
    }

    pub(super) fn announce(&mut self, at: usize) {
        self.revision += 1;
        self.slots[at].revision = self.revision;
    }
}

pub(super) fn check_shape(slots: usize, hotbar_width: usize) -> Result<(), InventoryError> {
    if !(1..=MAX_SLOTS).contains(&slots) {
        return Err(InventoryError::SlotCount(slots));
    }
    if hotbar_width > slots {
        return Err(InventoryError::HotbarWidth { width: hotbar_width, slots });
    }
    Ok(())
}
