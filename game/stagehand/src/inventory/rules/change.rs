//! Adding and taking: the signed change over a range of slots, and its short forms.

use super::{Inventory, ItemKind, Shortfall, SlotIndex, Stack};
use std::ops::Range;

/// The order in which added items find slots.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AddOrder {
    /// A held slot of the same item, other stacks of it, an empty held slot, other empty slots.
    #[default]
    StacksFirst,
    /// The held slot, then one pass that uses matching and empty slots as it meets them.
    FirstFit,
}

/// Which slots a change may touch, and in what order. The default is all, held slot first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reach {
    /// The slots. Those past the end are left out, and a reversed range is empty.
    pub slots: Range<usize>,
    /// Whether the held slot comes first, when it is among `slots`.
    pub held_first: bool,
    /// The order for adding.
    pub order: AddOrder,
}

impl Default for Reach {
    fn default() -> Self {
        Self::from(0..usize::MAX)
    }
}

impl From<Range<usize>> for Reach {
    fn from(slots: Range<usize>) -> Self {
        Self { slots, held_first: true, order: AddOrder::default() }
    }
}

impl Inventory {
    /// Adds a positive `amount` or takes a negative one. Returns the signed remainder that did not
    /// fit or was not there.
    #[must_use = "the remainder was not added or taken"]
    pub fn change(&mut self, item: &ItemKind, amount: i64, reach: impl Into<Reach>) -> i64 {
        let (count, reach) = (amount.unsigned_abs(), reach.into());
        if amount >= 0 {
            self.add_within(item, count, &reach) as i64
        } else {
            0_i64.saturating_sub_unsigned(self.take_within(item, count, &reach))
        }
    }

    /// Adds what fits, in the default order. Returns how many did not fit.
    #[must_use = "the items left over are in no slot"]
    pub fn add(&mut self, item: &ItemKind, count: u32) -> u32 {
        self.add_within(item, count.into(), &Reach::default()) as u32
    }

    /// Takes what there is, with whatever data, from the held slot first.
    /// Returns how many were not there.
    #[must_use = "the missing items were not taken"]
    pub fn take(&mut self, item: &ItemKind, count: u32) -> u32 {
        self.take_within(item, count.into(), &Reach::default()) as u32
    }

    /// Adds all `count`, or none.
    pub fn add_exactly(&mut self, item: &ItemKind, count: u32) -> Result<(), Shortfall> {
        if self.has_limits() {
            return self.transaction(|draft| draft.receive(item, count.into()));
        }
        match u64::from(count).saturating_sub(self.room_for(item)) {
            0 => self.receive(item, count.into()),
            over => Err(Shortfall::no_room(item, over)),
        }
    }

    /// Takes all `count`, or none.
    pub fn take_exactly(&mut self, item: &ItemKind, count: u32) -> Result<(), Shortfall> {
        match u64::from(count).saturating_sub(self.count(item)) {
            0 => self.take_within(item, count.into(), &Reach::default()),
            short => return Err(Shortfall::missing(item, short)),
        };
        Ok(())
    }

    /// Takes up to `count` of whatever `slot` holds, and returns what came out.
    pub fn take_from(&mut self, slot: SlotIndex, count: u32) -> Option<Stack> {
        let item = self.get(slot)?.item.clone();
        let count = self.drain(slot, count.into());
        (count > 0).then_some(Stack { item, count })
    }

    /// How many more of `item` would fit.
    pub fn room_for(&self, item: &ItemKind) -> u64 {
        if self.has_limits() {
            // What one slot gets changes what the next may.
            return u64::MAX - self.clone().add_within(item, u64::MAX, &Reach::default());
        }
        let slots = self.all().map(SlotIndex);
        slots.map(|slot| u64::from(self.room_at(slot, item))).sum()
    }

    /// Adds what fits, and fails unless that is all. It is for use inside a transaction.
    pub(super) fn receive(&mut self, item: &ItemKind, count: u64) -> Result<(), Shortfall> {
        match self.add_within(item, count, &Reach::default()) {
            0 => Ok(()),
            over => Err(Shortfall::no_room(item, over)),
        }
    }

    pub(super) fn add_within(&mut self, item: &ItemKind, left: u64, reach: &Reach) -> u64 {
        self.visit_to_add(left, reach, |this, slot, left| this.fill(slot, item, left))
    }

    /// Like [`Self::visit`], in the order for adding.
    pub(super) fn visit_to_add(
        &mut self,
        mut left: u64,
        reach: &Reach,
        mut step: impl FnMut(&mut Self, SlotIndex, u64) -> u32,
    ) -> u64 {
        if reach.order == AddOrder::StacksFirst {
            left = self.visit(left, reach, |this, slot, left| match this.get(slot) {
                Some(_) => step(this, slot, left),
                None => 0,
            });
        }
        self.visit(left, reach, step)
    }

    fn take_within(&mut self, item: &ItemKind, left: u64, reach: &Reach) -> u64 {
        self.visit(left, reach, |this, slot, left| match this.get(slot) {
            Some(stack) if stack.item == *item => this.drain(slot, left),
            _ => 0,
        })
    }

    /// Offers what is left to each slot in turn; `step` returns how many it dealt with.
    pub(super) fn visit(
        &mut self,
        mut left: u64,
        reach: &Reach,
        mut step: impl FnMut(&mut Self, SlotIndex, u64) -> u32,
    ) -> u64 {
        let slots = self.existing(reach.slots.clone());
        let held = self.held_slot();
        let held = held.filter(|held| reach.held_first && slots.contains(&held.0));
        if let Some(held) = held.filter(|_| left > 0) {
            left -= u64::from(step(self, held, left));
        }
        for slot in slots.map(SlotIndex) {
            if left == 0 {
                break;
            }
            if Some(slot) != held {
                left -= u64::from(step(self, slot, left));
            }
        }
        left
    }
}
