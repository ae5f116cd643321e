//! Save slots as a menu sees them.

use serde::{Deserialize, Serialize};
use std::fmt;

/// The number of a save slot, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct SaveSlot(pub u8);

impl Default for SaveSlot {
    fn default() -> Self {
        Self(1)
    }
}

impl fmt::Display for SaveSlot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// What a slot holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SlotState {
    /// Nothing. Switching to it starts a new game.
    Empty,
    /// The game being played.
    Current,
    /// Another game, whole or with a whole previous copy.
    Saved,
    /// Only damaged files. Switching to it sets them aside and starts a new game.
    Damaged,
    /// A save that cannot be loaded but can be deleted, with a sentence that says why.
    Refused(String),
}
