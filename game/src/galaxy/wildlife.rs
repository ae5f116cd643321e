//! The creatures that live around some ruins.

use super::{drops::SavedDrop, has_kind, middle, ruin::chest_cell, saved, vector, voyage::Voyage};
use crate::prelude::*;
use cubeworld::{glam::Vec3, Planet};
use fyrox::core::algebra::UnitQuaternion;
use fyrox_stagehand::{
    inventory::{LootResource, LootTable},
    pool::Lease,
};

/// Metres from a creature's middle to its sides.
const GIRTH: f32 = 0.35;

/// Metres a second squared, and the most metres a second of a fall.
const GRAVITY: f32 = 24.0;
const FASTEST_FALL: f32 = 15.0;

script! {
    /// Puts creatures in the ruin each time that the player comes to a body where they live.
    Wildlife "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a3025" {
        /// A pooled prefab with a Creature script.
        creature: Option<ModelResource>,
        /// How many there are.
        #[reflect(min_value = 0.0, max_value = 100.0, step = 1.0)]
        count: u32 = 3,
        /// The planet kinds that they live on.
        habitats: Vec<String>,
    }
    saved {
        /// The key of the body that they are on.
        body: String,
        creatures: Vec<Lease>,
    }
}

impl Wildlife {
    pub(super) fn mistakes(&self, graph: &Graph) -> Vec<String> {
        let unknown = self.habitats.iter().filter(|kind| !has_kind(kind, graph));
        unknown.map(|kind| format!("field Habitats: there is no planet kind \"{kind}\".")).collect()
    }

    fn follow_player(&mut self, voyage: &mut Voyage, ctx: &mut ScriptContext) {
        let body = voyage.galaxy.body(voyage.frame());
        let key = body.map(saved::key).unwrap_or_default();
        if key == self.body {
            return;
        }
        self.body = key;
        for creature in self.creatures.drain(..) {
            // One that was caught has gone already.
            let _ = ctx.pools().release(creature);
        }
        let is_habitat = body.is_some_and(|body| self.habitats.contains(&body.kind));
        let den = voyage.ground().filter(|_| is_habitat).and_then(|ground| chest_cell(ground));
        let Some(den) = den else { return };
        for number in 0..*self.count {
            let (sin, cos) = (number as f32 * 2.4).sin_cos();
            let at = vector(middle(den) + Vec3::new(cos, 0.0, sin) * 1.4);
            self.creatures.extend(ctx.pools().spawn(&self.creature).at(at).go());
        }
    }
}

impl ScriptTrait for Wildlife {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.game().galaxy.clone().with(|voyage| {
            if voyage.backdrop.is_none() && !ctx.levels().is_busy() {
                self.follow_player(voyage, ctx);
            }
        });
        Ok(())
    }
}

script! {
    /// Hops about a body's +Y face as the Chart beside it says. It sets the variable gap, the metres
    /// to the player. It goes by pace, a share of Speed that is negative to run from the player, and
    /// by course, in degrees. In the state Caught it leaves its loot, and is gone.
    Creature "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a3026" {
        /// Metres a second at a pace of 1.
        #[reflect(min_value = 0.0, max_value = 15.0, step = 0.1)]
        speed: f32 = 4.2,
        /// Metres a second upwards at the start of a hop.
        #[reflect(min_value = 0.0, max_value = 15.0, step = 0.1)]
        hop_speed: f32 = 7.5,
        /// What it leaves.
        loot: Option<LootResource>,
    }
    saved {
        rise: f32,
    }
}

impl Creature {
    /// Where it is after a step at `velocity` over the ground.
    fn hop(&mut self, mut place: Vec3, velocity: Vec3, planet: &Planet, dt: f32) -> Vec3 {
        let is_solid = |point: Vec3| planet.block(point.floor().as_ivec3()).is_solid();
        if is_solid(place) {
            return place + Vec3::Y;
        }
        let ahead = place + velocity * dt + velocity.normalize_or_zero() * GIRTH;
        let is_on_face = ahead.x.abs().max(ahead.z.abs()) < planet.size() as f32 / 2.0 - 1.0;
        if is_on_face && !is_solid(ahead - Vec3::Y * GIRTH / 2.0) {
            place += velocity * dt;
        }
        self.rise = (self.rise - GRAVITY * dt).max(-FASTEST_FALL);
        place.y += self.rise * dt;
        let feet = place - Vec3::Y * GIRTH;
        if self.rise < 0.0 && (is_solid(feet) || feet.y < 0.0) {
            place.y = feet.y.ceil() + GIRTH;
            self.rise = if velocity == Vec3::ZERO { 0.0 } else { *self.hop_speed };
        } else if is_solid(place + Vec3::Y * GIRTH) {
            self.rise = self.rise.min(0.0);
        }
        place
    }

    fn live(&mut self, voyage: &mut Voyage, ctx: &mut ScriptContext) {
        let place =
            Vec3::from_slice(ctx.scene.graph[ctx.handle].local_transform().position().as_slice());
        let to_player = voyage.traveller.position().as_vec3() + Vec3::Y * GIRTH - place;
        let Some(ground) = voyage.sites.ground(voyage.frame()) else { return };
        ctx.chart().set("gap", to_player.length());
        if ctx.chart().is_in("Caught") {
            for stack in LootTable::roll(&self.loot, ctx) {
                let (item, data) = (stack.item().id().to_string(), stack.data().clone());
                let drop = SavedDrop { item, count: stack.count(), position: place, data };
                voyage.drops.add(&drop, &None, ground, ctx);
            }
            ctx.pools().release_self();
            return;
        }
        let pace = ctx.chart().number("pace");
        let away = (-to_player.x).atan2(-to_player.z);
        let course = if pace < 0.0 { away } else { ctx.chart().number("course").to_radians() };
        let velocity = Vec3::new(course.sin(), 0.0, course.cos()) * pace.abs() * *self.speed;
        let place = self.hop(place, velocity, ground, ctx.dt);
        // At rest it watches the player.
        let facing = if pace == 0.0 { to_player.x.atan2(to_player.z) } else { course };
        let turn = UnitQuaternion::from_axis_angle(&Vector3::y_axis(), facing);
        ctx.scene.graph[ctx.handle]
            .local_transform_mut()
            .set_position(vector(place))
            .set_rotation(turn);
    }
}

impl ScriptTrait for Creature {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.game().galaxy.clone().with(|voyage| {
            if voyage.backdrop.is_none() && !ctx.levels().is_busy() {
                self.live(voyage, ctx);
            }
        });
        Ok(())
    }
}
