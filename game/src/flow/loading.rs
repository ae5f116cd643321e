//! Loading a level behind a progress bar.

use super::{prelude::*, GAME, MENU};
use crate::{arena::Field, run::Mode};
use fyrox::gui::{progress_bar::ProgressBarMessage, widget::WidgetMessage};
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

#[derive(Debug, Clone, Copy, Default, PartialEq)]
enum Phase {
    /// The menu's camera zooms in on its planet, and the screen fades in. From 0 to 1.
    Diving(f32),
    #[default]
    Loading,
    /// After a dive, the screen fades out. From 0 to 1.
    Surfacing(f32),
}

#[derive(Debug, Clone, Default)]
struct State {
    screen: Screen,
    phase: Phase,
    dived: bool,
}

status! {
    /// Loads a level. If that fails, it returns to the menu with the cause.
    Loading "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a1004" {
        /// A .ui file with a progress bar named progress, below a widget named curtain.
        #[reflect(tag = "start")]
        screen: Option<ScreenResource>,
        /// The scene of Arena. It is a path, so that the scene is not loaded until it is played.
        arena: PathBuf,
        /// The scene of Galaxy. With none, Explore is disabled.
        galaxy: PathBuf,
        /// Seconds in which Explore zooms in on the planet behind the menu, and fades.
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
        self.state.phase = Phase::Loading;
        let game = ctx.game();
        (game.arena, game.failure) = (Field::after(&game.arena, game.seed), None);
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
            LevelState::Ready if self.state.dived => self.state.phase = Phase::Surfacing(0.0),
            LevelState::Ready => ctx.statuses().change(GAME),
            LevelState::Failed(cause) => fail(cause, ctx),
            LevelState::Empty => ctx.statuses().change(MENU),
        }
    }

    fn draw_curtain(&self, share: f32) {
        self.state.screen.send("curtain", WidgetMessage::Opacity(Some(share.clamp(0.0, 1.0))));
    }
}

impl Status for Loading {
    fn create(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let screen = Screen::open(&self.screen, ctx);
        let game = ctx.game();
        let dived = matches!(game.destination, Destination::Mode(Mode::Galaxy))
            && game.galaxy.is_backdrop();
        self.state = State { screen, phase: Phase::Diving(0.0), dived };
        if dived {
            self.draw_curtain(0.0);
        } else {
            self.load(ctx);
        }
        Ok(())
    }

    fn execute(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let step = ctx.dt / self.zoom_time.max(ctx.dt);
        match self.state.phase {
            Phase::Diving(done) if done < 1.0 => {
                self.state.phase = Phase::Diving(done + step);
                ctx.game().galaxy.dive(done);
                self.draw_curtain((done + step) * 3.0 - 2.0);
            }
            Phase::Diving(_) => self.load(ctx),
            Phase::Loading => self.watch(ctx),
            Phase::Surfacing(done) if done < 1.0 => {
                self.state.phase = Phase::Surfacing(done + step * 3.0);
                self.draw_curtain(1.0 - done);
            }
            Phase::Surfacing(_) => ctx.statuses().change(GAME),
        }
        Ok(())
    }
}
