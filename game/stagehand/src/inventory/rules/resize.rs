//! Changing the number of slots in play.

use super::{slots::check_shape, Inventory, InventoryError};

impl Inventory {
    /// Adds slots at the end, or takes the last ones away. What those held goes to other slots, and
    /// what fits nowhere is [kept](Self::kept) until there is room. The new size is saved.
    pub fn resize(&mut self, slots: usize) -> Result<(), InventoryError> {
        check_shape(slots, self.hotbar().len())?;
        self.set_size(slots);
        self.return_kept();
        Ok(())
    }

    /// The number of slots, if it is not what the inventory was made with.
    pub(super) fn changed_size(&self) -> Option<usize> {
        Some(self.slots.len()).filter(|&slots| slots != self.first_size)
    }

    pub(super) fn set_size(&mut self, slots: usize) {
        while self.slots.len() > slots {
            if let Some(stack) = self.replace(self.slots.len() - 1, None) {
                let (id, data) = (stack.item.id().clone(), stack.data().clone());
                self.keep(id, data, Some(stack.item), stack.count.into());
            }
            self.retired.extend(self.slots.pop());
            self.revision += 1;
        }
        while self.slots.len() < slots {
            self.slots.push(self.retired.pop().unwrap_or_default());
            self.announce(self.slots.len() - 1);
        }
    }
}
