//! An enemy's fields, and what it does when it is hit and when it dies.

use super::{
    actor::{self, Actor, Area},
    attack,
    enemy_brain::{Brain, Mind},
    rewards, stock_charts, Attack, EnemyState, Fighter, Hit, MoveKind,
};
use crate::prelude::*;
use fyrox::{
    rand::Rng,
    resource::model::ModelResource,
    scene::dim2::rigidbody::RigidBody,
    script::{ScriptMessageContext, ScriptMessagePayload},
};
use fyrox_stagehand::{
    feel::{Cue, Feedback, Impact},
    inventory::{ItemResource, LootResource, LootTable, Pickup},
};

/// The share that each hit of the combo adds to a kill's score, which starts as the enemy's health.
const COMBO_BONUS: f32 = 0.1;

row! {
    /// One thing that an enemy does to the player.
    EnemyMove "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a2004" {
        /// The state that it is made in.
        kind: MoveKind,
        /// The fewest metres sideways from the player at which it is chosen.
        #[reflect(min_value = 0.0, max_value = 100.0, step = 0.5)]
        nearest: f32,
        /// The most metres sideways from the player at which it is chosen.
        #[reflect(min_value = 0.0, max_value = 100.0, step = 0.5)]
        farthest: f32 = 1.8,
        /// Seconds until it can be chosen again.
        #[reflect(min_value = 0.0, max_value = 60.0, step = 0.5)]
        cooldown: f32 = 1.5,
        /// Its animation and hit. What comes before hit_on is the telegraph; the step comes after.
        attack: Attack,
        /// The pooled projectile that is thrown at the player at hit_on.
        projectile: Option<ModelResource>,
        /// Projectiles in a throw.
        #[reflect(min_value = 1.0, max_value = 64.0, step = 1.0)]
        projectiles: u32 = 1,
        /// Degrees between the projectiles of a throw.
        #[reflect(min_value = 0.0, max_value = 180.0, step = 1.0)]
        spread: f32 = 14.0,
    }
}

row! {
    /// Something that an enemy may drop.
    LootDrop "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a2005" {
        /// The item. Its world prefab needs a pool.
        item: Option<ItemResource>,
        /// How many of it.
        #[reflect(min_value = 1.0, max_value = 1000.0, step = 1.0)]
        count: u32 = 1,
        /// The chance of the drop, from 0 to 1.
        #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
        chance: f32 = 1.0,
    }
}

#[derive(Visit, Reflect, Debug, Clone, Default)]
#[visit(optional)]
struct State {
    mind: Mind,
    health: f32,
    /// The share that its wave has added to its health.
    toughness: f32,
}

script! {
    /// An enemy. It goes on a 2D rigid body whose origin is at the feet, beside a Chart that decides for it.
    Enemy "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a2003" {
        /// The 2D rectangle that shows the enemy.
        sprite: Handle<Node>,
        /// The player of its animations: idle, run, hurt, and the moves'.
        animations: Handle<Node>,
        /// The width and height, in metres, of the box that can be hit.
        size: Vector2<f32> = Vector2::new(0.9, 1.3),
        /// Health at the start.
        #[reflect(min_value = 1.0, max_value = 100_000.0, step = 5.0)]
        #[reflect(tag = "start")]
        full_health: f32 = 40.0,
        /// The name above its health bar. With none it has no bar.
        boss_name: String,
        /// Seconds of stun that a hit must exceed to interrupt it or knock it back.
        #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
        poise: f32,
        /// Metres a second on the run.
        #[reflect(min_value = 0.0, max_value = 50.0, step = 0.5)]
        speed: f32 = 3.5,
        /// Metres sideways from the player that it tries to stand at.
        #[reflect(min_value = 0.0, max_value = 50.0, step = 0.5)]
        distance: f32 = 1.3,
        /// Metres above the player's feet that it flies at. With 0 it walks.
        #[reflect(min_value = 0.0, max_value = 20.0, step = 0.5)]
        altitude: f32,
        /// Seconds that it idles on appearing and between moves.
        #[reflect(min_value = 0.0, max_value = 10.0, step = 0.1)]
        rest: f32 = 0.6,
        /// What it can do. It chooses by chance among those that are in range and ready.
        moves: Vec<EnemyMove>,
        /// Played as it begins a move, to warn the player.
        telegraph: Vec<Feedback>,
        /// Played on each hit that hurts it, with the damage as its number.
        on_hurt: Vec<Cue>,
        /// Played on dying.
        death_feedback: Vec<Feedback>,
        /// What it drops.
        loot_table: Option<LootResource>,
        /// What it may drop besides. Each row is tried once.
        loot: Vec<LootDrop>,
    }
    saved {
        state: State,
    }
}

impl Enemy {
    /// The health that is left.
    pub fn health(&self) -> f32 {
        self.state.health
    }

    /// The health that is left, from 0 to 1.
    pub fn health_share(&self) -> f32 {
        (self.state.health / self.most_health()).clamp(0.0, 1.0)
    }

