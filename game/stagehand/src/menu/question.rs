//! Asking before something is lost.

use super::prelude::*;

/// An open question. The focus starts on No, and Yes never appears under the pointer.
#[derive(Debug, Clone, Default)]
pub struct Question(Menu);

impl Question {
    /// Opens a `.ui` file with the text `question` and the buttons `cancel` and `confirm`. With no
    /// file it is the kit's own.
    pub fn ask(file: &Option<ScreenResource>, question: &str, ctx: &mut ScriptContext) -> Self {
        let file = built_in::QUESTION.unless(file, ctx.resource_manager);
        let mut menu = Menu::open(&file, ctx).with_back("cancel");
        menu.screen().set_text("question", question);
        menu.focus("cancel");
        menu.show_destructive("confirm");
        Self(menu)
    }

    /// Call it in every frame. Returns the answer once there is one, and closes the screen. A screen
    /// that did not open answers no.
    pub fn update(&mut self, ctx: &mut ScriptContext) -> Option<bool> {
        let answer = match self.0.update(ctx).as_deref() {
            Some("confirm") => true,
            Some("cancel") => false,
            _ if !self.0.screen().is_open() => false,
            _ => return None,
        };
        self.0.screen().close();
        Some(answer)
    }
}

status! {
    /// An overlay that holds game time and asks a question. No returns to the status below.
    #[non_exhaustive]
    Confirmation "3f0c6f0e-51b7-4b53-9a55-6f1d0a7cd007" {
        /// A .ui file with the text question and the buttons cancel and confirm. Empty means the kit's own.
        #[reflect(tag = "start")]
        screen: Option<ScreenResource>,
        /// What is asked.
        #[reflect(tag = "start")]
        question: String = "Are you sure?".to_owned(),
        /// The status that Yes changes to. Empty quits the game.
        #[reflect(tag = "stagehand-status")]
        yes: String,
    }
    running {
        asked: Question,
    }
}

impl Status for Confirmation {
    fn create(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let question = ctx.screens().say(&self.question, &[]);
        self.asked = Question::ask(&self.screen, &question, ctx);
        ctx.time().pause();
        Ok(())
    }

    fn execute(&mut self, ctx: &mut ScriptContext) -> GameResult {
        match self.asked.update(ctx) {
            Some(true) if self.yes.is_empty() => ctx.menus().quit(),
            Some(true) => ctx.statuses().change(&self.yes),
            Some(false) => ctx.statuses().pop(),
            None => (),
        }
        Ok(())
    }
}
