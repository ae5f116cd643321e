//! The screen at the end of a game.

use super::prelude::*;

status! {
    /// Holds game time, and offers another try. Push it, or change to it, when the game is lost or won.
    #[non_exhaustive]
    GameOver "3f0c6f0e-51b7-4b53-9a55-6f1d0a7cd008" {
        /// A .ui file with the text heading and the buttons retry and to-menu. Empty means the kit's own.
        screen: Option<ScreenResource>,
        /// What it says, such as "You win". Empty keeps the file's text.
        heading: String,
        /// The status that Try again changes to. Empty hides the button.
        #[reflect(tag = "stagehand-status")]
        retry: String = "Loading".to_owned(),
        /// The status that Main menu changes to. Empty hides the button.
        #[reflect(tag = "stagehand-status")]
        title: String = "Title".to_owned(),
    }
    running {
        menu: Menu,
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
        Ok(())
    }

    fn execute(&mut self, ctx: &mut ScriptContext) -> GameResult {
        match self.menu.update(ctx).as_deref() {
            Some("retry") => ctx.statuses().change(&self.retry),
            Some("to-menu") => ctx.statuses().change(&self.title),
            _ => (),
        }
        Ok(())
    }
}
