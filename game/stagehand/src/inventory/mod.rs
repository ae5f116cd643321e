//! Items, bags, pickups and the bag window. No operation creates or loses an item.
//!
//! [`Inventory`] holds the rules and knows no engine. [`Item`] and [`Bag`] are files that a designer
//! makes, [`Inventories`] keeps the player's inventory and those of chests, and the rest shows them.

mod bag;
mod file;
mod hotbar;
mod hotkey;
mod item;
mod manager;
mod pickup;
mod rules;
mod service;
mod slot_view;
mod window;

pub use bag::{Bag, BagResource, SlotFilter, StartingStack};
pub use file::MAX_FILE_BYTES;
pub use hotbar::Hotbar;
pub use hotkey::BagHotkey;
pub(crate) use item::duplicate_ids;
pub use item::{Item, ItemResource};
pub use manager::InventoryManager;
pub use pickup::{Collector, Pickup};
pub use rules::*;
pub(crate) use service::SavedContainers;
pub use service::{Inventories, SharedInventory};
pub use window::BagWindow;
pub(crate) use window::DRAG_THRESHOLD;
