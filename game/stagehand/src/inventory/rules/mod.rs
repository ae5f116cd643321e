//! The rules of an inventory, with no UI or scene in them. No operation creates or loses an item.
//!
//! ```
//! use fyrox_stagehand::inventory::{Inventory, ItemKind, SlotIndex, Watcher};
//!
//! let stone = ItemKind::new("stone", 64)?;
//! let mut inventory = Inventory::new(36, 9)?;
//! let mut window = Watcher::default();
//! assert_eq!(window.changes(&inventory).count(), 36);
//!
//! let left_over = inventory.add(&stone, 70);
//! assert_eq!(left_over, 0);
//! assert!(window.changes(&inventory).eq([SlotIndex(0), SlotIndex(1)]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arrange;
mod change;
mod data;
mod drag;
mod equipment;
mod error;
mod exchange;
mod item;
mod limits;
mod resize;
mod saved;
mod slots;
mod transaction;
mod watcher;

pub use change::{AddOrder, Reach};
pub use data::{StackData, StackDataError, MAX_STACK_DATA_BYTES};
pub use drag::{Drag, Dropped};
pub use error::{InventoryError, Shortfall};
pub(crate) use exchange::Goods;
pub use item::{ItemId, ItemKind, Stack, TagFilter};
pub use limits::Move;
pub use saved::{InventorySave, SavedInventory, SavedStack};
pub use slots::{Inventory, SlotIndex, MAX_SLOTS};
pub use watcher::{SlotChange, StackWatcher, Watcher};
