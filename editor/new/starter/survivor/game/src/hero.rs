//! The player's character. Its wand, bag and pickups are the kit's scripts, and need no code.

use fyrox::{core::algebra::UnitQuaternion, gui::progress_bar::ProgressBarMessage};
use fyrox_stagehand::{
    feel::Cue,
    inventory::{ItemEvent, ItemEvents},
    prelude::*,
    screen::{Screen, ScreenResource},
};

/// Metres from the fire to the trees.
pub const GLADE_RADIUS: f32 = 13.0;

/// The swings after which a weapon breaks.
const MOST_WEAR: f32 = 100.0;

script! {
    /// Walks, swings a weapon, and is hurt and healed.
    Hero "9e4b7c12-35d8-4a6e-b0f1-7c2d5a8e6110" {
        /// Metres a second.
        speed: f32 = 5.5,
        /// The damage that it can take.
        health: f32 = 100.0,
        /// Seconds between swings.
        swing_time: f32 = 0.45,
        /// The model, which turns as it walks.
        body: Handle<Node>,
        /// The swarm whose one wide projectile is a swing.
        swings: Handle<Node>,
        /// A screen with a progress bar named health.
        screen: Option<ScreenResource>,
        /// What a swing feels like.
        on_swing: Vec<Cue>,
        /// What being hit feels like.
        on_hurt: Vec<Cue>,
        /// What a potion feels like.
        on_heal: Vec<Cue>,
    }
    saved {
        wounds: f32,
        rest: f32,
    }
    running {
        events: ItemEvents,
        shown: Screen,
    }
}

impl ScriptTrait for Hero {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.events = ctx.inventories().listen();
        self.shown = Screen::open(&self.screen, ctx);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.walk(ctx)?;
        let impact = ctx.feel().impact_on(*self.body);
        self.rest -= ctx.dt;
        if self.rest <= 0.0 && ctx.controls().player(0).held("attack") {
            self.rest = *self.swing_time;
            self.swing(ctx)?;
            ctx.feel().sequence(&self.on_swing, impact).go();
        }
        for hit in ctx.swarm_hits() {
            let damage = (hit.projectile.damage - worn("charm", "armour", ctx)).max(1.0);
            self.wounds += damage;
            ctx.feel().sequence(&self.on_hurt, impact).number(damage).go();
        }
        for event in self.events.take() {
            if let ItemEvent::Used { item, .. } = event {
                let healed = self.wounds.min(item.data().get("heals").unwrap_or(0.0));
                self.wounds -= healed;
                ctx.feel().sequence(&self.on_heal, impact).number(healed).go();
            }
        }
        self.shown.send("health", ProgressBarMessage::Progress(1.0 - self.wounds / *self.health));
        if self.wounds >= *self.health && ctx.statuses().overlays().is_empty() {
            ctx.statuses().push("Game over");
        }
        Ok(())
    }
}

impl Hero {
    fn walk(&self, ctx: &mut ScriptContext) -> GameResult {
        let push = ctx.controls().player(0).vector("move");
        // The engine's X points to the left.
        let step = Vector3::new(-push.x, 0.0, push.y) * *self.speed * ctx.dt;
        if step != Vector3::zeros() {
            let transform = ctx.scene.graph[ctx.handle].local_transform_mut();
            transform.set_position((**transform.position() + step).cap_magnitude(GLADE_RADIUS));
            let body = ctx.scene.graph.try_get_node_mut(*self.body)?;
            body.set_rotation(UnitQuaternion::face_towards(&step, &Vector3::y()));
        }
        Ok(())
    }

    fn swing(&self, ctx: &mut ScriptContext) -> GameResult {
        let damage = worn("weapon", "damage", ctx).max(1.0);
        let above = ctx.scene.graph[ctx.handle].global_position() + Vector3::y() * 1.3;
        ctx.swarm(*self.swings).fire(above, Vector3::z()).damage(damage).go()?;

        let wear = worn("weapon", "wear", ctx) + 1.0;
        let equipment = ctx.inventories().equipment();
        let mut equipment = equipment.lock();
        let weapon = equipment.equipped("weapon").map(|weapon| weapon.data().with("wear", wear));
        if let (Some(slot), Some(Ok(data))) = (equipment.slot_named("weapon"), weapon) {
            equipment.set_data(slot, data);
            if wear >= MOST_WEAR {
                equipment.take_from(slot, 1);
                ctx.screens().notify("Your sword has broken.");
            }
        }
        Ok(())
    }
}

/// A number of what is in a slot of the equipment, or 0.
fn worn(slot: &str, number: &str, ctx: &mut ScriptContext) -> f32 {
    let equipment = ctx.inventories().equipment();
    let value = equipment.lock().equipped(slot).and_then(|stack| stack.data().get(number));
    value.unwrap_or(0.0)
}
