//! The input that is about items. The inventory listens to it.

use serde_json::{Map, Value};

pub(crate) trait ItemListener {
    /// The slot that the player holds, which a number key scrolls from.
    fn held_slot(&self) -> usize;

    /// The wheel has moved by this many slots.
    fn scroll(&self, slots: i64);

    /// A replay gives or takes items. Those that it gives get `data`, or else that of a new stack.
    fn give(&self, id: &str, count: i64, data: Option<Map<String, Value>>);
}
