//! A chest: a second inventory that the bag window shows while the player stands at it.

use super::actor;
use crate::prelude::*;
use fyrox_stagehand::inventory::BagResource;

script! {
    /// A chest whose contents are part of the save.
    Chest "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a200c" {
        /// Its name in the save. Chests of one name share their contents.
        name: String = "chest".to_owned(),
        /// Its slots, and what it holds in a new game.
        bag: Option<BagResource>,
        /// Metres within which the player can open it.
        #[reflect(min_value = 0.0, max_value = 20.0, step = 0.1)]
        reach: f32 = 1.6,
        /// The node that is shown while the player is away.
        closed: Handle<Node>,
        /// The node that is shown while the player is near.
        opened: Handle<Node>,
    }
}

impl ScriptTrait for Chest {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let (node, player) = (ctx.handle, ctx.game().arena.player);
        let ends =
            actor::position(&ctx.scene.graph, node).zip(actor::position(&ctx.scene.graph, player));
        let near =
            ends.is_some_and(|(chest, player)| chest.metric_distance(&player) <= *self.reach);
        if near != ctx.game().arena.open_chest.as_ref().is_some_and(|(open, _)| *open == node) {
            ctx.game().arena.open_chest =
                near.then(|| (node, ctx.inventories().named(&self.name, &self.bag)));
        }
        for (picture, shown) in [(*self.closed, !near), (*self.opened, near)] {
            match ctx.scene.graph.try_get_node_mut(picture) {
                Ok(picture) if picture.visibility() != shown => _ = picture.set_visibility(shown),
                _ => (),
            }
        }
        Ok(())
    }
}
