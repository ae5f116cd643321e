//! What the player has set: it is kept in the config file, and applies itself.

use crate::{
    audio::Audio,
    feel::FeelPlugin,
    input::{ChangedControls, Controls},
    macros::derives::*,
    save::{ConfigFile, ConfigFormat, SaveSlot, Settings},
    screen::Screens,
    shared::shared_plugin,
    vfx::{Quality, VfxPlugin},
};
use fyrox::{
    core::log::Log,
    engine::GraphicsContext,
    plugin::{error::GameResult, Plugin, PluginContext},
    window::Fullscreen,
};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

/// The kit's keys of `config.json`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Preferences {
    /// The save slot that was last chosen.
    pub last_slot: SaveSlot,
    /// Whether the window fills the screen.
    pub fullscreen: bool,
    /// The volume of music, from 0 to 1.
    pub music: f32,
    /// The volume of sound effects, from 0 to 1.
    pub effects: f32,
    /// How much the camera shakes, from 0 to 2.
    pub shake: f32,
    /// How fast the mouse and the right stick turn the view, from 0.1 to 3.
    pub mouse_speed: f32,
    /// How much of the effects is shown.
    pub quality: Quality,
    /// The controls of the actions that the player has rebound.
    pub controls: ChangedControls,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            last_slot: SaveSlot::default(),
            fullscreen: false,
            music: 0.6,
            effects: 0.8,
            shake: 1.0,
            mouse_speed: 1.0,
            quality: Quality::default(),
            controls: ChangedControls::new(),
        }
    }
}

impl Settings for Preferences {
    fn sanitize(&mut self) {
        self.music = self.music.clamp(0.0, 1.0);
        self.effects = self.effects.clamp(0.0, 1.0);
        self.shake = self.shake.clamp(0.0, 2.0);
        self.mouse_speed = self.mouse_speed.clamp(0.1, 3.0);
    }
}

shared_plugin! {
    /// The player's [`Preferences`]. They touch nothing until they are loaded, which a Settings Menu
    /// script does. From then on each change is applied and written in the next frame.
    PlayerSettings(State)
}

#[derive(Default)]
struct State {
    audio: Audio,
    feel: FeelPlugin,
    effects: VfxPlugin,
    controls: Controls,
    screens: Screens,
    /// The runner's save folder.
    folder: Option<PathBuf>,
    file: Option<ConfigFile<Preferences>>,
    /// `None` until they are loaded.
    wanted: Option<Preferences>,
    applied: Option<Preferences>,
    is_fullscreen: bool,
}

impl PlayerSettings {
    pub(crate) fn new(
        audio: &Audio,
        feel: &FeelPlugin,
        effects: &VfxPlugin,
        controls: &Controls,
        screens: &Screens,
    ) -> Self {
        let settings = Self::default();
        *settings.state.borrow_mut() = State {
            audio: audio.clone(),
            feel: feel.clone(),
            effects: effects.clone(),
            controls: controls.clone(),
            screens: screens.clone(),
            ..State::default()
        };
        settings
    }

    /// Reads `config.json` in the runner's save folder, unless the settings are loaded. With no runner
    /// and no [`Self::open`], they last until the game quits.
    pub fn load(&self) {
        let mut state = self.state.borrow_mut();
        if state.wanted.is_none() {
            let file = state.folder.as_ref().map(ConfigFile::load);
            state.take_up(file, Vec::new());
        }
    }

    /// Reads `config.json` in `folder`, and keeps changes there.
    pub fn open(&self, folder: impl AsRef<Path>) {
        self.state.borrow_mut().take_up(Some(ConfigFile::load(folder)), Vec::new());
    }

