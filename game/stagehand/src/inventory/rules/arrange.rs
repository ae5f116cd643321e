//! Rearranging with no target slot named: send, split, gather and sort.

use super::{Inventory, ItemKind, Reach, SlotIndex, Stack};
use std::{cmp::Reverse, ops::Range};

impl Inventory {
    /// Sends a stack from the hotbar to the bag or the other way, by the adding order, as a click
    /// does. Returns how many stayed behind.
    pub fn send_across(&mut self, slot: SlotIndex) -> u32 {
        let count = self.get(slot).map_or(0, Stack::count);
        let other = if self.hotbar().contains(&slot.0) { self.bag() } else { self.hotbar() };
        let reach = Reach::from(other);
        self.visit_to_add(count.into(), &reach, |this, to, left| this.shift(slot, to, left)) as u32
    }

    /// Sends a stack to another inventory, by the adding order. Returns how many stayed behind.
    pub fn send_to(&mut self, slot: SlotIndex, target: &mut Self) -> u32 {
        let Some(stack) = self.get(slot) else {
            return 0;
        };
        let (count, leaving) =
            (stack.count, self.permitted(&stack.item, stack.count, Some(slot), None));
        let moved = leaving - target.add(&stack.item, leaving);
        count - self.drain(slot, moved.into())
    }

    /// Moves `count` of a stack to the next empty slot that accepts it, wrapping round, and returns
    /// that slot. Does nothing unless both parts would hold something.
    pub fn split(&mut self, slot: SlotIndex, count: u32) -> Option<SlotIndex> {
        self.get(slot).filter(|stack| (1..stack.count).contains(&count))?;
        let mut onwards = (slot.0..self.slots.len()).chain(0..slot.0).map(SlotIndex);
        onwards.find(|&to| self.get(to).is_none() && self.shift(slot, to, count.into()) > 0)
    }

    /// The slots to gather `item` from: those that have changed since `revision`, the latest first,
    /// and then the others, the smallest stack first.
    pub(crate) fn gathering_order(&self, item: &ItemKind, revision: u64) -> Vec<SlotIndex> {
        let mut same: Vec<_> = self.stacks().filter(|(_, it)| it.item.stacks_with(item)).collect();
        same.sort_by_key(|(slot, stack)| {
            (Reverse(self.slots[slot.0].revision.max(revision)), stack.count)
        });
        same.into_iter().map(|(slot, _)| slot).collect()
    }

    /// Merges the stacks in `slots` and puts them in order of id, with the empty slots last.
    /// A slot with a name or a filter of its own is left as it is, and so is one that the rule holds.
    pub fn sort(&mut self, slots: Range<usize>) {
        let places: Vec<usize> = self.existing(slots).filter(|&at| self.is_sortable(at)).collect();
        let with_origin = |&at: &usize| Some((SlotIndex(at), self.slots[at].stack.clone()?));
        let mut stacks: Vec<(SlotIndex, Stack)> = places.iter().filter_map(with_origin).collect();
        stacks.sort_by(|(_, a), (_, b)| (a.item.id(), a.data()).cmp(&(b.item.id(), b.data())));
        // Pours each stack into the one before it, and removes it if that empties it.
        stacks.dedup_by(|(_, next), (_, last)| {
            if next.item.stacks_with(&last.item) {
                let poured = next.count.min(last.room());
                last.count += poured;
                next.count -= poured;
            }
            next.count == 0
        });
        let mut moves = stacks.iter().zip(&places);
        if !moves
            .all(|((from, stack), &to)| self.lets_move(stack, Some(*from), Some(SlotIndex(to))))
        {
            return;
        }
        let mut stacks = stacks.into_iter().map(|(_, stack)| stack);
        for at in places {
            self.replace(at, stacks.next());
        }
    }

    fn is_sortable(&self, at: usize) -> bool {
        let here = Some(SlotIndex(at));
        let slot = &self.slots[at];
        let is_free = slot.stack.as_ref().is_none_or(|stack| self.lets_move(stack, here, here));
        is_free && slot.filter.is_open() && at >= self.names.len()
    }

    /// Whether the weight limit and the rule let the whole of `stack` move.
    pub(super) fn lets_move(
        &self,
        stack: &Stack,
        from: Option<SlotIndex>,
        to: Option<SlotIndex>,
    ) -> bool {
        self.permitted(&stack.item, stack.count, from, to) == stack.count
    }
}
