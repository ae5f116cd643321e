//! The bag window, as an overlay.

use super::{prelude::*, PAUSE};
use fyrox_stagehand::inventory::BagWindow;

status! {
    /// Holds game time and shows the bag, with the chest that the player stands at.
    BagStatus "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a1007" {
        /// The .ui file of the bag window.
        screen: Option<ScreenResource>,
    }
    running {
        state: BagWindow,
    }
}

impl Status for BagStatus {
    fn create(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let chest = ctx.game().arena.open_chest.clone().map(|(_, inventory)| inventory);
        self.state = BagWindow::open(&self.screen, chest, ctx);
        ctx.input().set_bindings(input::MENUS);
        ctx.time().pause();
        Ok(())
    }

    fn execute(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let actions = ctx.actions();
        if self.state.update(ctx) || actions.pressed_now(Action::Bag) {
            ctx.statuses().pop();
        } else if actions.pressed_now(Action::Pause) {
            ctx.statuses().pop();
            ctx.statuses().push(PAUSE);
        }
        Ok(())
    }

    fn exit(&mut self, _: &mut ScriptContext) -> GameResult {
        self.state.close();
        Ok(())
    }
}
