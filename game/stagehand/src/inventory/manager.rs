//! The script that gives the player's inventory its shape.

use super::{
    store::{EQUIPMENT, PLAYER},
    BagResource,
};
use crate::{inventory::InventoryAccess, macros::derives::*};
use fyrox::{
    plugin::error::GameResult,
    script::{ScriptContext, ScriptDeinitContext, ScriptTrait},
};

script! {
    /// Sets up the player's inventory, which lasts across scenes.
    InventoryManager "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c6000" {
        /// The player's bag. With none there are 36 slots, 9 of them the hotbar.
        #[reflect(tag = "start")]
        player_bag: Option<BagResource>,
        /// A bag with named slots, for what the player wears. With none the player has no equipment.
        #[reflect(tag = "start")]
        equipment: Option<BagResource>,
    }
    running {
        has_claimed: bool,
        in_charge: bool,
    }
}

impl InventoryManager {
    fn claim(&mut self, ctx: &mut ScriptContext) {
        if std::mem::replace(&mut self.has_claimed, true) {
            return;
        }
        let inventories = ctx.inventories();
        self.in_charge = inventories.state().manager.take_charge("InventoryManager", ctx);
        if self.in_charge {
            inventories.named(PLAYER, &self.player_bag);
            if self.equipment.is_some() {
                inventories.named(EQUIPMENT, &self.equipment);
            }
        }
    }
}

impl ScriptTrait for InventoryManager {
    /// Before any script starts, so that each finds the bag's contents.
    fn on_init(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.claim(ctx);
        Ok(())
    }

    /// A scene that was saved during play has no `on_init`.
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.claim(ctx);
        Ok(())
    }

    fn on_deinit(&mut self, ctx: &mut ScriptDeinitContext) -> GameResult {
        if self.in_charge {
            ctx.inventories().state().manager.resign(ctx);
        }
        Ok(())
    }
}
