//! An enemy's body. What it decides to do is in `data/enemy.chart`.

use crate::hero::GLADE_RADIUS;
use fyrox::core::algebra::UnitQuaternion;
use fyrox_stagehand::{
    feel::{Cue, Impact},
    inventory::{LootResource, LootTable, Pickup},
    prelude::*,
};

/// Metres a second that a shot flies.
const SHOT_SPEED: f32 = 7.0;

script! {
    /// Moves and shoots as its chart says, takes hits, and leaves loot.
    Enemy "9e4b7c12-35d8-4a6e-b0f1-7c2d5a8e6111" {
        /// Metres a second in a chase.
        speed: f32 = 3.0,
        /// The damage that it can take.
        health: f32 = 12.0,
        /// What its shot does.
        damage: f32 = 6.0,
        /// What it leaves.
        loot: Option<LootResource>,
        /// The pooled prefab that shows an item on the ground.
        pickup: Option<ModelResource>,
        /// What a hit feels like.
        on_hit: Vec<Cue>,
        /// What its end feels like.
        on_death: Vec<Cue>,
    }
    saved {
        wounds: f32,
    }
    running {
        hero: Handle<Node>,
        shots: Handle<Node>,
    }
}

impl ScriptTrait for Enemy {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.hero = ctx.scene.graph.find_handle_by_name_from_root("Hero");
        self.shots = ctx.scene.graph.find_handle_by_name_from_root("Enemy shots");
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let here = **ctx.scene.graph[ctx.handle].local_transform().position();
        let to_hero = ctx.scene.graph.try_get_node(self.hero)?.global_position() - here;
        let impact = Impact { direction: -to_hero, ..ctx.feel().impact_on_self() };
        for hit in ctx.swarm_hits() {
            self.wounds += hit.projectile.damage;
            ctx.feel().sequence(&self.on_hit, impact).number(hit.projectile.damage).go();
        }
        if self.wounds >= *self.health {
            ctx.feel().sequence(&self.on_death, impact).go();
            for (stack, place) in LootTable::roll(&self.loot, ctx).iter().zip(0u8..) {
                let at = here + Vector3::x() * 0.6 * f32::from(place);
                Pickup::place(stack.item(), stack.count(), at, &self.pickup, ctx)?;
            }
            ctx.pools().release_self();
            return Ok(());
        }

        ctx.chart().set("distance", to_hero.norm());
        ctx.chart().set("health", 1.0 - self.wounds / *self.health);
        if ctx.chart().changes().iter().any(|change| change.entered() == Some("Strike")) {
            let seconds = ctx.chart().number("reach") / SHOT_SPEED;
            let mut swarm = ctx.swarm(self.shots);
            let shot = swarm.fire(here + Vector3::y() * 0.7, to_hero).damage(*self.damage);
            shot.speed(SHOT_SPEED).for_seconds(seconds).go()?;
        }
        let ahead = to_hero.try_normalize(0.001).unwrap_or(Vector3::z());
        let aside = Vector3::y().cross(&ahead);
        let way = ahead * ctx.chart().number("pace") + aside * ctx.chart().number("drift");
        let node = &mut ctx.scene.graph[ctx.handle];
        node.set_position((here + way * *self.speed * ctx.dt).cap_magnitude(GLADE_RADIUS));
        node.set_rotation(UnitQuaternion::face_towards(&(way + ahead * 0.01), &Vector3::y()));
        Ok(())
    }
}
