//! What an enemy tells its chart, and what it does in each of the chart's states.
//!
//! It sets `health` (a share), `gap` (metres to where it wants to be), `rise` (metres up to a player
//! that it cannot reach, or 0), `can_move`, `rest` and `stun`. It sends `hit`, `landed` and `done`, and
//! in `Choose` the kind of its move. It runs by `heading`: 1 to its place, and -1 away from the player.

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
use fyrox_stagehand::{feel::Impact, machine::State};
use strum_macros::{AsRefStr, EnumString, IntoStaticStr, VariantNames};

/// Metres a second that an enemy's speed changes by in a second.
const ACCELERATION: f32 = 30.0;

/// Metres above an enemy from which a player is on a ledge.
const LEDGE_HEIGHT: f32 = 1.2;

/// The states of an enemy's chart that the report counts.
#[derive(Visit, Reflect, Debug, Clone, Copy, Default, PartialEq, Eq, IntoStaticStr, EnumString)]
pub enum EnemyState {
    /// The parent of all the others. A stagger takes it to `Hurt`, whatever they want.
    #[default]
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
#[derive(Visit, Reflect, Debug, Clone, Default)]
#[visit(optional)]
pub(super) struct Mind {
    pub state: Option<EnemyState>,
    pub swing: Option<Swing>,
    stands: bool,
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

    /// The moves that are ready and in range.
    fn usable_moves(&self, to_player: Vector2<f32>) -> impl Iterator<Item = usize> + '_ {
        let (moves, cooldowns) = (&self.enemy.moves, &self.mind.cooldowns);
        (0..moves.len().min(cooldowns.len())).filter(move |&at| {
            let chosen = &moves[at];
            let level =
                chosen.kind != MoveKind::Attack || to_player.y.abs() <= chosen.attack.hitbox_size.y;
            level
                && cooldowns[at] <= 0.0
                && (chosen.nearest..=chosen.farthest).contains(&to_player.x.abs())
        })
    }

    /// The event that tells the chart of the choice.
    fn choose_move(&mut self) -> Option<&'static str> {
        let to_player = self.way_to_player()?;
        let usable: Vec<usize> = self.usable_moves(to_player).collect();
        self.mind.chosen = usable.into_iter().choose(&mut self.ctx.game().arena.random)?;
        Some(match self.enemy.moves[self.mind.chosen].kind {
            MoveKind::Attack => "attack",
            MoveKind::Throw => "throw",
            MoveKind::SpecialAttack => "special",
        })
    }

    /// Metres up to a player who stands on a ledge, if this enemy stands and must get close to hit.
    fn rise_to(&mut self, to_player: Vector2<f32>) -> f32 {
        let player = self.ctx.game().arena.player;
        let fighter = self.ctx.scene.graph.try_get_script_of::<Fighter>(player);
        let both_stand = self.mind.stands && fighter.is_ok_and(|fighter| fighter.state().grounded);
        let strikes =
            !self.flies() && self.enemy.moves.iter().any(|it| it.kind == MoveKind::Attack);
        if both_stand && strikes && to_player.y > LEDGE_HEIGHT {
            to_player.y
        } else {
            0.0
        }
    }

    pub fn take_step(&mut self) {
        let dt = self.ctx.dt;
        self.mind.cooldowns.iter_mut().for_each(|wait| *wait -= dt);
        let was_swinging = self.mind.swing.is_some();
        self.consult_chart();
        if was_swinging && self.mind.swing.is_some() {
            if !self.make_move() {
                self.ctx.chart().send("done");
                self.follow_chart();
            }
        } else if self.mind.swing.is_none() {
            self.run();
        }
        // It drops from a ledge when the player has.
        let use_ledges =
            !self.flies() && self.way_to_player().is_none_or(|way| way.y > -LEDGE_HEIGHT);
        let stands =
            self.actor().keep_clear(&mut self.ctx.scene.graph, *self.enemy.size, use_ledges, dt);
        if stands && !self.mind.stands {
            self.ctx.chart().send("landed");
        }
        self.mind.stands = stands;
    }

    pub fn consult_chart(&mut self) {
        let to_player = self.way_to_player();
        let gap = to_player.map_or(0.0, |way| self.way_to_post(way).norm());
        let rise = to_player.map_or(0.0, |way| self.rise_to(way));
        let can_move = to_player.is_some_and(|way| self.usable_moves(way).next().is_some());
        let mut chart = self.ctx.chart();
        chart.set("health", self.enemy.health_share());
        chart.set("gap", gap);
        chart.set("rise", rise);
        chart.set("can_move", can_move);
        chart.set("rest", *self.enemy.rest * self.mind.temper);
        if std::mem::take(&mut self.mind.staggered) {
            chart.set("stun", self.mind.stun);
            chart.send("hit");
        }
        self.follow_chart();
        if self.ctx.chart().is_in("Choose") {
            let event = self.choose_move().unwrap_or("done");
            self.ctx.chart().send(event);
            self.follow_chart();
        }
    }

    fn follow_chart(&mut self) {
        for change in self.ctx.chart().changes() {
            let Some(name) = change.entered() else { continue };
            let state = name.parse().unwrap_or(EnemyState::Alive);
            (self.mind.state, self.mind.swing) = (Some(state), None);
            match state {
                EnemyState::Alive => continue,
                EnemyState::Hurt => {
                    self.actor().start(&mut self.ctx.scene.graph, "hurt", Some(self.mind.stun))
                }
                EnemyState::Attack | EnemyState::Throw | EnemyState::SpecialAttack => {
                    self.begin_move()
                }
                EnemyState::Idle | EnemyState::Run => (),
            }
            let name: &str = state.into();
            *self.ctx.game().arena.tally.enemy_states.entry(name.to_owned()).or_default() += 1;
        }
    }

    fn run(&mut self) {
        let heading = self.ctx.chart().number("heading");
        let Some(to_player) = self.way_to_player() else { return self.steer(Vector2::zeros()) };
        if self.mind.state != Some(EnemyState::Hurt) {
            self.actor().face(&mut self.ctx.scene.graph, (to_player.x * heading.signum()).signum());
        }
        // In a leap it aims at the player, who is sure to be above the ledge.
        let leaps = !self.flies() && !self.mind.stands && to_player.y > -LEDGE_HEIGHT;
        let way = if heading < 0.0 || leaps {
            Vector2::x() * to_player.x
        } else {
            self.way_to_post(to_player)
        };
        self.steer(
            way.try_normalize(f32::EPSILON).unwrap_or_default()
                * heading
                * *self.enemy.speed
                * self.mind.temper,
        );
    }

    fn begin_move(&mut self) {
        let actor = self.actor();
        let Some(chosen) = self
            .enemy
            .moves
            .get(self.mind.chosen)
            .filter(|_| self.mind.chosen < self.mind.cooldowns.len())
        else {
            return self.ctx.chart().send("done");
        };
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

    /// Returns whether the move goes on.
    fn make_move(&mut self) -> bool {
        let (actor, player) = (self.actor(), self.ctx.game().arena.player);
        let target = Fighter::area(&self.ctx.scene.graph, player).map(|area| (player, area));
        let Some(mut swing) = self.mind.swing.take() else {
            return false;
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
        time_left > 0.0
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
