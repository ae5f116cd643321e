//! The player's character: its fields, and what it does when it is hit.

use super::{
    actor::{self, Actor, Area},
    attack::{self, Swing},
    combo::Combo,
    stock_charts, Attack, Gear, Hit, Outcome, Stance,
};
use crate::prelude::*;
use fyrox::{
    resource::model::ModelResource,
    scene::sound::SoundBufferResource,
    script::{ScriptMessageContext, ScriptMessagePayload},
};
use fyrox_stagehand::{
    feel::{Cue, Feedback, Impact},
    inventory::{ItemEvents, ItemResource},
};

#[derive(Visit, Reflect, Debug, Clone, Default)]
#[visit(optional)]
pub(super) struct State {
    pub stance: Stance,
    /// Seconds in this stance.
    pub age: f32,
    pub swing: Option<Swing>,
    pub combo: Combo,
    pub health: f32,
    pub facing: f32,
    pub grounded: bool,
    /// The most metres a second of its present fall.
    pub fall_speed: f32,
    pub jumps_left: u32,
    pub stun: f32,
    /// Seconds until each of these is over.
    pub safe: f32,
    pub dash_wait: f32,
    pub shot_wait: f32,
    /// The sum of what it wears and has chosen, and the ids of those items.
    pub gear: Gear,
    pub gear_items: Vec<String>,
}

script! {
    /// The player's character. It goes on a 2D rigid body whose origin is at the feet. A Chart decides its stance.
    Fighter "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a2000" {
        /// The 2D rectangle that shows the character.
        sprite: Handle<Node>,
        /// The player of its animations: idle, run, rise, fall, shoot, dash, parry, hurt, and the attacks'.
        animations: Handle<Node>,
        /// The width and height, in metres, of the box that can be hit.
        size: Vector2<f32> = Vector2::new(0.7, 1.6),
        /// Health at the start.
        #[reflect(min_value = 1.0, max_value = 10_000.0, step = 5.0)]
        full_health: f32 = 100.0,
        /// Metres a second on the run.
        #[reflect(min_value = 0.0, max_value = 50.0, step = 0.5)]
        run_speed: f32 = 7.5,
        /// Metres a second that the sideways speed can change by in a second.
        #[reflect(min_value = 1.0, max_value = 1000.0, step = 5.0)]
        acceleration: f32 = 80.0,
        /// Metres a second upwards at the start of a jump.
        #[reflect(min_value = 0.0, max_value = 50.0, step = 0.5)]
        jump_speed: f32 = 15.0,
        /// Jumps that can be made before landing again.
        #[reflect(min_value = 0.0, max_value = 10.0, step = 1.0)]
        jumps: u32 = 2,
        /// Played at each jump.
        jump_sound: Option<SoundBufferResource>,
        /// Played on landing. Its intensity is 1 after a fall as fast as a jump.
        on_land: Vec<Cue>,
        /// The light attacks on the ground, in their order. The chain wraps after the last.
        light_chain: Vec<Attack>,
        /// The heavy attack on the ground.
        heavy: Attack,
        /// The light attack in the air.
        air_light: Attack,
        /// The heavy attack in the air.
        slam: Attack,
        /// Seconds after a light attack in which the next one continues the chain.
        #[reflect(min_value = 0.0, max_value = 5.0, step = 0.05)]
        combo_interval: f32 = 0.5,
        /// Seconds before the end of an attack from which a press is kept.
        #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
        buffer_time: f32 = 0.2,
        /// Metres a second in a dash, during which nothing can hit.
        #[reflect(min_value = 0.0, max_value = 100.0, step = 0.5)]
        dash_speed: f32 = 20.0,
        /// Seconds that a dash lasts.
        #[reflect(min_value = 0.0, max_value = 2.0, step = 0.05)]
        dash_time: f32 = 0.2,
        /// Seconds from the start of one dash to the next.
        #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
        dash_cooldown: f32 = 0.6,
        /// Played at each dash.
        dash_sound: Option<SoundBufferResource>,
        /// Seconds at the start of a parry in which it stops a blow.
        #[reflect(min_value = 0.0, max_value = 2.0, step = 0.05)]
        parry_window: f32 = 0.2,
        /// Seconds that a parry lasts, its window included.
        #[reflect(min_value = 0.0, max_value = 2.0, step = 0.05)]
        parry_time: f32 = 0.4,
        /// Seconds that a parried attacker is left hurt.
        #[reflect(min_value = 0.0, max_value = 10.0, step = 0.1)]
        parry_stun: f32 = 1.2,
        /// Played when a parry stops a blow. Its target is the attacker.
        parry_feedback: Vec<Feedback>,
        /// Seconds after a hit in which no other lands.
        #[reflect(min_value = 0.0, max_value = 5.0, step = 0.05)]
        safe_time: f32 = 0.8,
        /// Played on each hit that hurts it, with the damage as its number.
        on_hurt: Vec<Cue>,
        /// Played on dying.
        death_feedback: Vec<Feedback>,
        /// The pooled projectile that it shoots.
        bullet: Option<ModelResource>,
        /// Metres from the feet to where shots start: forward, and up.
        muzzle: Vector2<f32> = Vector2::new(0.9, 0.95),
        /// Seconds between shots.
        #[reflect(min_value = 0.01, max_value = 5.0, step = 0.05)]
        shot_interval: f32 = 0.22,
        /// Degrees from straight ahead within which shots are aimed at the nearest enemy.
        #[reflect(min_value = 0.0, max_value = 90.0, step = 5.0)]
        aim_cone: f32 = 50.0,
        /// An item that can be drunk although it has no Healing data.
        potion: Option<ItemResource>,
        /// Health that this item gives.
        #[reflect(min_value = 0.0, max_value = 10_000.0, step = 5.0)]
        potion_health: f32 = 40.0,
        /// Played on drinking.
        potion_feedback: Vec<Feedback>,
    }
    saved {
        state: State,
    }
    running {
        pub(super) item_events: ItemEvents,
    }
}

