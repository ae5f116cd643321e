//! The codex: what is known of the planet behind the menu, of its neighbours, and of the objectives.

use super::prelude::*;
use crate::widgets::{self, as_words, with_commas};
use cubeworld::space::Cycle;
use fyrox_stagehand::input::MenuInput;

/// The kinds of block that fit in each of the two columns.
const ROWS: usize = 9;

status! {
    /// Shows a body's kind, spin, orbit and remaining blocks, and ticks off the objectives.
    Codex "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a100b" {
        /// A .ui file with the buttons previous, next and back, and the texts body-name, kind, spin,
        /// orbit, blocks-0, totals-0, blocks-1 and totals-1. It may have the texts ticks and objectives.
        #[reflect(tag = "start")]
        screen: Option<ScreenResource>,
    }
    running {
        state: Buttons,
    }
}

fn turn(cycle: Cycle) -> String {
    let seconds = cycle.period.round() as u64;
    let period = match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes} min {seconds} s"),
        (hours, minutes, _) => format!("{hours} h {minutes} min"),
    };
    format!("once in {period}, tilted {:.0}°", cycle.tilt())
}

impl Codex {
    fn list_objectives(&self, ctx: &mut ScriptContext) {
        let (mut ticks, mut texts) = (String::new(), String::new());
        for (text, is_done) in ctx.game().galaxy.objectives() {
            ticks += if is_done { "✓\n" } else { "□\n" };
            texts += &(text + "\n");
        }
        widgets::write(self.state.screen(), "ticks", ticks.trim_end());
        widgets::write(self.state.screen(), "objectives", texts.trim_end());
    }

    /// Moves this many bodies on from the one that is shown.
    fn turn_page(&self, by: isize, ctx: &mut ScriptContext) {
        let Some((body, parent, census)) = ctx.game().galaxy.survey(by) else { return };
        let screen = self.state.screen();
        screen.set_text("body-name", &body.name);
        screen.set_text("kind", format!("{}, {} blocks across", as_words(&body.kind), body.size));
        screen.set_text("spin", format!("Spins {}", turn(body.spin)));
        let orbit = body.orbit.zip(parent).map(|(orbit, parent)| {
            format!(
                "Circles {parent} at {} m,\n{}",
                with_commas(body.orbit_radius as u64),
                turn(orbit)
            )
        });
        screen.set_text("orbit", orbit.unwrap_or("Stands at the centre of its system".to_owned()));

        let mut rows: Vec<_> =
            census.into_iter().map(|(name, count)| (as_words(&name), count)).collect();
        if rows.len() > 2 * ROWS {
            let rest = rows.split_off(2 * ROWS - 1).iter().map(|(_, count)| count).sum();
            rows.push(("Others".to_owned(), rest));
        }
        let (left, right) = rows.split_at(rows.len().div_ceil(2));
        for (at, column) in [left, right].into_iter().enumerate() {
            let (names, totals): (Vec<_>, Vec<_>) =
                column.iter().map(|(name, count)| (name.as_str(), with_commas(*count))).unzip();
            screen.set_text(&format!("blocks-{at}"), names.join("\n"));
            screen.set_text(&format!("totals-{at}"), totals.join("\n"));
        }
    }
}

impl Status for Codex {
    fn create(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.state = Buttons::open(&self.screen, ctx)
            .with_back("back")
            .with_shortcut(MenuInput::Left, "previous")
            .with_shortcut(MenuInput::Right, "next");
        self.state.focus("back");
        self.turn_page(0, ctx);
        self.list_objectives(ctx);
        Ok(())
    }

    fn execute(&mut self, ctx: &mut ScriptContext) -> GameResult {
        match self.state.update(ctx).as_deref() {
            Some("previous") => self.turn_page(-1, ctx),
            Some("next") => self.turn_page(1, ctx),
            Some("back") => ctx.statuses().pop(),
            _ => (),
        }
        Ok(())
    }

    fn exit(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.game().galaxy.end_survey();
        self.state.screen().close();
        Ok(())
    }
}
