//! Turns the hits of swarms into the game's own.

use super::{Enemy, Fighter, Hit, Stance};
use crate::prelude::*;
use fyrox_stagehand::{
    feel::{Feedback, Impact},
    swarm::{SwarmHit, SwarmTarget},
};

script! {
    /// Passes each hit of a swarm on to the fighter or enemy above it. It goes beside a Swarm Target.
    Hurtbox "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a2031" {
        /// Seconds that a hit leaves its owner hurt.
        #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
        stun: f32,
        /// Played on a hit.
        feedback: Vec<Feedback>,
        /// Metres around a parrying fighter in which a swarm's projectiles are thrown back.
        #[reflect(min_value = 0.0, max_value = 20.0, step = 0.1)]
        parry_radius: f32 = 2.5,
    }
}

/// The layer of the fighter's target, and that of the enemies'.
const PLAYER_LAYER: u32 = 1;
const ENEMY_LAYER: u32 = 2;
/// What a parry multiplies a projectile's speed by.
const RETURN_SPEED: f32 = 2.5;

impl Hurtbox {
    /// Sends the projectile that was parried, and those around it, to the enemy that fired it.
    fn throw_back(&self, hit: &SwarmHit, ctx: &mut ScriptContext) -> GameResult {
        let shot = hit.projectile;
        let graph = &ctx.scene.graph;
        let shooter =
            graph.find_handle_up(shot.source, &mut |node: &Node| node.has_script::<Enemy>());
        let Some(area) = Enemy::area(graph, shooter) else { return Ok(()) };
        let (home, speed) =
            (area.centre.push(shot.position.z), shot.velocity.norm() * RETURN_SPEED);
        let mut swarm = ctx.swarm(hit.swarm);
        swarm.change_within(shot.position, *self.parry_radius, |other| {
            if other.layers == PLAYER_LAYER {
                other.velocity =
                    (home - other.position).try_normalize(0.0).unwrap_or_default() * speed;
                other.layers = ENEMY_LAYER;
                other.age = 0.0;
            }
        })?;
        swarm.fire(shot.position, home - shot.position).speed(speed).layers(ENEMY_LAYER).go()?;
        Ok(())
    }
}

impl ScriptTrait for Hurtbox {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let owner = ctx.scene.graph[ctx.handle].parent();
        let fighter = ctx.scene.graph.try_get_script_of::<Fighter>(owner).ok();
        let is_parrying = fighter.is_some_and(Fighter::is_parrying);
        let is_dashing = fighter.map(|fighter| fighter.stance() == Stance::Dashing);
        if let Some(is_dashing) = is_dashing {
            // Projectiles fly through a dash.
            let target = ctx.scene.graph.try_get_script_of_mut::<SwarmTarget>(ctx.handle)?;
            target.layers.0 = if is_dashing { 0 } else { PLAYER_LAYER };
        }

        for hit in ctx.swarm_hits() {
            let direction = Vector3::x() * hit.projectile.velocity.x.signum();
            let at = hit.projectile.position;
            let impact = Impact { at, direction, attacker: Handle::NONE, target: owner };
            let (damage, feedback) = (hit.projectile.damage, (*self.feedback).clone());
            ctx.message_sender
                .send_to_target(owner, Hit { damage, stun: *self.stun, feedback, impact });
            if is_parrying {
                self.throw_back(&hit, ctx)?;
            }
        }
        Ok(())
    }
}
