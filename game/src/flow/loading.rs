//! Loading a level behind a progress bar, or diving into the galaxy that is behind the menu.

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

#[derive(Debug, Clone, Default)]
struct State {
    screen: Screen,
    /// How far the dive has come, from 0 to 1.
    dive: Option<f32>,
}

status! {
    /// Loads a level. If that fails, it returns to the menu with the cause.
    Loading "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a1004" {
        /// A .ui file with a progress bar named progress.
        #[reflect(tag = "start")]
        screen: Option<ScreenResource>,
        /// The scene of Arena. It is a path, so that the scene is not loaded until it is played.
        arena: PathBuf,
        /// The scene of Galaxy. With none, Explore is disabled.
        galaxy: PathBuf,
        /// Seconds in which Explore dives from the menu's camera to the player.
        #[reflect(min_value = 0.0, max_value = 10.0, step = 0.1)]
        zoom_time: f32 = 1.2,
    }
    running {
        state: State,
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

/// Returns to the menu, which shows the cause.
pub(super) fn fail(cause: String, ctx: &mut ScriptContext) {
    ctx.game().failure = Some(cause);
    ctx.statuses().change(MENU);
}

impl Loading {
    fn load(&mut self, ctx: &mut ScriptContext) {
        self.state.screen = Screen::open(&self.screen, ctx);
        let game = ctx.game();
        game.galaxy.end(false);
        let continues = std::mem::take(&mut game.continues);
        let path = match game.destination.clone() {
            Destination::Scene(path) => path,
            Destination::Mode(mode) => match self.scene_of(mode) {
                Some(path) => path.to_owned(),
                None => {
                    let cause = "cannot be played: the Loading status has no scene for it";
                    return fail(format!("{mode:?} {cause}."), ctx);
                }
            },
        };
        let world = ctx.saved_world();
        if continues && world.saved_level().as_ref() == Some(&path) {
            world.resume();
        } else if continues || self.is_galaxy(&path) {
            ctx.levels().load(path);
        } else {
            world.restart(path);
        }
    }

    /// The galaxy always goes on, as its blocks do.
    fn is_galaxy(&self, path: &Path) -> bool {
        path.canonicalize().is_ok_and(|path| self.galaxy.canonicalize().ok() == Some(path))
    }

    fn watch(&mut self, ctx: &mut ScriptContext) {
        match ctx.levels().state() {
            LevelState::Loading(progress) => {
                self.state.screen.send("progress", ProgressBarMessage::Progress(progress));
                // A level that has started opens its own screens.
                if ctx.levels().current().is_some() {
                    ctx.screens().raise(&self.state.screen);
                }
            }
            LevelState::Ready => ctx.statuses().change(GAME),
            LevelState::Failed(cause) => fail(cause, ctx),
            LevelState::Empty => ctx.statuses().change(MENU),
        }
    }
}

impl Status for Loading {
    fn create(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let game = ctx.game();
        game.arena = Field::after(&game.arena, game.seed);
        game.failure = None;
        let is_in_view = matches!(game.destination, Destination::Mode(Mode::Galaxy))
            && game.galaxy.is_backdrop();
        self.state = State::default();
        if is_in_view && ctx.saved_world().play_preview() {
            self.state.dive = Some(0.0);
        } else {
            self.load(ctx);
        }
        Ok(())
    }

    fn execute(&mut self, ctx: &mut ScriptContext) -> GameResult {
        match &mut self.state.dive {
            None => self.watch(ctx),
            Some(done) if *done < 1.0 => {
                *done = (*done + ctx.dt / self.zoom_time.max(ctx.dt)).min(1.0);
                ctx.game().galaxy.dive(*done);
            }
            Some(_) => {
                ctx.game().galaxy.end_dive();
                ctx.statuses().change(GAME);
            }
        }
        Ok(())
    }
}
