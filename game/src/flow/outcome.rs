//! The screen after a win or a death.

use super::{prelude::*, LOADING, MENU};
use crate::arena::Outcome;

status! {
    /// Shows how a game of Arena ended, and offers another.
    OutcomeStatus "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a1008" {
        /// A .ui file with the texts won, lost and summary, and the buttons retry and to-menu.
        screen: Option<ScreenResource>,
    }
    running {
        state: Buttons,
    }
}

impl Status for OutcomeStatus {
    fn create(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.state = Buttons::open(&self.screen, &["retry", "to-menu"], ctx);
        let (screen, tally) = (&self.state.screen, &ctx.game().arena.tally);
        screen.set_visible("won", tally.outcome == Some(Outcome::Won));
        screen.set_visible("lost", tally.outcome != Some(Outcome::Won));
        let summary = format!(
            "Wave {}   ·   {} defeated   ·   Longest combo {}",
            tally.wave, tally.kills, tally.longest_combo
        );
        screen.set_text("summary", summary);
        ctx.time().pause();
        Ok(())
    }

    fn execute(&mut self, ctx: &mut ScriptContext) -> GameResult {
        match self.state.update(ctx).as_deref() {
            Some("retry") => ctx.statuses().change(LOADING),
            Some("to-menu") => ctx.statuses().change(MENU),
            _ => (),
        }
        Ok(())
    }
}
