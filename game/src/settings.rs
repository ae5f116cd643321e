//! What the config file remembers.

use fyrox_stagehand::save::{self, SaveSlot};
use serde::{Deserialize, Serialize};

pub(crate) const SAVE_SLOTS: u8 = 3;
pub(crate) const MOST_PROFILES: usize = 4;
pub(crate) const LONGEST_NAME: usize = 256;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Settings {
    pub last_slot: SaveSlot,
    pub profile: String,
    /// The last used first.
    pub profiles: Vec<String>,
    pub fullscreen: bool,
    pub music: f32,
    pub effects: f32,
    pub shake: f32,
    pub mouse_speed: f32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            last_slot: SaveSlot(1),
            profile: "Player".to_owned(),
            profiles: Vec::new(),
            fullscreen: false,
            music: 0.6,
            effects: 0.8,
            shake: 1.0,
            mouse_speed: 1.0,
        }
    }
}

impl save::Settings for Settings {
    fn sanitize(&mut self) {
        self.last_slot.0 = self.last_slot.0.clamp(1, SAVE_SLOTS);
        self.music = self.music.clamp(0.0, 1.0);
        self.effects = self.effects.clamp(0.0, 1.0);
        self.shake = self.shake.clamp(0.0, 2.0);
        self.mouse_speed = self.mouse_speed.clamp(0.1, 3.0);
        for name in self.profiles.iter_mut().chain([&mut self.profile]) {
            *name = name.chars().take(LONGEST_NAME).collect();
        }
    }
}
