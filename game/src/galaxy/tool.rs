//! What tools add to digging and to flight.

use crate::prelude::*;

item_data! {
    /// What an item with the tag tool does from anywhere in the bag. Of each field, the best counts.
    Tool "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a3020" {
        /// How many times as fast a held button digs.
        #[reflect(min_value = 1.0, max_value = 20.0, step = 0.5)]
        dig_speed: f32 = 1.0,
        /// Blocks that a held button digs to each side of the crosshair.
        #[reflect(min_value = 0.0, max_value = 3.0, step = 1.0)]
        dig_radius: u32,
        /// How many times as fast flight is, away from the ground.
        #[reflect(min_value = 1.0, max_value = 4.0, step = 0.1)]
        flight_speed: f32 = 1.0,
    }
}

/// The most of each field, as in the inspector.
const WIDEST: u32 = 3;
const FASTEST_FLIGHT: f32 = 4.0;

impl Tool {
    /// The best of all that the player carries.
    pub(super) fn of_player(ctx: &mut ScriptContext) -> Self {
        let inventories = ctx.inventories();
        let (player, mut best) = (inventories.player(), Self::default());
        for (_, stack) in player.lock().stacks().filter(|(_, stack)| stack.item().has_tag("tool")) {
            let Some(tool) = inventories.data::<Self>(stack.item()) else { continue };
            best.dig_speed = best.dig_speed.max(tool.dig_speed);
            best.dig_radius = best.dig_radius.max(tool.dig_radius).min(WIDEST);
            best.flight_speed = best.flight_speed.max(tool.flight_speed).min(FASTEST_FLIGHT);
        }
        best
    }
}
