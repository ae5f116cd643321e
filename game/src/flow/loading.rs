//! Loading a level behind a progress bar.

use super::{prelude::*, GAME, MENU};
use crate::{arena::Field, run::Mode};
use fyrox::gui::progress_bar::ProgressBarMessage;
use fyrox_stagehand::level::LevelState;
use std::path::{Path, PathBuf};

/// What the Loading status loads.
#[derive(Debug, Clone)]
pub(crate) enum Destination {
    Mode(Mode),
    Scene(PathBuf),
}

impl Default for Destination {
    fn default() -> Self {
        Self::Mode(Mode::Arena)
    }
}

script! {
    /// Loads a level. If that fails, it returns to the menu with the cause.
    Loading "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a1004" with Screen {
        /// A .ui file with a progress bar named progress.
        screen: Option<ScreenResource>,
        /// The scene of Arena. It is a path, so that the scene is not loaded until it is played.
        arena: PathBuf,
        /// The scene of Galaxy. With none, Explore is disabled.
        galaxy: PathBuf,
    }
}

impl Loading {
    pub(super) fn scene_of(&self, mode: Mode) -> Option<&Path> {
        let path = match mode {
            Mode::Arena => &self.arena,
            Mode::Galaxy => &self.galaxy,
        };
        Some(path.as_path()).filter(|path| *path != Path::new(""))
    }

    pub(super) fn mistakes(&self) -> Vec<String> {
        let missing = |mode| {
            let path = self.scene_of(mode).filter(|path| !path.is_file())?;
            Some(format!("Loading field {mode:?}: there is no file {}.", path.display()))
        };
        [Mode::Arena, Mode::Galaxy].into_iter().filter_map(missing).collect()
    }
}

fn fail(cause: String, ctx: &mut ScriptContext) {
    ctx.game().failure = Some(cause);
    ctx.statuses().change(MENU);
}

impl Status for Loading {
    fn create(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.state = Screen::open(&self.screen, ctx);
        let game = ctx.game();
        (game.arena, game.failure) = (Field::after(&game.arena, game.seed), None);
        game.galaxy = Default::default();
        match game.destination.clone() {
            Destination::Scene(path) => ctx.levels().load(path),
            Destination::Mode(mode) => match self.scene_of(mode) {
                Some(path) => ctx.levels().load(path),
                None => fail(
                    format!("{mode:?} cannot be played: the Loading status has no scene for it."),
                    ctx,
                ),
            },
        }
        Ok(())
    }

    fn execute(&mut self, ctx: &mut ScriptContext) -> GameResult {
        match ctx.levels().state() {
            LevelState::Loading(progress) => {
                self.state.send("progress", ProgressBarMessage::Progress(progress));
                // A level that has started opens its own screens.
                if ctx.levels().current().is_some() {
                    ctx.screens().raise(&self.state);
                }
            }
            LevelState::Ready => ctx.statuses().change(GAME),
            LevelState::Failed(cause) => fail(cause, ctx),
            LevelState::Empty => ctx.statuses().change(MENU),
        }
        Ok(())
    }

    fn exit(&mut self, _: &mut ScriptContext) -> GameResult {
        self.state.close();
        Ok(())
    }
}

status_script!(Loading);
