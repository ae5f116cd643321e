//! The title screen.

use super::prelude::*;

status! {
    /// The first menu. It holds game time, so a level behind it stands still.
    #[non_exhaustive]
    TitleMenu "3f0c6f0e-51b7-4b53-9a55-6f1d0a7cd001" {
        /// A .ui file with the text title and the buttons play, saves, settings and quit. Empty means
        /// the kit's own.
        screen: Option<ScreenResource>,
        /// The game's name. Empty keeps the file's text.
        title: String,
        /// The status that Play changes to.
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
        Ok(())
    }

    fn execute(&mut self, ctx: &mut ScriptContext) -> GameResult {
        // A level that has started since has opened its own screens.
        if ctx.levels().is_busy() {
            ctx.screens().raise(self.menu.screen());
        }
        match self.menu.update(ctx).as_deref() {
            Some("play") => ctx.statuses().change(&self.play),
            Some("saves") => ctx.statuses().push(&self.saves),
            Some("settings") => ctx.statuses().push(&self.settings),
            Some("quit") => ctx.menus().quit(),
            _ => (),
        }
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
