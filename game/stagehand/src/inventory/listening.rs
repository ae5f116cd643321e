//! The player's inventory follows the wheel, the number keys and a replay's gifts.

use super::{Inventories, Reach};
use crate::input::ItemListener;
use fyrox::core::log::Log;

impl ItemListener for Inventories {
    fn held_slot(&self) -> usize {
        self.player().lock().held_slot().map_or(0, |slot| slot.0)
    }

    fn scroll(&self, slots: i64) {
        self.player().lock().scroll(slots);
    }

    fn give(&self, id: &str, count: i64) {
        match self.kind(id) {
            Some(kind) => _ = self.player().lock().change(&kind, count, Reach::default()),
            None => {
                Log::err(format!("The replay gives \"{id}\", and there is no item with that id."))
            }
        }
    }
}
