//! The player's inventory follows the wheel, the number keys and a replay's gifts.

use super::{Inventories, Reach, StackData};
use crate::input::ItemListener;
use fyrox::core::log::Log;
use serde_json::{Map, Value};

impl ItemListener for Inventories {
    fn held_slot(&self) -> usize {
        self.player().lock().held_slot().map_or(0, |slot| slot.0)
    }

    fn scroll(&self, slots: i64) {
        self.player().lock().scroll(slots);
    }

    fn give(&self, id: &str, count: i64, data: Option<Map<String, Value>>) {
        let Some(kind) = self.kind(id) else {
            return Log::err(format!(
                "The replay gives \"{id}\", and there is no item with that id."
            ));
        };
        match data.map_or(Ok(kind.data().clone()), |data| StackData::of(&data)) {
            Ok(data) => {
                _ = self.player().lock().change(&kind.with_data(data), count, Reach::default())
            }
            Err(error) => Log::err(format!("The replay gives \"{id}\", and {error}.")),
        }
    }
}
