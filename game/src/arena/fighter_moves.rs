//! What the player's input makes the fighter do.

use super::{
    actor::{self, Actor, Area},
    attack::Swing,
    combo::Press,
    fighter::State,
    gear, Enemy, Fighter, Projectile, RIGHT,
};
use crate::{
    input::{Action, Actions, MOVE},
    prelude::*,
};
use fyrox::core::algebra::Rotation2;
use fyrox_stagehand::{feel::AfterimageTrail, Context};
use strum_macros::EnumString;

/// Sums of steps fall this much short of the time that they make.
const ROUNDING: f32 = 1e-4;

/// Degrees between the bullets of one shot.
const SPREAD: f32 = 6.0;

/// What the fighter is doing: the state of its chart with this name.
#[derive(Visit, Reflect, Debug, Clone, Copy, Default, PartialEq, Eq, EnumString)]
pub enum Stance {
    /// Standing, running, jumping or shooting.
    #[default]
    Free,
    /// Locked in an attack.
    Attacking,
    /// In a dash.
    Dashing,
    /// In a parry, or recovering from one.
    Parrying,
    /// Reeling from a hit.
    Hurt,
    /// Out of health.
    Dead,
}

impl State {
    fn enter(&mut self, stance: Stance) {
        if !matches!(stance, Stance::Free | Stance::Attacking) {
            self.combo.interrupt();
        }
        (self.stance, self.age, self.swing) = (stance, 0.0, None);
    }
}

impl Fighter {
    pub(super) fn tell_chart(&mut self, event: &str, ctx: &mut impl Context) {
        ctx.chart().send(event);
        self.follow_chart(ctx);
    }

    /// Lets the chart leave a stance that it holds.
    fn finish(&mut self, ctx: &mut ScriptContext) {
        ctx.chart().ready();
        self.follow_chart(ctx);
    }

    fn follow_chart(&mut self, ctx: &mut impl Context) {
        for stance in
            ctx.chart().changes().iter().filter_map(|change| change.entered()?.parse().ok())
        {
            self.state_mut().enter(stance);
        }
    }

    pub(super) fn take_step(&mut self, ctx: &mut ScriptContext) {
        let (actor, actions, dt) = (self.actor(ctx.handle), ctx.actions(), ctx.dt);
        let grounded =
            actor.find_footing(&mut ctx.scene.graph, self.size.x, !actions.held(Action::Back), dt);
        self.note_fall(actor, grounded, ctx);
        let (jumps, state) = (*self.jumps + self.state().gear.jumps, self.state_mut());
        state.age += dt;
        state.grounded = grounded;
        state.jumps_left = if grounded { jumps } else { state.jumps_left };
        for wait in [&mut state.safe, &mut state.dash_wait, &mut state.shot_wait] {
            *wait = (*wait - dt).max(0.0);
        }
        self.carry_on(actor, &actions, ctx);
        if self.stance() == Stance::Free {
            self.choose(actor, &actions, ctx);
        }

        let (state, graph) = (self.state(), &mut ctx.scene.graph);
        let dashing = state.stance == Stance::Dashing;
        if dashing {
            actor.set_velocity(graph, Vector2::x() * state.facing * *self.dash_speed);
        }
        let trail = graph
            .try_get_script_of_mut::<AfterimageTrail>(actor.sprite)
            .map(|trail| *trail.emitting = dashing);
        if let Ok(sprite) = graph.try_get_node_mut(actor.sprite) {
            let blink = state.stance != Stance::Hurt && (state.safe * 20.0) as u32 % 2 == 1;
            sprite.set_visibility(state.stance != Stance::Dead && !blink);
        }
        ctx.game().arena.tally.afterimages += u32::from(dashing && trail.is_ok());
    }

