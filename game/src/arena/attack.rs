//! An attack as data, one swing of it, and the message that a hit sends.

use super::actor::{Actor, Area};
use crate::prelude::*;
use fyrox::{
    scene::sound::SoundBufferResource,
    script::{ScriptMessageContext, ScriptMessagePayload},
};
use fyrox_stagehand::feel::{Cue, Feedback, Impact};

row! {
    /// One attack, of the fighter or of an enemy.
    Attack "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a2001" {
        /// The name of its animation. The signals hit_on and hit_off in that switch the hitbox.
        animation: String,
        /// Health that a hit takes.
        #[reflect(min_value = 0.0, max_value = 10_000.0, step = 1.0)]
        damage: f32 = 10.0,
        /// Seconds that the attacker can do nothing else. The animation is stretched to this.
        #[reflect(min_value = 0.01, max_value = 10.0, step = 0.05)]
        lock_time: f32 = 4.0 / 14.0,
        /// Metres that the attacker moves forward during the attack.
        #[reflect(min_value = -20.0, max_value = 20.0, step = 0.1)]
        step: f32,
        /// Metres a second upwards, or downwards if negative, that the attacker gets as the hitbox goes on.
        #[reflect(min_value = -50.0, max_value = 50.0, step = 0.5)]
        launch: f32,
        /// Metres from the attacker's feet to the middle of the hitbox: forward, and up.
        hitbox_centre: Vector2<f32> = Vector2::new(1.0, 0.9),
        /// The width and height of the hitbox, in metres.
        hitbox_size: Vector2<f32> = Vector2::new(1.9, 1.8),
        /// Sixtieths of a second that a hit freezes the game.
        #[reflect(min_value = 0.0, max_value = 120.0, step = 1.0)]
        hit_stop_frames: u32 = 3,
        /// Seconds that a hit leaves its target hurt.
        #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
        stun: f32 = 0.3,
        /// Played as the hitbox goes on.
        swing_sound: Option<SoundBufferResource>,
        /// Played on a hit.
        feedback: Vec<Feedback>,
    }
}

impl Attack {
    pub(super) fn hit(&self, impact: Impact) -> Hit {
        let stop = (self.hit_stop_frames > 0)
            .then_some(Feedback::HitStop { frames: self.hit_stop_frames });
        Hit {
            damage: self.damage,
            stun: self.stun,
            feedback: self.feedback.iter().cloned().chain(stop).collect(),
            impact,
        }
    }
}

/// The script message that tells the fighter or an enemy of a blow. The target decides if it lands.
#[derive(Debug, Clone, Default, ScriptMessagePayload)]
pub struct Hit {
    /// Health that it takes.
    pub damage: f32,
    /// Seconds that it leaves the target hurt.
    pub stun: f32,
    /// Played if it lands.
    pub feedback: Vec<Feedback>,
    /// Where it is, and between whom.
    pub impact: Impact,
}

impl Hit {
    /// With `budge` false the target is not knocked back.
    pub(super) fn land(&self, budge: bool, ctx: &mut ScriptMessageContext) {
        let moves = |entry: &&Feedback| budge || !matches!(entry, Feedback::Knockback { .. });
        play(&self.feedback.iter().filter(moves).cloned().collect::<Vec<_>>(), self.impact, ctx);
    }

    /// Plays the target's own list, if the blow does any damage.
    pub(super) fn show(&self, on_hurt: &[Cue], ctx: &mut ScriptMessageContext) {
        if self.damage > 0.0 {
            ctx.feel().sequence(on_hurt, self.impact).number(self.damage.round().max(1.0)).go();
        }
    }
}

/// Plays a feedback list, and counts its hit-stops for the report.
pub(super) fn play(list: &[Feedback], impact: Impact, ctx: &mut impl GameAccess) {
    ctx.game().arena.tally.hit_stops +=
        list.iter().filter(|entry| matches!(entry, Feedback::HitStop { .. })).count() as u32;
    ctx.feel().play(list, impact);
}

/// An attack in progress. Dropping it leaves no lock and no hitbox.
#[derive(Visit, Reflect, Debug, Clone, Default, PartialEq)]
#[visit(optional)]
pub(super) struct Swing {
    pub attack: Attack,
    pub facing: f32,
    pub live: bool,
    /// Whether the hitbox has been on.
    pub struck: bool,
    pub age: f32,
    hit: Vec<Handle<Node>>,
}

impl Swing {
    pub fn begin(attack: &Attack, facing: f32, actor: Actor, graph: &mut Graph) -> Self {
        actor.start(graph, &attack.animation, Some(attack.lock_time));
        actor.face(graph, facing);
        Self {
            attack: attack.clone(),
            facing,
            live: false,
            struck: false,
            age: 0.0,
            hit: Vec::new(),
        }
    }

    /// How many targets it has hit.
    pub fn hits(&self) -> usize {
        self.hit.len()
    }

    /// Seconds until the lock ends. The animation leads when it is making up for a hit-stop.
    pub fn time_left(&self, actor: Actor, graph: &mut Graph) -> f32 {
        (self.attack.lock_time - self.age)
            .min(self.attack.lock_time * (1.0 - actor.progress(graph)))
    }

    /// Takes one step. Returns whether the hitbox went on in it.
    pub fn advance(
        &mut self,
        actor: Actor,
        targets: &[(Handle<Node>, Area)],
        ctx: &mut ScriptContext,
    ) -> bool {
        self.age += ctx.dt;
        let (on, off) = actor.take_signals(&mut ctx.scene.graph);
        if on {
            (self.live, self.struck) = (true, true);
            ctx.audio().play(&self.attack.swing_sound, 1.0);
            if self.attack.launch != 0.0 {
                let sideways = actor.velocity(&ctx.scene.graph).x;
                actor
                    .set_velocity(&mut ctx.scene.graph, Vector2::new(sideways, self.attack.launch));
            }
        }
        // Both signals may come in one step, and the hitbox still gets that step.
        if self.live && self.attack.damage > 0.0 {
            self.strike(actor, targets, ctx);
        }
        self.live &= !off;
        on
    }

    fn strike(&mut self, actor: Actor, targets: &[(Handle<Node>, Area)], ctx: &mut ScriptContext) {
        let feet = super::actor::position(&ctx.scene.graph, actor.body).unwrap_or_default();
        let centre =
            feet + self.attack.hitbox_centre.component_mul(&Vector2::new(self.facing, 1.0));
        let hitbox = Area { centre, size: self.attack.hitbox_size };
        for &(target, area) in targets.iter().filter(|(_, area)| area.overlaps(&hitbox)) {
            if !self.hit.contains(&target) {
                self.hit.push(target);
                // A hitbox around the attacker throws its targets outwards.
                let around = self.attack.hitbox_centre.x == 0.0;
                let way = if around { (area.centre.x - feet.x).signum() } else { self.facing };
                let at = area.centre.lerp(&centre, 0.3).push(-0.5);
                let impact =
                    Impact { at, direction: Vector3::x() * way, attacker: actor.body, target };
                ctx.message_sender.send_to_target(target, self.attack.hit(impact));
            }
        }
    }
}
