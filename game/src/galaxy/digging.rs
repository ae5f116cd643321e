//! Breaking blocks: one at a tap, and more and more while the button is held.

use super::{
    drops::SavedDrop, explorer::varied, middle, tile_region, vector, voyage::Voyage, Explorer, Tool,
};
use crate::{
    input::{Action, Actions},
    prelude::*,
};
use cubeworld::{glam::IVec3, Block, Face};
use fyrox::core::algebra::UnitQuaternion;

/// Seconds that a press must last to be more than a tap, however good the tool.
const LONGEST_TAP: f32 = 0.3;

/// Slots of the bag that wide digging leaves, so that rubble never crowds out what the player is after.
const SPARE_SLOTS: usize = 6;

fn free_slots(ctx: &mut ScriptContext) -> usize {
    let player = ctx.inventories().player();
    let player = player.lock();
    player.all().len() - player.stacks().count()
}

impl Explorer {
    /// Returns whether any block was broken.
    pub(super) fn dig(
        &mut self,
        actions: Actions,
        voyage: &mut Voyage,
        ctx: &mut ScriptContext,
    ) -> bool {
        let is_new = actions.pressed(Action::Break);
        // A button that was down before, as on leaving a menu, digs nothing.
        self.dig_wait = self.dig_wait.filter(|_| actions.held(Action::Break)).map(|it| it - ctx.dt);
        if !is_new && self.dig_wait.is_none_or(|wait| wait > 0.0) {
            return false;
        }
        let tool = Tool::of_player(ctx);
        let wait = *self.dig_time / tool.dig_speed;
        self.dig_wait = Some(if is_new { wait.max(LONGEST_TAP) } else { wait });

        let hands = voyage.traveller.hands();
        let Some(hit) = voyage.ground().and_then(|ground| hands.aim(ground, *self.reach)) else {
            return false;
        };
        if !self.break_block(hit.position, voyage, ctx) {
            return false;
        }
        ctx.sound(&varied(&self.break_sound)).at(vector(middle(hit.position)));
        if is_new || tool.dig_radius == 0 {
            return true;
        }
        let radius = tool.dig_radius as i32;
        // The two axes that lie in the face under the crosshair.
        let IVec3 { x, y, z } = hit.normal;
        let (across, along) = (IVec3::new(y, z, x), IVec3::new(z, x, y));
        for u in -radius..=radius {
            for v in -radius..=radius {
                if free_slots(ctx) < SPARE_SLOTS {
                    ctx.screens().notify("Your bag is nearly full, so your tool digs narrow.");
                    return true;
                }
                self.break_block(hit.position + across * u + along * v, voyage, ctx);
            }
        }
        true
    }

    /// Puts a block in the bag, or else where it was as a pickup. Returns false if it stays.
    fn break_block(&self, position: IVec3, voyage: &mut Voyage, ctx: &mut ScriptContext) -> bool {
        let Some(ground) = voyage.sites.ground(voyage.frame()) else { return false };
        let kind = ground.blocks().kind(ground.block(position)).filter(|kind| kind.breakable);
        let Some((item, tile)) = kind.and_then(|kind| Some((kind.item.clone()?, kind.side))) else {
            return false;
        };
        let inventories = ctx.inventories();
        let known = inventories.kind(&item);
        if known.as_ref().is_none_or(|item| inventories.player().lock().add(item, 1) > 0) {
            let data = known.map(|item| item.data().clone()).unwrap_or_default();
            let drop = SavedDrop { item: item.clone(), count: 1, position: middle(position), data };
            let is_heaped = voyage.drops.heap(&drop, &mut ctx.scene.graph);
            if !is_heaped && !voyage.drops.add(&drop, &None, ground, ctx) {
                ctx.screens().notify("Your bag is full, and this block cannot be dropped here.");
                return false;
            }
            ctx.screens().notify("Your bag is full.");
        }
        ground.set_block(position, Block::AIR);
        voyage.dug.insert(item);
        ctx.game().galaxy.blocks_broken += 1;

        let up = Face::of(middle(position)).up();
        let upright =
            UnitQuaternion::face_towards(&vector(up.any_orthonormal_vector()), &vector(up));
        let debris = ctx.effects().play(&self.debris).at(vector(middle(position)));
        debris.rotated(upright).showing(tile_region(tile)).falling(vector(-up));
        true
    }
}