    fn most_health(&self) -> f32 {
        self.full_health.max(1.0) * (1.0 + self.state.toughness)
    }

    /// The state of its chart. Any state that has no name here counts as `Alive`.
    pub fn current(&self) -> Option<EnemyState> {
        self.state.mind.state
    }

    pub(super) fn mind(&self) -> &Mind {
        &self.state.mind
    }

    pub(super) fn actor(&self, body: Handle<Node>) -> Actor {
        Actor { body, sprite: *self.sprite, animations: *self.animations }
    }

    pub(super) fn area(graph: &Graph, node: Handle<Node>) -> Option<Area> {
        Some(Area::standing(
            actor::position(graph, node)?,
            *graph.try_get_script_of::<Self>(node).ok()?.size,
        ))
    }

    /// Every living enemy, as a target.
    pub(super) fn areas(ctx: &mut ScriptContext) -> Vec<(Handle<Node>, Area)> {
        let enemies = &ctx.plugins.get::<crate::Game>().shared.arena.enemies;
        enemies
            .iter()
            .filter_map(|&enemy| Some((enemy, Self::area(&ctx.scene.graph, enemy)?)))
            .collect()
    }

    pub(super) fn mistakes(&self, graph: &Graph) -> Vec<String> {
        self.actor(Handle::NONE).mistakes(graph, self.moves.iter().map(|chosen| &chosen.attack))
    }

    fn think(&mut self, ctx: &mut ScriptContext, act: impl FnOnce(&mut Brain)) {
        let mut mind = std::mem::take(&mut self.state.mind);
        act(&mut Brain { enemy: self, mind: &mut mind, ctx });
        self.state.mind = mind;
    }

    fn die(&mut self, impact: Impact, ctx: &mut ScriptMessageContext) {
        let (node, feet) =
            (ctx.handle, actor::position(&ctx.scene.graph, ctx.handle).unwrap_or_default());
        let field = &mut ctx.game().arena;
        field.tally.kills += 1;
        field.enemies.retain(|&enemy| enemy != node);
        let player = field.player;
        if let Ok(fighter) = ctx.scene.graph.try_get_script_of_mut::<Fighter>(player) {
            fighter.heal(fighter.state().gear.leech);
            let points = self.most_health() * (1.0 + COMBO_BONUS * fighter.combo() as f32);
            rewards::add_score(points.round() as u32, ctx);
        }
        let centre = Area::standing(feet, *self.size).centre;
        attack::play(&self.death_feedback, Impact { at: centre.push(-0.5), ..impact }, ctx);
        self.drop_loot(centre.push(0.2), ctx);
        ctx.pools().release_self();
    }

    fn drop_loot(&self, at: Vector3<f32>, ctx: &mut ScriptMessageContext) {
        for stack in LootTable::roll(&self.loot_table, ctx) {
            let sideways = ctx.game().arena.random.gen_range(-3.0..3.0);
            if let Ok(pickup) = Pickup::place(stack.item(), stack.count(), at, &None, ctx) {
                toss(pickup, sideways, &mut ctx.scene.graph);
            }
        }
        for drop in self.loot.iter() {
            let random = &mut ctx.game().arena.random;
            let (roll, sideways) = (random.gen::<f32>(), random.gen_range(-3.0..3.0));
            let item = drop.item.as_ref().filter(|_| roll < drop.chance);
            if let Some(Ok(pickup)) = item.map(|item| Pickup::spawn(item, drop.count, at, ctx)) {
                toss(pickup.node(), sideways, &mut ctx.scene.graph);
            }
        }
    }
}

fn toss(pickup: Handle<Node>, sideways: f32, graph: &mut Graph) {
    if let Ok(body) = graph.try_get_mut_of_type::<RigidBody>(pickup) {
        body.set_lin_vel(Vector2::new(sideways, 8.0));
    }
}

impl ScriptTrait for Enemy {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let node = ctx.handle;
        ctx.game().arena.enemies.push(node);
        ctx.message_dispatcher.subscribe_to::<Hit>(node);
        stock_charts::ensure(&stock_charts::ENEMY, *self.animations, ctx);
        if !ctx.saved_world().is_restoring() {
            self.state.toughness = ctx.game().arena.tally.toughness;
            self.state.health = self.most_health();
            self.state.mind = Mind::new(self, &mut ctx.game().arena.random);
            self.think(ctx, |brain| brain.consult_chart());
        }
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.think(ctx, |brain| brain.take_step());
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        ctx: &mut ScriptMessageContext,
    ) -> GameResult {
        if let Some(hit) = message.downcast_ref::<Hit>().filter(|_| self.state.health > 0.0) {
            let staggered = hit.stun > *self.poise;
            self.state.health -= hit.damage;
            ctx.game().arena.tally.hits += u32::from(hit.damage > 0.0);
            hit.land(staggered, ctx);
            hit.show(&self.on_hurt, ctx);
            if self.state.health <= 0.0 {
                self.die(hit.impact, ctx);
            } else if staggered {
                self.state.mind.stagger(hit.stun);
            }
        }
        Ok(())
    }
}
