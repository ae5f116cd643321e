//! The input that is about items. The inventory listens to it.

pub(crate) trait ItemListener {
    /// The slot that the player holds, which a number key scrolls from.
    fn held_slot(&self) -> usize;

    /// The wheel has moved by this many slots.
    fn scroll(&self, slots: i64);

    /// A replay gives or takes items.
    fn give(&self, id: &str, count: i64);
}
