//! The bag window as a status.

use super::prelude::*;
use crate::inventory::{BagWindow, Panel};

status! {
    /// An overlay that holds game time, and shows the player's bag. To open it, list it in the Overlays
    /// of a Playing status.
    #[non_exhaustive]
    BagMenu "3f0c6f0e-51b7-4b53-9a55-6f1d0a7cd00a" {
        /// The .ui file of the window. Empty means the kit's own.
        #[reflect(tag = "start")]
        screen: Option<ScreenResource>,
        /// What the window shows beside the bag.
        #[reflect(tag = "start")]
        panels: Vec<Panel> = vec![Panel::equipment()],
        /// An action that closes it, as Escape does. Give it the context "menu" in the input map.
        action: String = "bag".to_owned(),
    }
    running {
        window: BagWindow,
        /// The press that opened it is over.
        is_settled: bool,
    }
}

impl Status for BagMenu {
    fn create(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.time().pause();
        self.window = BagWindow::with_panels(&self.screen, &self.panels, ctx);
        self.window.closes_at_back = true;
        self.is_settled = false;
        Ok(())
    }

    fn execute(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let is_pressed = self.is_settled && ctx.controls().action_pressed_now(&self.action);
        self.is_settled = true;
        if self.window.update(ctx) || is_pressed {
            ctx.statuses().pop();
        }
        Ok(())
    }

    fn exit(&mut self, _: &mut ScriptContext) -> GameResult {
        self.window.close();
        Ok(())
    }
}
