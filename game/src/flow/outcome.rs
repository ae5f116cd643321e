//! The screen after a win or a death.

use super::{prelude::*, LOADING, MENU, SHOP};
use crate::{
    arena::Outcome,
    progress::Player,
    widgets::{self, with_commas},
};

status! {
    /// Holds game time, shows how a game of Arena ended, and offers another or the endless waves.
    OutcomeStatus "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a1008" {
        /// A .ui file with the texts won, lost and summary, and the buttons retry and to-menu. It may
        /// have the texts time, best-time, score and best-score, and the buttons endless and shop.
        #[reflect(tag = "start")]
        screen: Option<ScreenResource>,
    }
    running {
        buttons: Buttons,
    }
}

fn as_clock(seconds: u32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

impl Status for OutcomeStatus {
    fn create(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.buttons = Buttons::open(&self.screen, ctx);
        ctx.time().pause();
        let best = ctx.saves().with(|saves| saves.get::<Player>().ok().cloned());
        let best = best.flatten().unwrap_or_default();
        let (screen, field) = (self.buttons.screen().clone(), &ctx.game().arena);
        let (tally, has_won) = (&field.tally, field.tally.outcome == Some(Outcome::Won));
        screen.set_visible("won", has_won);
        screen.set_visible("lost", !has_won);
        let summary = format!(
            "Wave {}   ·   {} defeated   ·   Longest combo {}",
            tally.wave, tally.kills, tally.longest_combo
        );
        screen.set_text("summary", summary);

        let best_time = best.best_time.map(|time| format!("Quickest win {}", as_clock(time)));
        let best_score = if tally.score > best.score_to_beat {
            "A new best!".to_owned()
        } else {
            format!("Best {}", with_commas(best.best_score.into()))
        };
        widgets::write(&screen, "time", as_clock(tally.seconds));
        widgets::write(&screen, "best-time", best_time.unwrap_or("No win yet".to_owned()));
        widgets::write(&screen, "score", with_commas(tally.score.into()));
        widgets::write(&screen, "best-score", best_score);

        let can_go_on = has_won && field.has_endless_waves;
        widgets::show(&screen, "endless", can_go_on);
        self.buttons.focus(if can_go_on { "endless" } else { "retry" });
        Ok(())
    }

    fn execute(&mut self, ctx: &mut ScriptContext) -> GameResult {
        match self.buttons.update(ctx).as_deref() {
            Some("endless") => {
                let field = &mut ctx.game().arena;
                field.tally.outcome = None;
                field.since_outcome = 0.0;
                ctx.statuses().pop();
            }
            Some("shop") => ctx.statuses().push(SHOP),
            Some("retry") => ctx.statuses().change(LOADING),
            Some("to-menu") => ctx.statuses().change(MENU),
            _ => (),
        }
        Ok(())
    }

    fn cover(&mut self, _: &mut ScriptContext) -> GameResult {
        self.buttons.set_visible(false);
        Ok(())
    }

    fn uncover(&mut self, _: &mut ScriptContext) -> GameResult {
        self.buttons.set_visible(true);
        Ok(())
    }
}
