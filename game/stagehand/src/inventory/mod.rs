//! Items, bags, equipment, crafting, loot, shops and the bag window. No operation loses an item.
//!
//! [`Inventory`] holds the rules and knows no engine. [`Item`], [`Bag`], [`Recipe`], [`LootTable`] and
//! [`Shop`] are files that a designer makes. [`Inventories`] keeps the player's inventory and those of
//! chests, and does what a player does with them. The rest shows them.

mod access;
mod bag;
mod catalog;
mod collector;
mod dropper;
mod error;
mod events;
mod hotbar;
mod hotkey;
mod item;
mod item_count;
#[cfg(feature = "actions")]
mod listening;
mod loot;
mod manager;
mod pickup;
mod placeholder;
mod plugin;
mod recipe;
mod rules;
#[cfg(feature = "save")]
mod saving;
mod service;
mod shared_inventory;
mod shop;
mod store;
mod using;
mod view;
mod window;

pub use crate::text_file::MAX_FILE_BYTES;
use crate::{FileStruct, OpenStruct, StructTypes};
pub(crate) use access::InventoryAccess;
pub use bag::{Bag, BagResource, NamedSlot, SlotFilter, StartingStack};
pub(crate) use catalog::{all_items, id_is_taken, is_item};
pub use collector::Collector;
pub use dropper::Dropper;
pub use error::ItemError;
pub use events::{ItemEvent, ItemEvents};
pub use hotbar::Hotbar;
pub use hotkey::{BagHotkey, HotbarKeys};
pub(crate) use item::ITEM_DATA;
pub use item::{Item, ItemResource, OnUse, StackField};
pub use item_count::ItemCount;
pub use loot::{DataRoll, LootEntry, LootOdds, LootResource, LootTable};
pub use manager::InventoryManager;
pub use pickup::Pickup;
pub use plugin::rebuild_file;
pub use recipe::{Recipe, RecipeResource};
pub use rules::*;
pub use service::Inventories;
pub use shared_inventory::SharedInventory;
pub use shop::{Offer, Shop, ShopResource, Trader};
pub use window::{BagWindow, Panel};