impl Fighter {
    /// The health that is left.
    pub fn health(&self) -> f32 {
        self.state.health
    }

    /// Its health when it is whole, with its gear.
    pub fn most_health(&self) -> f32 {
        *self.full_health + self.state.gear.health
    }

    /// Swings in a row that have hit.
    pub fn combo(&self) -> u32 {
        self.state.combo.hits
    }

    /// What it is doing.
    pub fn stance(&self) -> Stance {
        self.state.stance
    }

    /// The animation of the attack in progress, and whether its hitbox is on.
    pub fn attack(&self) -> Option<(&str, bool)> {
        self.state.swing.as_ref().map(|swing| (swing.attack.animation.as_str(), swing.live))
    }

    /// Whether a blow that lands now is parried.
    pub(super) fn is_parrying(&self) -> bool {
        self.state.stance == Stance::Parrying && self.state.age <= *self.parry_window
    }

    pub(super) fn state(&self) -> &State {
        &self.state
    }

    pub(super) fn state_mut(&mut self) -> &mut State {
        &mut self.state
    }

    pub(super) fn actor(&self, body: Handle<Node>) -> Actor {
        Actor { body, sprite: *self.sprite, animations: *self.animations }
    }

    /// The fighter on `node` as a target, if it is alive.
    pub(super) fn area(graph: &Graph, node: Handle<Node>) -> Option<Area> {
        let fighter = graph
            .try_get_script_of::<Self>(node)
            .ok()
            .filter(|fighter| fighter.state.health > 0.0)?;
        Some(Area::standing(actor::position(graph, node)?, *fighter.size))
    }

    pub(super) fn heal(&mut self, health: f32) {
        if self.state.health > 0.0 {
            self.state.health = (self.state.health + health).min(self.most_health());
        }
    }

    pub(super) fn mistakes(&self, graph: &Graph) -> Vec<String> {
        let attacks = self.light_chain.iter().chain([&*self.heavy, &*self.air_light, &*self.slam]);
        let mut mistakes = self.actor(Handle::NONE).mistakes(graph, attacks);
        mistakes
            .extend(self.bullet.is_none().then(|| "Fighter field Bullet is not set.".to_owned()));
        mistakes
    }

    fn parry(&mut self, hit: &Hit, ctx: &mut ScriptMessageContext) {
        ctx.game().arena.tally.parries += 1;
        let Impact { at, direction, attacker, target } = hit.impact;
        let impact = Impact { at, direction: -direction, attacker: target, target: attacker };
        attack::play(&self.parry_feedback, impact, ctx);
        if ctx.game().arena.enemies.contains(&attacker) {
            ctx.message_sender
                .send_to_target(attacker, Hit { stun: *self.parry_stun, impact, ..Hit::default() });
        }
    }
}

impl ScriptTrait for Fighter {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        (self.state.health, self.state.facing) = (*self.full_health, super::RIGHT);
        self.item_events = ctx.inventories().listen();
        ctx.game().arena.player = ctx.handle;
        ctx.message_dispatcher.subscribe_to::<Hit>(ctx.handle);
        stock_charts::ensure(&stock_charts::FIGHTER, *self.animations, ctx);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.sum_gear(ctx);
        self.take_step(ctx);
        self.tend_items(ctx);
        ctx.game().arena.tally.health = self.state.health;
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        ctx: &mut ScriptMessageContext,
    ) -> GameResult {
        let Some(hit) = message.downcast_ref::<Hit>() else {
            return Ok(());
        };
        match self.state.stance {
            _ if self.is_parrying() => self.parry(hit, ctx),
            Stance::Dashing | Stance::Dead => (),
            _ if self.state.safe > 0.0 || ctx.game().arena.tally.outcome.is_some() => (),
            _ => {
                let state = &mut self.state;
                let share = (1.0 - state.gear.armour) * (1.0 + ctx.game().arena.tally.toughness);
                let hit = Hit { damage: hit.damage * share, ..hit.clone() };
                state.combo.hits = 0;
                (state.health, state.stun, state.safe) =
                    ((state.health - hit.damage).max(0.0), hit.stun, *self.safe_time);
                let event = if state.health > 0.0 { "hit" } else { "die" };
                self.tell_chart(event, ctx);
                hit.land(true, ctx);
                hit.show(&self.on_hurt, ctx);
                if self.state.health <= 0.0 {
                    ctx.game().arena.tally.outcome = Some(Outcome::Lost);
                    attack::play(&self.death_feedback, hit.impact, ctx);
                }
            }
        }
        Ok(())
    }
}
