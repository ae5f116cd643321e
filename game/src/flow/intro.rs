//! The first screen.

use super::{prelude::*, LOGIN};

status! {
    /// Shows a screen for a while. Any key or click skips it.
    Intro "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a1001" {
        /// A .ui file with a button named continue.
        #[reflect(tag = "start")]
        screen: Option<ScreenResource>,
        /// Seconds until the game goes on by itself.
        #[reflect(min_value = 0.0, max_value = 60.0, step = 0.5)]
        #[reflect(tag = "start")]
        seconds: f32 = 5.0,
    }
    running {
        state: Screen,
    }
}

impl Status for Intro {
    fn create(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.state = Screen::open(&self.screen, ctx);
        let seconds = *self.seconds;
        ctx.routines().start(|routine| async move {
            routine.real_seconds(seconds).await;
            routine.with(|world| world.statuses().change(LOGIN));
        });
        Ok(())
    }

    fn execute(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let clicked =
            ctx.screens().messages().iter().any(|message| self.state.clicked(message).is_some());
        if clicked || ctx.actions().any_key {
            ctx.statuses().change(LOGIN);
        }
        Ok(())
    }
}
