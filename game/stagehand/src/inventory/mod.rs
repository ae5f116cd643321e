//! Items, bags, pickups and the bag window. No operation creates or loses an item.
//!
//! [`Inventory`] holds the rules and knows no engine. [`Item`] and [`Bag`] are files that a designer
//! makes, [`Inventories`] keeps the player's inventory and those of chests, and the rest shows them.

mod access;
mod bag;
mod catalog;
mod file;
mod hotbar;
mod hotkey;
mod item;
#[cfg(feature = "actions")]
mod listening;
mod manager;
mod pickup;
mod placeholder;
mod rules;
#[cfg(feature = "save")]
mod saving;
mod service;
mod shared_inventory;
mod slot_view;
mod store;
mod window;

pub(crate) use access::InventoryAccess;
pub use bag::{Bag, BagResource, SlotFilter, StartingStack};
pub(crate) use catalog::{all_items, duplicate_ids};
pub use file::MAX_FILE_BYTES;
pub use hotbar::Hotbar;
pub use hotkey::BagHotkey;
pub use item::{Item, ItemResource};
pub use manager::InventoryManager;
pub use pickup::{Collector, Pickup};
pub use rules::*;
pub use service::Inventories;
pub use shared_inventory::SharedInventory;
pub use window::BagWindow;
