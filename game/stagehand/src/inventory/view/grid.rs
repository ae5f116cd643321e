//! A run of an inventory's slots on the screen.

use super::{covers, Cell, Face, Painter, Room, Shelf, Widget};
use crate::{
    inventory::{Inventory, NamedSlot, SharedInventory, SlotIndex},
    screen::mark_pointable,
};
use fyrox::{
    core::algebra::Vector2,
    gui::{widget::WidgetMessage, UserInterface},
};
use std::ops::Range;

/// Which of an inventory's slots a grid shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::inventory) enum Part {
    Hotbar,
    Bag,
    All,
    /// All, with widgets that are called by the slots' names.
    Named,
}

impl Part {
    pub fn of(self, inventory: &Inventory) -> Range<usize> {
        match self {
            Self::Hotbar => inventory.hotbar(),
            Self::Bag => inventory.bag(),
            Self::All | Self::Named => inventory.all(),
        }
    }
}

/// What the pointer does to the look of a grid's slots.
#[derive(Debug, Clone, Default, PartialEq)]
pub(in crate::inventory) struct Marks {
    pub lit: Vec<SlotIndex>,
    pub dim: Option<SlotIndex>,
}

#[derive(Debug, Clone)]
pub(in crate::inventory) struct SlotGrid {
    pub inventory: SharedInventory,
    pub named_slots: Vec<NamedSlot>,
    /// Each slot's widget is called `<prefix>-<index>`.
    prefix: String,
    part: Part,
    container: Widget,
    slots: Range<usize>,
    pub shelf: Shelf,
    cells: Vec<Cell>,
    /// The first entry that the cells were named for.
    named_from: Option<usize>,
    drawn: Option<(u64, Marks)>,
}

impl SlotGrid {
    pub fn new(
        inventory: &SharedInventory,
        part: Part,
        prefix: &str,
        container: Widget,
        room: Room,
        painter: &mut Painter,
    ) -> Self {
        let slots = part.of(&inventory.lock());
        let shelf = Shelf::new(container, slots.len(), room, painter);
        let cells = (0..shelf.widgets()).map(|_| Cell::new("", shelf.holder, painter)).collect();
        let bag = painter.inventories.store().borrow().bag_of(inventory.name());
        let named_slots = bag.and_then(|bag| Some(bag.state().data_ref()?.named_slots.clone()));
        Self {
            inventory: inventory.clone(),
            named_slots: named_slots.unwrap_or_default(),
            prefix: prefix.to_owned(),
            part,
            container,
            slots,
            shelf,
            cells,
            named_from: None,
            drawn: None,
        }
    }

    /// Makes the widgets anew if the number of slots has changed, or the room for them.
    pub fn fit(&mut self, room: Room, painter: &mut Painter) {
        if self.slots == self.part.of(&self.inventory.lock()) && room == self.shelf.room {
            return;
        }
        for cell in &self.cells {
            painter.screen.send_to(cell.root, WidgetMessage::Remove);
        }
        self.shelf.remove(painter);
        let mut new =
            Self::new(&self.inventory, self.part, &self.prefix, self.container, room, painter);
        new.shelf.succeed(&self.shelf, painter);
        *self = new;
    }

    /// Redraws the slots that changed. Returns whether it had to look at them.
    pub fn refresh(&mut self, marks: Marks, painter: &mut Painter) -> bool {
        let shared = self.inventory.clone();
        let inventory = shared.lock();
        let drawn = Some((inventory.revision(), marks.clone()));
        let has_scrolled = self.named_from != Some(self.shelf.shown().start);
        if !has_scrolled && drawn == self.drawn {
            return false;
        }
        let slots: Vec<SlotIndex> = self.shown().collect();
        if has_scrolled {
            self.name_cells(&inventory, painter);
        }
        for (cell, slot) in self.cells.iter_mut().zip(slots) {
            let stack = inventory.get(slot);
            let face = Face {
                item: stack.map(|stack| stack.item().clone()),
                count: stack.map(|stack| stack.count().into()).filter(|&count| count > 1),
                picture: self.named_slots.get(slot.0).and_then(|named| named.picture.clone()),
                is_held: inventory.held_slot() == Some(slot),
                is_hovered: marks.lit.contains(&slot),
                is_dim: marks.dim == Some(slot),
            };
            cell.show(face, painter);
        }
        self.drawn = drawn;
        true
    }

    pub fn slot_at(&self, point: Vector2<f32>, ui: &UserInterface) -> Option<SlotIndex> {
        let mut shown = self.cells.iter().zip(self.shown());
        shown.find(|(cell, _)| covers(cell.root, point, ui)).map(|(_, slot)| slot)
    }

    /// Scrolls to the slot whose widget has this name, if it is one of these.
    pub fn reveal(&mut self, name: &str, painter: &Painter) {
        let Some(ending) = name.strip_prefix(&format!("{}-", self.prefix)) else { return };
        let by_name = self.inventory.lock().slot_named(ending).map(|slot| slot.0);
        if let Some(slot) = by_name.or(ending.parse().ok()).filter(|slot| self.slots.contains(slot))
        {
            self.shelf.reveal(slot - self.slots.start, painter);
        }
    }

    /// The entries that are shown, each with its widget.
    pub fn widgets(&self) -> impl Iterator<Item = (usize, Widget)> + '_ {
        let entries = self.shelf.shown().take_while(|&entry| entry < self.slots.len());
        entries.zip(self.cells.iter().map(|cell| cell.root))
    }

    pub fn slot(&self, entry: usize) -> SlotIndex {
        SlotIndex(self.slots.start + entry)
    }

    /// The slots that the cells stand for.
    fn shown(&self) -> impl Iterator<Item = SlotIndex> + '_ {
        self.shelf.shown().map(|entry| self.slot(entry))
    }

    fn name_cells(&mut self, inventory: &Inventory, painter: &mut Painter) {
        self.named_from = Some(self.shelf.shown().start);
        for (cell, slot) in self.cells.iter().zip(self.shown()) {
            let Ok(widget) = painter.ui.try_get_node_mut(cell.root) else { continue };
            widget.set_name(match inventory.slot_name(slot).filter(|_| self.part == Part::Named) {
                Some(name) => format!("{}-{name}", self.prefix),
                None => format!("{}-{}", self.prefix, slot.0),
            });
            if self.shelf.room.has_bar {
                mark_pointable(widget);
            }
            painter
                .screen
                .send_to(cell.root, WidgetMessage::Visibility(self.slots.contains(&slot.0)));
        }
    }
}
