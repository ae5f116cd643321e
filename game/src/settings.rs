//! What the config file remembers, beside the kit's settings.

use fyrox_stagehand::save::{self, SaveSlot};
use serde::{Deserialize, Serialize};

pub(crate) const SAVE_SLOTS: u8 = 3;
pub(crate) const MOST_PROFILES: usize = 4;
pub(crate) const LONGEST_NAME: usize = 256;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Settings {
    /// The kit's Saves Menu writes it. It is here to be brought into range.
    pub last_slot: SaveSlot,
    pub profile: String,
    /// The last used first.
    pub profiles: Vec<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { last_slot: SaveSlot(1), profile: "Player".to_owned(), profiles: Vec::new() }
    }
}

impl save::Settings for Settings {
    fn sanitize(&mut self) {
        self.last_slot.0 = self.last_slot.0.clamp(1, SAVE_SLOTS);
        for name in self.profiles.iter_mut().chain([&mut self.profile]) {
            *name = name.chars().take(LONGEST_NAME).collect();
        }
    }
}
