//! Moving, merging and swapping stacks, within one inventory and between two.

use super::{Inventory, ItemKind, SlotIndex, Stack};

/// A wish to move items. They stay in their slot until the drop, so forgetting a drag cancels it
/// and nothing can be lost on the way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Drag {
    /// The slot that the items are in.
    pub from: SlotIndex,
    /// The item picked up. If the slot holds another by the time of the drop, nothing moves.
    pub item: ItemKind,
    /// The most that will move.
    pub count: u32,
}

/// What a drop did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dropped {
    /// This many went to an empty slot or joined a stack like their own. The rest stayed behind.
    Moved(u32),
    /// Two whole stacks changed places.
    Swapped,
    /// Nothing changed.
    SnappedBack,
}

impl Inventory {
    /// A drag of everything in `slot`, unless it is empty.
    pub fn drag(&self, slot: SlotIndex) -> Option<Drag> {
        self.get(slot).map(|stack| Drag {
            from: slot,
            item: stack.item.clone(),
            count: stack.count,
        })
    }

    /// A drag of half of `slot`, rounded up.
    pub fn drag_half(&self, slot: SlotIndex) -> Option<Drag> {
        let mut drag = self.drag(slot)?;
        drag.count = drag.count.div_ceil(2);
        Some(drag)
    }

    /// Ends a drag from this inventory on one of its own slots.
    pub fn drop_on(&mut self, drag: &Drag, to: SlotIndex) -> Dropped {
        let Some(dragged) = self.dragged(drag) else { return Dropped::SnappedBack };
        let Some(other) = self.get(to).filter(|other| !other.item.stacks_with(&dragged.item))
        else {
            return Dropped::of(self.shift(drag.from, to, drag.count.into()));
        };
        let can_swap = drag.count >= dragged.count
            && self.could_hold(to, dragged)
            && self.could_hold(drag.from, other)
            && self.lets_move(dragged, Some(drag.from), Some(to))
            && self.lets_move(other, Some(to), Some(drag.from));
        if !can_swap {
            return Dropped::SnappedBack;
        }
        let dragged = self.slots[drag.from.0].stack.take();
        self.slots[drag.from.0].stack = std::mem::replace(&mut self.slots[to.0].stack, dragged);
        self.announce(drag.from.0);
        self.announce(to.0);
        Dropped::Swapped
    }

    /// Ends a drag from this inventory on a slot of `target`.
    pub fn drop_into(&mut self, drag: &Drag, target: &mut Self, to: SlotIndex) -> Dropped {
        let Some(dragged) = self.dragged(drag) else { return Dropped::SnappedBack };
        let Some(other) = target.get(to).filter(|other| !other.item.stacks_with(&dragged.item))
        else {
            let count = drag.count.min(dragged.count);
            let leaving = self.permitted(&dragged.item, count, Some(drag.from), None);
            let moved = target.fill(to, &dragged.item, leaving.into());
            return Dropped::of(self.drain(drag.from, moved.into()));
        };
        let can_swap = drag.count >= dragged.count
            && self.would_trade(drag.from, other)
            && target.would_trade(to, dragged);
        if !can_swap {
            return Dropped::SnappedBack;
        }
        let other = target.replace(to.0, Some(dragged.clone()));
        self.replace(drag.from.0, other);
        Dropped::Swapped
    }

    /// The stack that a drag is of. It is judged by what the slot holds now, since play goes on.
    pub(crate) fn dragged(&self, drag: &Drag) -> Option<&Stack> {
        self.get(drag.from).filter(|stack| stack.item == drag.item)
    }

    /// Whether all of `stack` would fit in `slot`, if that were empty.
    fn could_hold(&self, slot: SlotIndex, stack: &Stack) -> bool {
        stack.count <= self.limit_at(slot, &stack.item) && self.accepts(slot, &stack.item)
    }

    /// Whether what is in `slot` may leave, and `incoming` then take its place.
    fn would_trade(&self, slot: SlotIndex, incoming: &Stack) -> bool {
        if !self.could_hold(slot, incoming) {
            return false;
        }
        if !self.has_limits() {
            return true;
        }
        let mut without = self.clone();
        let outgoing = without.replace(slot.0, None);
        outgoing.is_some_and(|outgoing| self.lets_move(&outgoing, Some(slot), None))
            && without.lets_move(incoming, None, Some(slot))
    }
}

impl Dropped {
    fn of(moved: u32) -> Self {
        match moved {
            0 => Self::SnappedBack,
            moved => Self::Moved(moved),
        }
    }
}
