//! Where each profile keeps its saves.

use crate::{
    prelude::*,
    progress,
    settings::{Settings, LONGEST_NAME, MOST_PROFILES},
};
use fyrox_stagehand::save::{SaveService, SaveSlot};
use std::path::PathBuf;

/// What it takes to open a profile's saves.
#[derive(Debug, Clone)]
pub(crate) struct SaveFolder {
    /// The folder of the config file.
    pub root: PathBuf,
    /// The seed of new saves, if the command line gives one.
    pub seed: Option<u64>,
}

impl SaveFolder {
    /// A name is any text, so the folder has its checksum.
    fn of_profile(&self, name: &str) -> PathBuf {
        self.root.join(format!("profile-{:08x}", crc32fast::hash(name.as_bytes())))
    }

    /// A profile that has a folder keeps it, whatever a damaged config file says of the first one.
    pub fn open(&self, settings: &Settings, slot: SaveSlot, saves: &SaveService) {
        let Settings { profile, first_profile, .. } = settings;
        let own = self.of_profile(profile);
        let is_first = (first_profile.is_empty() || first_profile == profile) && !own.is_dir();
        let folder = if is_first { self.root.clone() } else { own };
        saves.open(folder, progress::layout(self.seed), slot);
    }
}

/// Makes `name` the profile that plays, and opens the slot that it last had.
pub(crate) fn log_in(name: &str, ctx: &mut ScriptContext) {
    let name: String = name.chars().take(LONGEST_NAME).collect();
    let mut settings = ctx.game().settings();
    settings.profiles.retain(|other| *other != name);
    settings.profiles.insert(0, name.clone());
    settings.profiles.truncate(MOST_PROFILES);
    let before = std::mem::replace(&mut settings.profile, name.clone());
    if let Some(folder) = ctx.game().save_folder.clone().filter(|_| before != name) {
        if settings.first_profile.is_empty() && !folder.of_profile(&before).is_dir() {
            settings.first_profile.clone_from(&before);
        }
        if let Some(slot) = ctx.saves().with(|saves| saves.current_slot()).flatten() {
            settings.other_slots.insert(before, slot);
        }
        let slot = settings.other_slots.remove(&name).unwrap_or(SaveSlot(1));
        ctx.player_settings().edit(|kit_settings| kit_settings.last_slot = slot);
        folder.open(&settings, slot, &ctx.saves());
    }
    ctx.game().edit_settings(|stored| *stored = settings);
}
