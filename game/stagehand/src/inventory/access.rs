//! How the kit's own scripts reach the inventories. A game has this as part of `Services`.

use super::Inventories;
use crate::context::{required, Context};

pub(crate) trait InventoryAccess: Context {
    fn inventories(&mut self) -> Inventories {
        required(self.caller().plugins).cloned().unwrap_or_else(Inventories::absent)
    }
}

impl<T: Context + ?Sized> InventoryAccess for T {}
