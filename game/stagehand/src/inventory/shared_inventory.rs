//! One inventory with several holders.

use super::Inventory;
use fyrox::core::parking_lot::{Mutex, MutexGuard};
use std::sync::Arc;

/// An inventory that scripts, windows and the save all hold.
#[derive(Debug, Clone)]
pub struct SharedInventory(Arc<Named>);

#[derive(Debug)]
struct Named {
    name: String,
    inventory: Mutex<Inventory>,
}

impl SharedInventory {
    pub(super) fn new(name: &str, inventory: Inventory) -> Self {
        Self(Arc::new(Named { name: name.to_owned(), inventory: Mutex::new(inventory) }))
    }

    /// The name that it was opened by. The player's is empty.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The inventory, until the guard is dropped. Keep the guard only for the statements that need it.
    ///
    /// # Panics
    /// If an earlier guard of the same inventory is still held.
    #[track_caller]
    pub fn lock(&self) -> MutexGuard<'_, Inventory> {
        let Some(guard) = self.try_lock() else {
            let which = match self.0.name.as_str() {
                "" => "The player's inventory".to_owned(),
                name => format!("The inventory \"{name}\""),
            };
            panic!(
                "{which} was locked while an earlier guard of it was held. Drop that one first."
            );
        };
        guard
    }

    pub(super) fn try_lock(&self) -> Option<MutexGuard<'_, Inventory>> {
        self.0.inventory.try_lock()
    }

    pub(super) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
