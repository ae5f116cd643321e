//! The chest in each body's ruin.

use super::{middle, saved, vector, voyage::Voyage};
use crate::prelude::*;
use cubeworld::{glam::IVec3, Planet};
use fyrox_stagehand::inventory::{BagResource, LootResource, LootTable, SharedInventory};

script! {
    /// Stands its node in the ruin of the body that the player is on. Each body's chest has its own
    /// contents, which are rolled when it is first found.
    #[non_exhaustive]
    RuinChest "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a3024" {
        /// Its slots.
        bag: Option<BagResource>,
        /// What it is filled with, as far as it fits.
        loot: Option<LootResource>,
        /// Metres from the eye within which it can be opened.
        #[reflect(min_value = 0.0, max_value = 20.0, step = 0.1)]
        reach: f32 = 3.5,
    }
}

/// The chest's cell. It stays on top of the blocks, whatever is dug or built there.
pub(super) fn chest_cell(planet: &Planet) -> Option<IVec3> {
    let mut cell = planet.ruin()?;
    while planet.block(cell).is_solid() {
        cell.y += 1;
    }
    while cell.y > 0 && !planet.block(cell - IVec3::Y).is_solid() {
        cell.y -= 1;
    }
    Some(cell)
}

impl RuinChest {
    fn open(&self, voyage: &mut Voyage, ctx: &mut ScriptContext) -> Option<SharedInventory> {
        let body = saved::key(voyage.galaxy.body(voyage.frame())?);
        let chest = ctx.inventories().named(&format!("ruin of {body}"), &self.bag);
        if voyage.journal.ruins.insert(body) {
            for stack in LootTable::roll(&self.loot, ctx) {
                // What a designer's table gives beyond the chest's slots is left out.
                let _ = chest.lock().add(stack.item(), stack.count());
            }
        }
        Some(chest)
    }
}

impl ScriptTrait for RuinChest {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let node = ctx.handle;
        let opened = ctx.game().galaxy.clone().with(|voyage| {
            let place = voyage.ground().and_then(|ground| chest_cell(ground)).map(middle);
            ctx.scene.graph[node].set_visibility(place.is_some());
            ctx.scene.graph[node].set_position(vector(place.unwrap_or_default()));
            let gap = place?.distance(voyage.traveller.camera().position.as_vec3());
            let is_played = voyage.backdrop.is_none() && !ctx.levels().is_busy();
            if is_played && gap <= *self.reach {
                self.open(voyage, ctx)
            } else {
                None
            }
        });
        ctx.game().arena.open_chest = opened.flatten().map(|chest| (node, chest));
        Ok(())
    }
}
