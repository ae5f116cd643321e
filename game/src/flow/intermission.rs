//! The break between two waves of Arena.

use super::{prelude::*, PAUSE, SHOP};
use crate::arena::CHOICES;
use fyrox::gui::image::ImageMessage;

/// Seconds in which nothing can be pressed, so that a jump from the fight chooses no upgrade.
const SETTLING: f32 = 0.4;

status! {
    /// Holds game time, offers a choice of upgrades, and leads to the overlay Shop.
    Intermission "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a100c" {
        /// A .ui file with the texts heading and hint, and the buttons shop, next and upgrade-0 to upgrade-2.
        /// Each upgrade has an image and two texts, named as it is with -icon, -name and -text.
        #[reflect(tag = "start")]
        screen: Option<ScreenResource>,
    }
    running {
        buttons: Buttons,
        /// Seconds until its buttons work.
        settling: f32,
    }
}

impl Intermission {
    fn show(&mut self, ctx: &mut ScriptContext) {
        let (inventories, tally) = (ctx.inventories(), &ctx.game().arena.tally);
        let has_chosen = tally.offer.is_empty();
        // Once it is chosen, the upgrade stays in view alone.
        let shown = if has_chosen {
            &tally.upgrades[tally.upgrades.len().saturating_sub(1)..]
        } else {
            &tally.offer[..]
        };
        let screen = self.buttons.screen().clone();
        for at in 0..CHOICES {
            let card = format!("upgrade-{at}");
            let file = shown.get(at).and_then(|id| inventories.item(id));
            let file = file.as_ref().map(|file| file.state());
            let item = file.as_ref().and_then(|file| file.data_ref());
            screen.set_visible(&card, item.is_some());
            self.buttons.set_enabled(&card, !has_chosen);
            if let Some(item) = item {
                screen.send(&format!("{card}-icon"), ImageMessage::Texture(item.icon.clone()));
                screen.set_text(&format!("{card}-name"), &item.name);
                screen.set_text(&format!("{card}-text"), &item.description);
            }
        }
        screen.set_text("heading", format!("Wave {} cleared", tally.wave));
        screen
            .set_text("hint", if has_chosen { "Yours for this game" } else { "Choose an upgrade" });
        self.buttons.set_enabled("next", has_chosen);
        self.buttons.focus(if has_chosen { "next" } else { "upgrade-0" });
    }

    fn choose(&mut self, at: usize, ctx: &mut ScriptContext) {
        let tally = &mut ctx.game().arena.tally;
        if at < tally.offer.len() {
            tally.upgrades.push(tally.offer.swap_remove(at));
            tally.offer.clear();
            self.show(ctx);
        }
    }
}

fn go_on(ctx: &mut ScriptContext) {
    let tally = &mut ctx.game().arena.tally;
    tally.is_on_break = false;
    tally.offer.clear();
    ctx.statuses().pop();
}

impl Status for Intermission {
    fn create(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.buttons = Buttons::open(&self.screen, ctx);
        self.settling = if ctx.game().arena.is_break_new { SETTLING } else { 0.0 };
        self.show(ctx);
        ctx.time().pause();
        Ok(())
    }

    fn execute(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.settling -= ctx.dt;
        // No device attacks in a menu. A replay that does was recorded with no breaks, and fights on.
        let actions = ctx.actions();
        let attacks = [Action::Light, Action::Heavy, Action::Shoot];
        if attacks.into_iter().any(|attack| actions.pressed_now(attack)) {
            go_on(ctx);
            return Ok(());
        }
        match self.buttons.update(ctx).filter(|_| self.settling < 0.0).as_deref() {
            Some("next") => go_on(ctx),
            Some("shop") => ctx.statuses().push(SHOP),
            Some(card) => {
                if let Some(Ok(at)) = card.strip_prefix("upgrade-").map(str::parse) {
                    self.choose(at, ctx);
                }
            }
            None if ctx.controls().wants_pause() => ctx.statuses().push(PAUSE),
            None => (),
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
