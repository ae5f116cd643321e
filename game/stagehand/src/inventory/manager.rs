//! The script that gives the player's inventory its shape.

use super::BagResource;
use crate::{level::Tenure, Services};
use fyrox::{
    core::{
        reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    plugin::error::GameResult,
    script::{ScriptContext, ScriptDeinitContext, ScriptTrait},
};

/// Sets up the player's inventory. It lasts across scenes.
#[derive(Visit, Reflect, Debug, Clone, Default, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c6000")]
#[visit(optional)]
pub struct InventoryManager {
    /// The player's bag. With none there are 36 slots, 9 of them the hotbar.
    pub player_bag: InheritableVariable<Option<BagResource>>,

    #[visit(skip)]
    #[reflect(hidden)]
    tenure: Tenure,
}

impl ScriptTrait for InventoryManager {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let inventories = ctx.inventories();
        let (state, before) = (&mut *inventories.state(), self.tenure);
        self.tenure.begin("InventoryManager", &mut state.manager, ctx);
        if before == Tenure::Off && self.tenure != Tenure::Off {
            state.shape_player(&self.player_bag);
        }
        Ok(())
    }

    fn on_deinit(&mut self, ctx: &mut ScriptDeinitContext) -> GameResult {
        if self.tenure == Tenure::InCharge {
            ctx.inventories().state().manager = None;
        }
        Ok(())
    }
}
