//! The title screen.

use super::{prelude::*, saved_game, Question};
use crate::save::SaveAccess;

status! {
    /// The first menu. It holds game time, so a level behind it stands still.
    #[non_exhaustive]
    TitleMenu "3f0c6f0e-51b7-4b53-9a55-6f1d0a7cd001" {
        /// A .ui file with the text title and the buttons continue, play, saves, settings and quit.
        /// Empty means the kit's own.
        #[reflect(tag = "start")]
        screen: Option<ScreenResource>,
        /// The game's name. Empty keeps the file's text.
        #[reflect(tag = "start")]
        title: String,
        /// The status that Play and Continue change to.
        #[reflect(tag = "stagehand-status")]
        play: String = "Loading".to_owned(),
        /// The overlay that Saves opens. Empty hides the button.
        #[reflect(tag = "stagehand-status")]
        saves: String = "Saves".to_owned(),
        /// The overlay that Settings opens. Empty hides the button.
        #[reflect(tag = "stagehand-status")]
        settings: String = "Settings".to_owned(),
    }
    running {
        menu: Menu,
        can_continue: Option<bool>,
        question: Option<Question>,
        /// A new game has been asked for, and is on its way.
        is_beginning: bool,
        is_level_loading: bool,
    }
}

impl TitleMenu {
    /// With a level to go on in, Play becomes New game.
    fn offer_continue(&mut self, ctx: &mut ScriptContext) {
        let screen = self.menu.screen().clone();
        let can_continue = screen.has("continue") && SavedGame::of(ctx).can_continue();
        let before = self.can_continue.replace(can_continue);
        if before == Some(can_continue) || !screen.has("continue") {
            return;
        }
        screen.set_visible("continue", can_continue);
        self.menu.focus(if can_continue { "continue" } else { "play" });
        if can_continue {
            screen.set_text("play-label", screen.say("New game", &[]));
        } else if before.is_some() {
            screen.set_text("play-label", screen.say("Play", &[]));
        }
    }

    fn await_answer(&mut self, mut question: Question, ctx: &mut ScriptContext) {
        match question.update(ctx) {
            Some(true) => {
                let begin =
                    |saves: &mut crate::save::Saves| saves.new_game(saves.current_slot()?).ok();
                ctx.saves().with(begin);
                self.is_beginning = true;
                self.menu.set_visible(true);
            }
            Some(false) => self.menu.set_visible(true),
            None => self.question = Some(question),
        }
    }
}

impl Status for TitleMenu {
    fn create(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.menu = Menu::open(&built_in::TITLE.unless(&self.screen, ctx.resource_manager), ctx);
        hide_unlinked(&self.menu, &[("saves", &self.saves), ("settings", &self.settings)], ctx);
        if !self.title.is_empty() {
            self.menu.screen().set_text("title", ctx.screens().say(&self.title, &[]));
        }
        ctx.time().pause();
        self.can_continue = None;
        self.question = None;
        self.is_beginning = false;
        let game = SavedGame::of(ctx);
        game.set_behind_title(true);
        self.offer_continue(ctx);
        if game.take_skips_title() {
            ctx.statuses().change(&self.play);
        }
        Ok(())
    }

    fn execute(&mut self, ctx: &mut ScriptContext) -> GameResult {
        // A level opens its own screens in the last frame of its loading, after this has run.
        let was_loading = std::mem::replace(&mut self.is_level_loading, ctx.levels().is_busy());
        if was_loading || self.is_level_loading {
            ctx.screens().raise(self.menu.screen());
        }
        if let Some(question) = self.question.take() {
            self.await_answer(question, ctx);
            return Ok(());
        }
        if self.is_beginning {
            if !saved_game::is_waiting(ctx) && !ctx.levels().is_busy() {
                ctx.statuses().change(&self.play);
            }
            return Ok(());
        }
        self.offer_continue(ctx);
        match self.menu.update(ctx).as_deref() {
            Some("continue") => {
                SavedGame::of(ctx).resume();
                ctx.statuses().change(&self.play);
            }
            Some("play") if self.can_continue == Some(true) => {
                let question = ctx.screens().say("Begin a new game in place of this one?", &[]);
                self.menu.set_visible(false);
                self.question = Some(Question::ask(&None, &question, ctx));
            }
            Some("play") => ctx.statuses().change(&self.play),
            Some("saves") => ctx.statuses().push(&self.saves),
            Some("settings") => ctx.statuses().push(&self.settings),
            Some("quit") => ctx.menus().quit(),
            _ => (),
        }
        Ok(())
    }

    fn exit(&mut self, ctx: &mut ScriptContext) -> GameResult {
        SavedGame::of(ctx).set_behind_title(false);
        Ok(())
    }

    fn cover(&mut self, _: &mut ScriptContext) -> GameResult {
        self.menu.set_visible(false);
        Ok(())
    }

    fn uncover(&mut self, _: &mut ScriptContext) -> GameResult {
        self.menu.set_visible(true);
        Ok(())
    }
}