    /// Like [`Self::open`], for a game whose own settings `T` are in the same file. The file has `T`'s
    /// version. The warnings of both are logged and shown.
    pub fn open_beside<T: Settings>(&self, folder: impl AsRef<Path>) -> ConfigFile<T> {
        let (folder, format) = (folder.as_ref(), ConfigFormat::of::<T>());
        let mut games = ConfigFile::<T>::load_beside::<Preferences>(folder, format);
        let own = ConfigFile::load_beside::<T>(folder, format);
        self.state.borrow_mut().take_up(Some(own), games.take_warnings());
        games
    }

    /// The settings now. This loads them if need be.
    pub fn get(&self) -> Preferences {
        self.load();
        self.state.borrow().wanted.clone().unwrap_or_default()
    }

    /// Changes the settings, and brings them into range.
    pub fn edit(&self, change: impl FnOnce(&mut Preferences)) {
        let mut settings = self.get();
        change(&mut settings);
        settings.sanitize();
        self.state.borrow_mut().wanted = Some(settings);
    }

    pub(crate) fn set_folder(&self, folder: Option<PathBuf>) {
        self.state.borrow_mut().folder = folder;
    }

    /// The saves open before any script can say whether this game uses the settings.
    pub(crate) fn last_slot_on_disk(&self) -> SaveSlot {
        let file = self.state.borrow().folder.as_ref().map(ConfigFile::<Preferences>::load);
        file.map(|file| file.get().last_slot).unwrap_or_default()
    }

    /// A shared file is migrated by the game's code, which is about to be unloaded.
    pub(crate) fn forget_games(&self) {
        if let Some(file) = &mut self.state.borrow_mut().file {
            file.forget_migrations();
        }
    }
}

impl State {
    fn take_up(&mut self, mut file: Option<ConfigFile<Preferences>>, mut warnings: Vec<String>) {
        for warning in file.iter_mut().flat_map(ConfigFile::take_warnings) {
            if !warnings.contains(&warning) {
                warnings.push(warning);
            }
        }
        warnings.into_iter().for_each(|warning| self.warn(warning));
        self.wanted = Some(file.as_ref().map(|file| file.get().clone()).unwrap_or_default());
        self.controls
            .name_changes_file(file.as_ref().map(|file| file.path().display().to_string()));
        self.file = file;
        self.applied = None;
        self.apply();
    }

    fn apply(&mut self) {
        let Some(wanted) = &mut self.wanted else { return };
        if self.applied.as_ref().is_none_or(|applied| applied.controls != wanted.controls) {
            self.controls.set_changes(wanted.controls.clone());
        } else if !self.controls.has_changes(&wanted.controls) {
            wanted.controls = self.controls.changes();
        }
        if self.applied.as_ref() == Some(wanted) {
            return;
        }
        self.audio.set_volumes(wanted.music, wanted.effects);
        self.feel.set_shake(wanted.shake);
        self.effects.set_quality(wanted.quality);
        self.controls.set_look_speed(wanted.mouse_speed);
        self.applied = Some(wanted.clone());
        let Some(file) = &mut self.file else { return };
        file.edit(|kept| *kept = wanted.clone());
        let failure = file.save().err().map(|error| error.to_string());
        file.take_warnings().into_iter().chain(failure).for_each(|warning| self.warn(warning));
    }

    fn warn(&self, warning: String) {
        Log::warn(&warning);
        self.screens.notify(warning);
    }
}

impl Plugin for PlayerSettings {
    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        let state = &mut *self.state.borrow_mut();
        state.apply();
        let fullscreen = state.applied.as_ref().is_some_and(|settings| settings.fullscreen);
        if let GraphicsContext::Initialized(graphics) = &*ctx.graphics_context {
            if std::mem::replace(&mut state.is_fullscreen, fullscreen) != fullscreen {
                graphics.window.set_fullscreen(fullscreen.then_some(Fullscreen::Borderless(None)));
            }
        }
        Ok(())
    }

    fn on_deinit(&mut self, _: PluginContext) -> GameResult {
        self.state.borrow_mut().apply();
        Ok(())
    }
}
