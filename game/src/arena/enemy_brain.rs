//! What an enemy does in each state of its machine.

use super::{
    actor::{self, Actor},
    attack::{self, Swing},
    Enemy, Fighter, Projectile,
};
use crate::prelude::*;
use fyrox::{
    core::algebra::Rotation2,
    rand::{seq::IteratorRandom, Rng},
};
use fyrox_stagehand::{
    feel::Impact,
    machine::{Behaviour, State, Tick},
};
use strum_macros::{AsRefStr, EnumString, IntoStaticStr, VariantNames};

/// Metres a second that an enemy's speed changes by in a second.
const ACCELERATION: f32 = 30.0;

/// Metres from where it wants to be within which an enemy stands still.
const NEAR_ENOUGH: f32 = 0.35;

/// The states of an enemy's machine.
#[derive(Debug, Clone, Copy, PartialEq, Eq, IntoStaticStr)]
pub enum EnemyState {
    /// The parent of all the others. A stagger takes it to `Hurt`, whatever they want.
    Alive,
    /// Resting, or already where it wants to be.
    Idle,
    /// Going to its distance from the player.
    Run,
    /// Reeling from a hit.
    Hurt,
    /// Making a move of the kind `Attack`.
    Attack,
    /// Making a move of the kind `Throw`.
    Throw,
    /// Making a move of the kind `SpecialAttack`.
    SpecialAttack,
}

impl State for EnemyState {
    fn parent(self) -> Option<Self> {
        (self != Self::Alive).then_some(Self::Alive)
    }
}

/// The state that an enemy's move is made in.
#[derive(
    Visit,
    Reflect,
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a2006")]
pub enum MoveKind {
    /// A blow at close range.
    #[default]
    Attack,
    /// Projectiles.
    Throw,
    /// A leap, a dive or the like.
    SpecialAttack,
}

/// What an enemy remembers between steps.
#[derive(Debug, Clone, Default)]
pub(super) struct Mind {
    pub swing: Option<Swing>,
    chosen: usize,
    /// Seconds until each move is ready.
    cooldowns: Vec<f32>,
    /// Its own multiple of the usual distance, speed and rest, so that a crowd spreads out.
    temper: f32,
    staggered: bool,
    stun: f32,
    /// The velocity of the step of the move in progress.
    lunge: Vector2<f32>,
}

impl Mind {
    pub fn new(enemy: &Enemy, random: &mut impl Rng) -> Self {
        let cooldowns =
            enemy.moves.iter().map(|chosen| chosen.cooldown * random.gen_range(0.1..0.6)).collect();
        Self { cooldowns, temper: random.gen_range(0.8..1.2), ..Self::default() }
    }

    pub fn stagger(&mut self, seconds: f32) {
        (self.staggered, self.stun, self.swing) = (true, seconds, None);
    }
}

pub(super) struct Brain<'a, 'b, 'c, 'd> {
    pub enemy: &'a Enemy,
    pub mind: &'a mut Mind,
    pub ctx: &'a mut ScriptContext<'b, 'c, 'd>,
}

impl Brain<'_, '_, '_, '_> {
    fn actor(&self) -> Actor {
        self.enemy.actor(self.ctx.handle)
    }

    fn flies(&self) -> bool {
        *self.enemy.altitude > 0.0
    }

    /// From this enemy's feet to the living player's.
    fn way_to_player(&mut self) -> Option<Vector2<f32>> {
        let (player, graph) = (self.ctx.game().arena.player, &self.ctx.scene.graph);
        Fighter::area(graph, player)?;
        Some(actor::position(graph, player)? - actor::position(graph, self.ctx.handle)?)
    }

    /// From this enemy to where it wants to be.
    fn way_to_post(&self, to_player: Vector2<f32>) -> Vector2<f32> {
        let up =
            if self.flies() { to_player.y + *self.enemy.altitude * self.mind.temper } else { 0.0 };
        Vector2::new(
            to_player.x - to_player.x.signum() * *self.enemy.distance * self.mind.temper,
            up,
        )
    }

    fn steer(&mut self, wanted: Vector2<f32>) {
        let (actor, flies, change, graph) =
            (self.actor(), self.flies(), ACCELERATION * self.ctx.dt, &mut self.ctx.scene.graph);
        if flies {
            let now = actor.velocity(graph);
            actor.set_velocity(graph, now + (wanted - now).cap_magnitude(change));
        } else {
            actor.steer(graph, wanted.x, change);
        }
    }

    fn choose_move(&mut self, to_player: Vector2<f32>) -> Option<EnemyState> {
        let (moves, cooldowns) = (&self.enemy.moves, &self.mind.cooldowns);
        let usable = |&at: &usize| {
            let (chosen, attack) = (&moves[at], &moves[at].attack);
            let level =
                chosen.kind != MoveKind::Attack || to_player.y.abs() <= attack.hitbox_size.y;
            level
                && cooldowns[at] <= 0.0
                && (chosen.nearest..=chosen.farthest).contains(&to_player.x.abs())
        };
        let at = (0..moves.len().min(cooldowns.len()))
            .filter(usable)
            .choose(&mut self.ctx.game().arena.random)?;
        self.mind.chosen = at;
        Some(match moves[at].kind {
            MoveKind::Attack => EnemyState::Attack,
            MoveKind::Throw => EnemyState::Throw,
            MoveKind::SpecialAttack => EnemyState::SpecialAttack,
        })
    }

