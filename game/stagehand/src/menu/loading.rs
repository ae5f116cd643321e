//! Loading a level behind a progress bar.

use super::prelude::*;
use crate::level::LevelState;
use fyrox::gui::progress_bar::ProgressBarMessage;
use std::path::{Path, PathBuf};

status! {
    /// Loads a level, and goes on when it is ready. If a script has just asked for a level, it waits
    /// for that one.
    #[non_exhaustive]
    LoadingScreen "3f0c6f0e-51b7-4b53-9a55-6f1d0a7cd002" {
        /// A .ui file with a progress bar named progress. Empty means the kit's own.
        #[reflect(tag = "start")]
        screen: Option<ScreenResource>,
        /// The scene to load. Empty starts the last level again.
        #[reflect(tag = "start")]
        level: PathBuf,
        /// The status that follows.
        #[reflect(tag = "stagehand-status")]
        next: String = "Play".to_owned(),
        /// The status that follows if the level does not load. The cause is shown as a notice.
        #[reflect(tag = "stagehand-status")]
        failed: String = "Title".to_owned(),
    }
    running {
        shown: Screen,
    }
}

impl Status for LoadingScreen {
    fn create(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.shown =
            Screen::open(&built_in::LOADING.unless(&self.screen, ctx.resource_manager), ctx);
        let levels = ctx.levels();
        let is_asked_for = matches!(levels.state(), LevelState::Loading(_));
        if is_asked_for || SavedGame::of(ctx).has_just_restored() {
            return Ok(());
        }
        let own = Some((*self.level).clone()).filter(|level| level != Path::new(""));
        if let Some(level) = own.or(levels.last_path()) {
            levels.load(level);
        }
        Ok(())
    }

    fn execute(&mut self, ctx: &mut ScriptContext) -> GameResult {
        match ctx.levels().state() {
            LevelState::Loading(progress) => {
                self.shown.send("progress", ProgressBarMessage::Progress(progress));
                // A level that has started opens its own screens.
                ctx.screens().raise(&self.shown);
            }
            LevelState::Failed(cause) => {
                ctx.screens().notify(cause);
                ctx.statuses().change(if self.failed.is_empty() {
                    &self.next
                } else {
                    &self.failed
                });
            }
            LevelState::Ready | LevelState::Empty => ctx.statuses().change(&self.next),
        }
        Ok(())
    }
}
