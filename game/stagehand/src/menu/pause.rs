//! The pause menu.

use super::{prelude::*, Question};

status! {
    /// An overlay that holds game time while its menu is open.
    #[non_exhaustive]
    PauseMenu "3f0c6f0e-51b7-4b53-9a55-6f1d0a7cd004" {
        /// A .ui file with the buttons resume, settings, to-menu and quit. Empty means the kit's own.
        #[reflect(tag = "start")]
        screen: Option<ScreenResource>,
        /// The overlay that Settings opens. Empty hides the button.
        #[reflect(tag = "stagehand-status")]
        settings: String = "Settings".to_owned(),
        /// The status that Main menu changes to. Empty hides the button.
        #[reflect(tag = "stagehand-status")]
        title: String = "Title".to_owned(),
        /// Whether Main menu and Quit ask first.
        asks: bool = true,
        /// The .ui file of that question. Empty means the kit's own.
        #[reflect(tag = "start")]
        question_screen: Option<ScreenResource>,
    }
    running {
        menu: Menu,
        // With the button that it is about.
        question: Option<(Question, String)>,
    }
}

impl PauseMenu {
    fn ask(&mut self, button: String, ctx: &mut ScriptContext) {
        let question = match button.as_str() {
            "quit" => ctx.screens().say("Quit the game?", &[]),
            _ => ctx.screens().say("Leave this game?", &[]),
        };
        self.menu.set_visible(false);
        self.question = Some((Question::ask(&self.question_screen, &question, ctx), button));
    }

    fn leave(&self, button: &str, ctx: &mut ScriptContext) {
        match button {
            "quit" => ctx.menus().quit(),
            _ => ctx.statuses().change(&self.title),
        }
    }
}

impl Status for PauseMenu {
    fn create(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let file = built_in::PAUSE.unless(&self.screen, ctx.resource_manager);
        self.menu = Menu::open(&file, ctx).with_back("resume");
        self.question = None;
        hide_unlinked(&self.menu, &[("settings", &self.settings), ("to-menu", &self.title)], ctx);
        ctx.time().pause();
        Ok(())
    }

    fn execute(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if let Some((mut question, button)) = self.question.take() {
            match question.update(ctx) {
                Some(true) => self.leave(&button, ctx),
                Some(false) => self.menu.set_visible(true),
                None => self.question = Some((question, button)),
            }
            return Ok(());
        }
        let Some(button) = self.menu.update(ctx) else { return Ok(()) };
        match button.as_str() {
            "resume" => ctx.statuses().pop(),
            "settings" => ctx.statuses().push(&self.settings),
            "to-menu" | "quit" if *self.asks => self.ask(button, ctx),
            "to-menu" | "quit" => self.leave(&button, ctx),
            _ => (),
        }
        Ok(())
    }

    fn cover(&mut self, _: &mut ScriptContext) -> GameResult {
        self.menu.set_visible(false);
        Ok(())
    }

    fn uncover(&mut self, _: &mut ScriptContext) -> GameResult {
        self.menu.set_visible(self.question.is_none());
        Ok(())
    }
}
