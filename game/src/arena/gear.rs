//! What the fighter does with items: drinks potions, wears gear, and drops things.

use super::{
    actor::{self, Area},
    attack, Fighter, Gear,
};
use crate::{
    input::{Action, DRINK},
    prelude::*,
};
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
    /// Brings what its gear adds up to date. It keeps its share of its full health.
    pub(super) fn sum_gear(&mut self, ctx: &mut ScriptContext) {
        let equipment = ctx.inventories().equipment();
        let (equipment, inventories) = (equipment.lock(), ctx.inventories());
        let worn = equipment.stacks().map(|(_, stack)| stack.item().id().as_str());
        let items = worn.chain(ctx.game().arena.tally.upgrades.iter().map(String::as_str));
        let items: Vec<&str> = items.collect();
        if items == self.state().gear_items {
            return;
        }
        let most_before = self.most_health();
        self.state_mut().gear = Gear::of(&items, &inventories);
        self.state_mut().gear_items = items.into_iter().map(str::to_owned).collect();
        self.state_mut().health = self.health() * self.most_health() / most_before.max(1.0);
    }

    /// Drinks the held potion, or else the first in the bag. With no need or no potion, it puts on
    /// what is held.
    fn drink_or_equip(&mut self, ctx: &mut ScriptContext) {
        let player = ctx.inventories().player();
        let mut slots = Vec::from_iter(player.lock().held_slot());
        slots.extend(player.lock().stacks().map(|(slot, _)| slot));
        let is_hurt = self.health() < self.most_health();
        let potion = slots.into_iter().find(|&slot| self.health_in(&player, slot, ctx).is_some());
        let holds_potion = potion.is_some() && potion == player.lock().held_slot();
        match potion {
            Some(slot) if is_hurt || holds_potion => self.drink(&player, slot, ctx),
            _ if ctx.inventories().use_held().is_ok() => (),
            Some(slot) => self.drink(&player, slot, ctx),
            None => ctx.screens().notify("You have no potion."),
        }
    }

    /// Drinks at the key and from the bag window, and throws what is dropped the way that it faces.
    pub(super) fn tend_items(&mut self, ctx: &mut ScriptContext) {
        let is_asked =
            ctx.actions().pressed(Action::Place) || ctx.controls().player(0).pressed(DRINK);
        if is_asked && self.health() > 0.0 {
            self.drink_or_equip(ctx);
        }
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

    fn drink(&mut self, inventory: &SharedInventory, slot: SlotIndex, ctx: &mut ScriptContext) {
        let Some(health) = self.health_in(inventory, slot, ctx) else { return };
        if self.health() >= self.most_health() {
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
    }

    fn health_in(
        &self,
        inventory: &SharedInventory,
        slot: SlotIndex,
        ctx: &mut ScriptContext,
    ) -> Option<f32> {
        let item = inventory.lock().get(slot)?.item().clone();
        if let Some(healing) = ctx.inventories().data::<Healing>(&item) {
            return Some(healing.health);
        }
        let potion = self.potion.as_ref()?.state().data_ref()?.kind().ok()?;
        (potion == item).then_some(*self.potion_health)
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