    fn note_fall(&mut self, actor: Actor, grounded: bool, ctx: &mut ScriptContext) {
        let now = if grounded { 0.0 } else { -actor.velocity(&ctx.scene.graph).y };
        // The floor may have stopped the body a step before the feet find it.
        let fall_speed = self.state().fall_speed;
        self.state_mut().fall_speed =
            if grounded || now < -0.1 { 0.0 } else { fall_speed.max(now) };
        if grounded {
            let (mut feel, intensity) = (ctx.feel(), (fall_speed / *self.jump_speed).min(1.5));
            let impact = feel.impact_on(actor.body);
            feel.sequence(&self.on_land, impact).intensity(intensity).go();
        }
    }

    /// Goes on with what the fighter is locked in, and frees it when that is over.
    fn carry_on(&mut self, actor: Actor, actions: &Actions, ctx: &mut ScriptContext) {
        let before = self.stance();
        self.follow_chart(ctx);
        let state = self.state();
        match (before, state.stance) {
            (Stance::Dashing, Stance::Free) => {
                actor.steer(&mut ctx.scene.graph, state.facing * *self.run_speed, f32::MAX)
            }
            (_, Stance::Free) => (),
            (_, Stance::Attacking) => self.swing(actor, actions, ctx),
            (_, stance) => {
                actor.steer(&mut ctx.scene.graph, 0.0, *self.acceleration * ctx.dt / 3.0);
                if stance == Stance::Hurt && state.age + ROUNDING >= state.stun {
                    self.finish(ctx);
                }
            }
        }
    }

    fn swing(&mut self, actor: Actor, actions: &Actions, ctx: &mut ScriptContext) {
        let targets = Enemy::areas(ctx);
        let (buffer_time, state) = (*self.buffer_time, self.state_mut());
        let Some(swing) = &mut state.swing else {
            return self.finish(ctx);
        };
        let earlier_hits = swing.hits();
        swing.advance(actor, &targets, ctx);
        gear::wear_weapon(swing.hits() - earlier_hits, ctx);
        let time_left = swing.time_left(actor, &mut ctx.scene.graph);
        if earlier_hits == 0 && swing.hits() > 0 {
            state.combo.hits += 1;
            let tally = &mut ctx.game().arena.tally;
            tally.longest_combo = tally.longest_combo.max(state.combo.hits);
        } else if swing.hits() == 0 && time_left <= ROUNDING {
            state.combo.hits = 0;
        }
        if state.grounded {
            let speed = swing.facing * swing.attack.step / swing.attack.lock_time.max(ctx.dt);
            actor.steer(&mut ctx.scene.graph, speed, f32::MAX);
        }
        attack_press(actions)
            .into_iter()
            .for_each(|press| state.combo.press(press, time_left, buffer_time));
        if time_left <= ROUNDING {
            self.finish(ctx);
        }
    }

    fn choose(&mut self, actor: Actor, actions: &Actions, ctx: &mut ScriptContext) {
        let way = ctx.controls().player(0).axis(MOVE) * RIGHT;
        let (interval, dash_cooldown, state) =
            (*self.combo_interval, *self.dash_cooldown, self.state_mut());
        state.facing = if way == 0.0 { state.facing } else { way.signum() };
        actor.face(&mut ctx.scene.graph, state.facing);
        state.combo.rest(ctx.dt, interval);
        if actions.pressed(Action::Dash) && state.dash_wait <= 0.0 {
            state.dash_wait = dash_cooldown / (1.0 + state.gear.speed);
            ctx.chart().set("dash_time", *self.dash_time);
            self.tell_chart("dash", ctx);
            ctx.audio().play(&self.dash_sound, 1.0);
        } else if actions.pressed(Action::Parry) {
            ctx.chart().set("parry_time", *self.parry_time);
            self.tell_chart("parry", ctx);
            actor.start(&mut ctx.scene.graph, "parry", Some(*self.parry_time));
        } else if let Some(press) = state.combo.take_press().or(attack_press(actions)) {
            self.begin_attack(press, actor, ctx);
        } else {
            self.run_and_jump(way, actor, actions, ctx);
            if actions.held(Action::Shoot) {
                self.shoot(ctx);
            }
        }
    }

