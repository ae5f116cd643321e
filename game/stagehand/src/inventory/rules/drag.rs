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
    /// This many went to an empty slot or joined the same item. The rest stayed behind.
    Moved(u32),
    /// Two whole stacks changed places.
    Swapped,
    /// Nothing changed.
    SnappedBack,
}

enum Plan {
    Move(ItemKind, u32),
    Swap { dragged: Stack, other: Stack },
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
        match self.plan(drag, self, to).filter(|_| drag.from != to) {
            Some(Plan::Move(item, count)) => {
                self.drain(drag.from, count.into());
                Dropped::Moved(self.fill(to, &item, count.into()))
            }
            Some(Plan::Swap { dragged, other }) => {
                self.replace(drag.from.0, Some(other));
                self.replace(to.0, Some(dragged));
                Dropped::Swapped
            }
            None => Dropped::SnappedBack,
        }
    }

    /// Ends a drag from this inventory on a slot of `target`.
    pub fn drop_into(&mut self, drag: &Drag, target: &mut Self, to: SlotIndex) -> Dropped {
        match self.plan(drag, target, to) {
            Some(Plan::Move(item, count)) => {
                self.drain(drag.from, count.into());
                Dropped::Moved(target.fill(to, &item, count.into()))
            }
            Some(Plan::Swap { dragged, other }) => {
                self.replace(drag.from.0, Some(other));
                target.replace(to.0, Some(dragged));
                Dropped::Swapped
            }
            None => Dropped::SnappedBack,
        }
    }

    /// Judged by what the slots hold now, since play goes on during a drag.
    fn plan(&self, drag: &Drag, target: &Self, to: SlotIndex) -> Option<Plan> {
        let source = self.get(drag.from).filter(|stack| stack.item == drag.item)?;
        let count = drag.count.min(source.count);
        match target.get(to) {
            Some(other) if other.item != source.item => {
                let allowed = count == source.count
                    && target.accepts(to, &source.item)
                    && self.accepts(drag.from, &other.item);
                allowed.then(|| Plan::Swap { dragged: source.clone(), other: other.clone() })
            }
            _ => {
                let count = count.min(target.room_at(to, &source.item));
                (count > 0).then(|| Plan::Move(source.item.clone(), count))
            }
        }
    }
}