    fn approach(&mut self, running: bool) -> Option<EnemyState> {
        let Some(to_player) = self.way_to_player() else {
            return running.then_some(EnemyState::Idle);
        };
        self.actor().face(&mut self.ctx.scene.graph, to_player.x.signum());
        let to_post = self.way_to_post(to_player);
        if running {
            self.steer(
                to_post.try_normalize(f32::EPSILON).unwrap_or_default()
                    * *self.enemy.speed
                    * self.mind.temper,
            );
        }
        self.choose_move(to_player).or(match to_post.norm() / NEAR_ENOUGH {
            ..1.0 if running => Some(EnemyState::Idle),
            2.0.. if !running => Some(EnemyState::Run),
            _ => None,
        })
    }

    fn begin_move(&mut self) {
        let (actor, chosen) = (self.actor(), &self.enemy.moves[self.mind.chosen]);
        let facing = self.way_to_player().map_or(1.0, |way| way.x.signum());
        self.mind.cooldowns[self.mind.chosen] = chosen.cooldown + chosen.attack.lock_time;
        self.mind.swing =
            Some(Swing::begin(&chosen.attack, facing, actor, &mut self.ctx.scene.graph));
        let at = (actor::position(&self.ctx.scene.graph, actor.body).unwrap_or_default()
            + Vector2::y() * self.enemy.size.y)
            .push(-0.5);
        attack::play(
            &self.enemy.telegraph,
            Impact { at, target: actor.body, ..Impact::default() },
            self.ctx,
        );
    }

    fn make_move(&mut self) -> Option<EnemyState> {
        let (actor, player) = (self.actor(), self.ctx.game().arena.player);
        let target = Fighter::area(&self.ctx.scene.graph, player).map(|area| (player, area));
        let Some(mut swing) = self.mind.swing.take() else {
            return Some(EnemyState::Idle);
        };
        let began = swing.advance(actor, target.as_slice(), self.ctx);
        let time_left = swing.time_left(actor, &mut self.ctx.scene.graph);
        if began {
            let ahead = Vector2::x() * swing.facing;
            let aim = self
                .way_to_player()
                .and_then(|way| way.try_normalize(f32::EPSILON))
                .unwrap_or(ahead);
            self.mind.lunge = if self.flies() { aim } else { ahead } * swing.attack.step
                / time_left.max(self.ctx.dt);
            self.throw(swing.facing);
        }
        if swing.struck {
            let fall = if self.flies() { 0.0 } else { actor.velocity(&self.ctx.scene.graph).y };
            actor.set_velocity(&mut self.ctx.scene.graph, self.mind.lunge + Vector2::y() * fall);
        } else {
            self.steer(Vector2::zeros());
        }
        self.mind.swing = Some(swing);
        (time_left <= 0.0).then_some(EnemyState::Idle)
    }

    fn throw(&mut self, facing: f32) -> Option<()> {
        let chosen =
            self.enemy.moves.get(self.mind.chosen).filter(|chosen| chosen.projectile.is_some())?;
        let feet = actor::position(&self.ctx.scene.graph, self.ctx.handle)?;
        let hand = feet + self.enemy.size.component_mul(&Vector2::new(facing * 0.6, 0.7));
        let player = self.ctx.game().arena.player;
        let aim = Fighter::area(&self.ctx.scene.graph, player)?.centre - hand;
        for at in 0..chosen.projectiles {
            let degrees = (at as f32 - (chosen.projectiles - 1) as f32 / 2.0) * chosen.spread;
            Projectile::launch(
                &chosen.projectile,
                hand,
                Rotation2::new(degrees.to_radians()) * aim,
                self.ctx,
            );
        }
        Some(())
    }
}

impl Behaviour<EnemyState> for Brain<'_, '_, '_, '_> {
    fn enter(&mut self, state: EnemyState) {
        let actor = self.actor();
        match state {
            EnemyState::Alive => return,
            EnemyState::Idle => actor.start(&mut self.ctx.scene.graph, "idle", None),
            EnemyState::Run => actor.start(&mut self.ctx.scene.graph, "run", None),
            EnemyState::Hurt => {
                actor.start(&mut self.ctx.scene.graph, "hurt", Some(self.mind.stun))
            }
            EnemyState::Attack | EnemyState::Throw | EnemyState::SpecialAttack => self.begin_move(),
        }
        *self.ctx.game().arena.tally.enemy_states.entry(state.into()).or_default() += 1;
    }

    fn update(&mut self, state: EnemyState, tick: Tick) -> Option<EnemyState> {
        match state {
            EnemyState::Alive => {
                self.mind.cooldowns.iter_mut().for_each(|wait| *wait -= tick.dt);
                std::mem::take(&mut self.mind.staggered).then_some(EnemyState::Hurt)
            }
            EnemyState::Idle => {
                self.steer(Vector2::zeros());
                (tick.time_in_state >= *self.enemy.rest * self.mind.temper)
                    .then(|| self.approach(false))?
            }
            EnemyState::Run => self.approach(true),
            EnemyState::Hurt => {
                self.steer(Vector2::zeros());
                (tick.time_in_state >= self.mind.stun).then_some(EnemyState::Run)
            }
            EnemyState::Attack | EnemyState::Throw | EnemyState::SpecialAttack => self.make_move(),
        }
    }

    fn exit(&mut self, _: EnemyState) {
        self.mind.swing = None;
    }
}
