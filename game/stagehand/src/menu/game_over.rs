//! The screen at the end of a game.

use super::{prelude::*, saved_game};
use crate::save::{SaveAccess, Saves};

status! {
    /// Holds game time, and offers another try. Push it, or change to it, when the game is lost or won.
    #[non_exhaustive]
    GameOver "3f0c6f0e-51b7-4b53-9a55-6f1d0a7cd008" {
        /// A .ui file with the text heading and the buttons retry and to-menu. Empty means the kit's own.
        #[reflect(tag = "start")]
        screen: Option<ScreenResource>,
        /// What it says, such as "You win". Empty keeps the file's text.
        #[reflect(tag = "start")]
        heading: String,
        /// The status that Try again changes to. Empty hides the button.
        #[reflect(tag = "stagehand-status")]
        retry: String = "Loading".to_owned(),
        /// The status that Main menu changes to. Empty hides the button.
        #[reflect(tag = "stagehand-status")]
        title: String = "Title".to_owned(),
        /// Whether both buttons go back to the last save. Nothing is saved meanwhile.
        goes_back_to_save: bool,
    }
    running {
        menu: Menu,
        /// The status that follows, once the save has been loaded.
        next: Option<String>,
    }
}

impl GameOver {
    /// The open screen, for a game that shows more on it, such as a score.
    pub fn shown(&self) -> &Screen {
        self.menu.screen()
    }
}

impl Status for GameOver {
    fn create(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.menu =
            Menu::open(&built_in::GAME_OVER.unless(&self.screen, ctx.resource_manager), ctx);
        hide_unlinked(&self.menu, &[("retry", &self.retry), ("to-menu", &self.title)], ctx);
        if !self.heading.is_empty() {
            self.shown().set_text("heading", ctx.screens().say(&self.heading, &[]));
        }
        ctx.time().pause();
        self.next = None;
        if *self.goes_back_to_save {
            ctx.saves().with(Saves::abandon);
        } else {
            // A game that was saved as it was lost ends again as it is resumed. Try again must restart it.
            SavedGame::of(ctx).count_as_played();
        }
        Ok(())
    }

    fn execute(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if self.next.is_none() {
            self.next = match self.menu.update(ctx).as_deref() {
                Some("retry") => Some((*self.retry).clone()),
                Some("to-menu") => Some((*self.title).clone()),
                _ => return Ok(()),
            };
            if *self.goes_back_to_save {
                ctx.saves().with(Saves::reload);
            }
        }
        let is_waiting = *self.goes_back_to_save && saved_game::is_waiting(ctx);
        if let Some(next) = self.next.take_if(|_| !is_waiting) {
            ctx.statuses().change(&next);
        }
        Ok(())
    }
}
