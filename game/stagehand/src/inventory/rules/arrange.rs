//! Rearranging with no target slot named: send, split and sort.

use super::{Inventory, Reach, SlotIndex, Stack};
use std::ops::Range;

impl Inventory {
    /// Sends a stack from the hotbar to the bag or the other way, by the adding order, as a click
    /// does. Returns how many stayed behind.
    pub fn send_across(&mut self, slot: SlotIndex) -> u32 {
        let Some(Stack { item, count }) = self.get(slot).cloned() else {
            return 0;
        };
        let other = if self.hotbar().contains(&slot.0) { self.bag() } else { self.hotbar() };
        let left = self.add_within(&item, count.into(), &Reach::from(other)) as u32;
        self.drain(slot, (count - left).into());
        left
    }

    /// Sends a stack to another inventory, by the adding order. Returns how many stayed behind.
    pub fn send_to(&mut self, slot: SlotIndex, target: &mut Self) -> u32 {
        let Some(stack) = self.get(slot) else {
            return 0;
        };
        let left = target.add(&stack.item, stack.count);
        self.drain(slot, (stack.count - left).into());
        left
    }

    /// Moves `count` of a stack to the next empty slot that accepts it, wrapping round, and returns
    /// that slot. Does nothing unless both parts would hold something.
    pub fn split(&mut self, slot: SlotIndex, count: u32) -> Option<SlotIndex> {
        let stack = self.get(slot).filter(|stack| (1..stack.count).contains(&count))?;
        let item = stack.item.clone();
        let mut onwards = (slot.0..self.slots.len()).chain(0..slot.0).map(SlotIndex);
        let to = onwards.find(|&to| self.get(to).is_none() && self.accepts(to, &item))?;
        let moved = self.fill(to, &item, count.into());
        self.drain(slot, moved.into());
        Some(to)
    }

    /// Merges the stacks in `slots` and puts them in order of id, with the empty slots last.
    /// A slot with a filter of its own is left as it is.
    pub fn sort(&mut self, slots: Range<usize>) {
        let open = |&at: &usize| self.slots[at].filter.is_open();
        let places: Vec<usize> = self.existing(slots).filter(open).collect();
        let stacks = places.iter().filter_map(|&at| self.slots[at].stack.clone());
        let mut stacks: Vec<Stack> = stacks.collect();
        stacks.sort_by(|a, b| a.item.id().cmp(b.item.id()));
        // Pours each stack into the one before it, and removes it if that empties it.
        stacks.dedup_by(|next, last| {
            if next.item == last.item {
                let poured = next.count.min(last.room());
                last.count += poured;
                next.count -= poured;
            }
            next.count == 0
        });
        let mut stacks = stacks.into_iter();
        for at in places {
            self.replace(at, stacks.next());
        }
    }
}
