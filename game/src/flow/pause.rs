//! The pause menu.

use super::{prelude::*, MENU, SETTINGS};

status! {
    /// Holds game time while its menu is open.
    Pause "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a1006" {
        /// A .ui file with the buttons resume, settings, to-menu and quit.
        screen: Option<ScreenResource>,
    }
    running {
        state: Buttons,
    }
}

impl Status for Pause {
    fn create(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.state = Buttons::open(&self.screen, &["resume", "settings", "to-menu", "quit"], ctx);
        ctx.time().pause();
        Ok(())
    }

    fn execute(&mut self, ctx: &mut ScriptContext) -> GameResult {
        match self.state.update(ctx).as_deref() {
            Some("resume") => ctx.statuses().pop(),
            Some("settings") => ctx.statuses().push(SETTINGS),
            Some("to-menu") => ctx.statuses().change(MENU),
            Some("quit") => ctx.game().quit = true,
            _ if ctx.actions().pressed_now(Action::Pause) => ctx.statuses().pop(),
            _ => (),
        }
        Ok(())
    }
}
