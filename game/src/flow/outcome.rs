//! The screen after a win or a death.

use super::{prelude::*, MENU};
use crate::arena::Outcome;
use fyrox_stagehand::menu::GameOver;

status! {
    /// Shows how a game of Arena ended, and offers another.
    OutcomeStatus "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a1008" {
        /// A .ui file with the texts won, lost and summary, and the buttons retry and to-menu.
        #[reflect(tag = "start")]
        screen: Option<ScreenResource>,
    }
    running {
        state: GameOver,
    }
}

impl Status for OutcomeStatus {
    fn create(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.state.screen.clone_from(&self.screen);
        *self.state.title = MENU.to_owned();
        self.state.create(ctx)?;
        let (screen, tally) = (self.state.shown(), &ctx.game().arena.tally);
        screen.set_visible("won", tally.outcome == Some(Outcome::Won));
        screen.set_visible("lost", tally.outcome != Some(Outcome::Won));
        let summary = format!(
            "Wave {}   ·   {} defeated   ·   Longest combo {}",
            tally.wave, tally.kills, tally.longest_combo
        );
        screen.set_text("summary", summary);
        Ok(())
    }

    fn execute(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.state.execute(ctx)
    }
}
