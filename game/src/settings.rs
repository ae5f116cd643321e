//! What the config file remembers, beside the kit's settings.

use fyrox_stagehand::save::{self, SaveSlot};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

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
    /// Whose slots lie beside the config file. Empty means the present profile's.
    pub first_profile: String,
    /// The slot that each other profile last had.
    pub other_slots: BTreeMap<String, SaveSlot>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            last_slot: SaveSlot(1),
            profile: "Player".to_owned(),
            profiles: Vec::new(),
            first_profile: String::new(),
            other_slots: BTreeMap::new(),
        }
    }
}

impl save::Settings for Settings {
    fn sanitize(&mut self) {
        for slot in self.other_slots.values_mut().chain([&mut self.last_slot]) {
            slot.0 = slot.0.clamp(1, SAVE_SLOTS);
        }
        if self.profile.is_empty() {
            self.profile = Self::default().profile;
        }
        for name in self.profiles.iter_mut().chain([&mut self.profile, &mut self.first_profile]) {
            *name = name.chars().take(LONGEST_NAME).collect();
        }
    }
}