    fn begin_attack(&mut self, press: Press, actor: Actor, ctx: &mut ScriptContext) {
        let (links, state) = (self.light_chain.len(), self.state_mut());
        let link = (press == Press::Light && state.grounded).then(|| state.combo.next_link(links));
        if link.is_none() {
            state.combo.interrupt();
        }
        let attack = match (link, press, state.grounded) {
            (Some(link), ..) => self.light_chain.get(link),
            (None, Press::Light, _) => Some(&*self.air_light),
            (None, Press::Heavy, true) => Some(&*self.heavy),
            (None, Press::Heavy, false) => Some(&*self.slam),
        };
        if let Some(mut swing) = attack
            .map(|attack| Swing::begin(attack, self.state().facing, actor, &mut ctx.scene.graph))
        {
            let (attack, added) = (&mut swing.attack, &self.state().gear);
            if attack.damage > 0.0 {
                attack.damage += gear::weapon_damage(ctx) + added.damage;
            }
            attack.hitbox_centre.x *= 1.0 + added.reach;
            attack.hitbox_size.x *= 1.0 + added.reach;
            self.tell_chart("attack", ctx);
            self.state_mut().swing = (self.stance() == Stance::Attacking).then_some(swing);
        }
    }

    fn run_and_jump(&mut self, way: f32, actor: Actor, actions: &Actions, ctx: &mut ScriptContext) {
        let speed = *self.run_speed * (1.0 + self.state().gear.speed);
        actor.steer(&mut ctx.scene.graph, way * speed, *self.acceleration * ctx.dt);
        let mut velocity = actor.velocity(&ctx.scene.graph);
        if actions.pressed(Action::Jump) && self.state().jumps_left > 0 {
            velocity.y = *self.jump_speed;
            actor.set_velocity(&mut ctx.scene.graph, velocity);
            self.state_mut().jumps_left -= 1;
            ctx.audio().play(&self.jump_sound, 1.0);
        }
        let animation = match self.state().grounded {
            true if way != 0.0 => "run",
            true if actions.held(Action::Shoot) => "shoot",
            true => "idle",
            false if velocity.y > 0.0 => "rise",
            false => "fall",
        };
        actor.show(&mut ctx.scene.graph, animation);
    }

    fn shoot(&mut self, ctx: &mut ScriptContext) {
        let (interval, state) = (*self.shot_interval, self.state_mut());
        if state.shot_wait > ROUNDING {
            return;
        }
        state.shot_wait = interval / (1.0 + state.gear.shot_rate);
        let ahead = Vector2::x() * state.facing;
        let feet = actor::position(&ctx.scene.graph, ctx.handle).unwrap_or_default();
        let muzzle = feet + Vector2::new(self.muzzle.x * ahead.x, self.muzzle.y);
        let ways = Enemy::areas(ctx).into_iter().map(|(_, Area { centre, .. })| centre - muzzle);
        let in_cone = ways.filter(|way| way.angle(&ahead).to_degrees() <= *self.aim_cone);
        let aim = in_cone.min_by(|a, b| a.norm().total_cmp(&b.norm())).unwrap_or(ahead);
        // The first bullet flies true, and the others to each side of it in turn.
        for bullet in 0..=self.state().gear.bullets {
            let side = if bullet % 2 == 0 { -1.0 } else { 1.0 };
            let turn = Rotation2::new(side * bullet.div_ceil(2) as f32 * SPREAD.to_radians());
            Projectile::launch(&self.bullet, muzzle, turn * aim, ctx);
        }
    }
}

fn attack_press(actions: &Actions) -> Option<Press> {
    let heavy = actions.pressed(Action::Heavy).then_some(Press::Heavy);
    heavy.or(actions.pressed(Action::Light).then_some(Press::Light))
}
