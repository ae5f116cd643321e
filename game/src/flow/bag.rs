//! The bag window, as an overlay.

use super::prelude::*;
use fyrox_stagehand::inventory::{
    BagWindow, ItemEvent, ItemEvents, Panel, RecipeResource, ShopResource,
};

status! {
    /// Holds game time and shows the bag, with equipment, recipes or a shop, and the chest that the player stands at.
    BagStatus "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a1007" {
        /// The .ui file of the bag window.
        #[reflect(tag = "start")]
        screen: Option<ScreenResource>,
        /// What the player can craft.
        #[reflect(tag = "start")]
        recipes: Vec<Option<RecipeResource>>,
        /// What the player can buy and sell. With one, the chest is left out.
        #[reflect(tag = "start")]
        shop: Option<ShopResource>,
    }
    running {
        state: BagWindow,
        item_events: ItemEvents,
    }
}

impl Status for BagStatus {
    fn create(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let mut panels = vec![Panel::equipment()];
        if !self.recipes.is_empty() {
            panels.push(Panel::crafting(&self.recipes));
        }
        if self.shop.is_some() {
            panels.push(Panel::shop("shop", &self.shop));
        } else if let Some((_, chest)) = &ctx.game().arena.open_chest {
            panels.push(Panel::inventory(chest.name(), &None));
        }
        self.state = BagWindow::with_panels(&self.screen, &panels, ctx);
        self.item_events = ctx.inventories().listen();
        ctx.time().pause();
        Ok(())
    }

    fn execute(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let actions = ctx.actions();
        let wants_closing = self.state.update(ctx);
        // The level is paused, and has to run for a potion to be drunk.
        let has_used =
            self.item_events.take().iter().any(|event| matches!(event, ItemEvent::Used { .. }));
        if has_used && ctx.game().galaxy.is_under_way() {
            ctx.screens().notify("Nothing hurts you here. Keep it for Arena.");
        } else if has_used && self.shop.is_some() {
            ctx.screens().notify("You will drink it as the fight goes on.");
        } else if wants_closing || has_used || actions.pressed_now(Action::Bag) {
            ctx.statuses().pop();
        }
        Ok(())
    }

    fn exit(&mut self, _: &mut ScriptContext) -> GameResult {
        self.state.close();
        self.item_events = ItemEvents::default();
        Ok(())
    }
}
