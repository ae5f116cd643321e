//! What the fighter does with items: drinks potions, wields a sword, and drops things.

use super::{
    actor::{self, Area},
    attack, Fighter,
};
use crate::prelude::*;
use fyrox_stagehand::{
    feel::Impact,
    inventory::{Dropper, ItemEvent, ItemKind, SharedInventory, SlotIndex},
};

/// The slot of the equipment whose item adds to the fighter's blows.
const WEAPON: &str = "weapon";

/// The fields of a weapon's stack.
const DAMAGE: &str = "damage";
const WEAR: &str = "wear";

item_data! {
    /// What drinking an item does.
    Healing "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a2020" {
        /// Health that it gives.
        #[reflect(min_value = 0.0, max_value = 10_000.0, step = 5.0)]
        health: f32 = 40.0,
    }
}

impl Fighter {
    /// Uses the held item, as a key or a button asks.
    pub(super) fn use_held(&mut self, ctx: &mut ScriptContext) {
        let player = ctx.inventories().player();
        let held = player.lock().held_slot().unwrap_or_default();
        if !self.drink(&player, held, ctx) {
            // An item with no use does nothing.
            let _ = ctx.inventories().use_held();
        }
    }

    /// Drinks what was used from the bag window, and throws what is dropped the way that it faces.
    pub(super) fn tend_items(&mut self, ctx: &mut ScriptContext) {
        for event in self.item_events.take() {
            if let ItemEvent::Used { inventory, slot, .. } = event {
                self.drink(&inventory, slot, ctx);
            }
        }
        let graph = &mut ctx.scene.graph;
        let hands = graph.find_handle(ctx.handle, &mut |node| node.has_script::<Dropper>());
        if let Ok(dropper) = graph.try_get_script_of_mut::<Dropper>(hands) {
            dropper.throw.x = dropper.throw.x.abs() * self.state().facing;
        }
    }

    /// Returns whether the slot holds something to drink.
    fn drink(
        &mut self,
        inventory: &SharedInventory,
        slot: SlotIndex,
        ctx: &mut ScriptContext,
    ) -> bool {
        let item = inventory.lock().get(slot).map(|stack| stack.item().clone());
        let Some(health) = item.and_then(|item| self.health_in(&item, ctx)) else { return false };
        if self.health() >= *self.full_health {
            ctx.screens().notify("You are at full health.");
        } else if self.health() > 0.0 {
            inventory.lock().take_from(slot, 1);
            self.heal(health);
            let feet = actor::position(&ctx.scene.graph, ctx.handle).unwrap_or_default();
            let at = Area::standing(feet, *self.size).centre.push(-0.5);
            attack::play(
                &self.potion_feedback,
                Impact { at, target: ctx.handle, ..Impact::default() },
                ctx,
            );
        }
        true
    }

    fn health_in(&self, item: &ItemKind, ctx: &mut ScriptContext) -> Option<f32> {
        if let Some(healing) = ctx.inventories().data::<Healing>(item) {
            return Some(healing.health);
        }
        let potion = self.potion.as_ref()?.state().data_ref()?.kind().ok()?;
        (potion == *item).then_some(*self.potion_health)
    }
}

/// The damage that the equipped weapon adds to a blow. One that is worn out adds none.
pub(super) fn weapon_damage(ctx: &mut ScriptContext) -> f32 {
    usable_weapon(ctx).and_then(|weapon| weapon.data().get(DAMAGE)).unwrap_or(0.0)
}

/// Adds a point of wear to the equipped weapon for each hit.
pub(super) fn wear_weapon(hits: usize, ctx: &mut ScriptContext) {
    for _ in 0..hits {
        let Some(weapon) = usable_weapon(ctx) else { return };
        let wear = weapon.data().get::<i64>(WEAR).unwrap_or(0).saturating_add(1);
        let equipment = ctx.inventories().equipment();
        let slot = equipment.lock().slot_named(WEAPON);
        if let (Some(slot), Ok(data)) = (slot, weapon.data().with(WEAR, wear)) {
            equipment.lock().set_data(slot, data);
        }
        if usable_weapon(ctx).is_none() {
            ctx.screens().notify("Your weapon is worn out.");
        }
    }
}

/// A weapon is worn out at the end of its item's bar for wear.
fn usable_weapon(ctx: &mut ScriptContext) -> Option<ItemKind> {
    let inventories = ctx.inventories();
    let weapon = inventories.equipment().lock().equipped(WEAPON)?.item().clone();
    let file = inventories.item(weapon.id().as_str())?;
    let file = file.state();
    let field = file
        .data_ref()?
        .stack_fields
        .iter()
        .find(|field| field.name == WEAR && field.bar_end > 0.0);
    let wear = weapon.data().get::<f32>(WEAR).unwrap_or(0.0);
    field.is_none_or(|field| wear < field.bar_end).then_some(weapon)
}
