//! Something that flies straight until it hits.

use super::{
    actor::{self, Area, SOLID},
    Enemy, Fighter, Hit, Stance, RIGHT,
};
use crate::prelude::*;
use fyrox::{
    core::algebra::UnitQuaternion, resource::model::ModelResource,
    scene::sound::SoundBufferResource,
};
use fyrox_stagehand::feel::{Feedback, Impact};

script! {
    /// Flies the way that its picture points, which is to the right. Give its node a lifetime.
    Projectile "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a2002" {
        /// Whether it hurts the player. Otherwise it hurts enemies.
        hostile: bool,
        /// Metres a second.
        #[reflect(min_value = 0.0, max_value = 200.0, step = 0.5)]
        speed: f32 = 20.0,
        /// Metres across the box that hits.
        #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
        size: f32 = 0.4,
        /// Health that a hit takes.
        #[reflect(min_value = 0.0, max_value = 10_000.0, step = 1.0)]
        damage: f32 = 5.0,
        /// Seconds that a hit leaves its target hurt.
        #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
        stun: f32,
        /// Played as it is fired.
        sound: Option<SoundBufferResource>,
        /// Played on a hit.
        feedback: Vec<Feedback>,
        /// The effect that plays where it meets a wall or the floor.
        wall_effect: Option<ModelResource>,
    }
}

impl Projectile {
    pub(super) fn launch(
        prefab: &Option<ModelResource>,
        from: Vector2<f32>,
        way: Vector2<f32>,
        ctx: &mut ScriptContext,
    ) {
        let turn = UnitQuaternion::from_axis_angle(
            &Vector3::z_axis(),
            (way.y * RIGHT).atan2(way.x * RIGHT),
        );
        // The pool logs a mistake in its set-up, and a full pool only means one shot fewer.
        let _ = ctx.pools().spawn(prefab).at(from.push(-0.3)).rotated(turn).go();
    }

    /// Metres a second that the projectile on `node` flies at.
    pub(super) fn velocity(&self, node: &Node) -> Vector2<f32> {
        (**node.local_transform().rotation() * Vector3::x() * RIGHT * *self.speed).xy()
    }

    fn target(&self, area: &Area, ctx: &mut ScriptContext) -> Option<Handle<Node>> {
        if !*self.hostile {
            return Enemy::areas(ctx)
                .into_iter()
                .find(|(_, enemy)| enemy.overlaps(area))
                .map(|(enemy, _)| enemy);
        }
        let (player, graph) = (ctx.game().arena.player, &ctx.scene.graph);
        let dashing = graph
            .try_get_script_of::<Fighter>(player)
            .is_ok_and(|fighter| fighter.stance() == Stance::Dashing);
        (!dashing && Fighter::area(graph, player)?.overlaps(area)).then_some(player)
    }
}

impl ScriptTrait for Projectile {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.audio().play(&self.sound, 0.7);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let from = actor::position(&ctx.scene.graph, ctx.handle).unwrap_or_default();
        let path = self.velocity(&ctx.scene.graph[ctx.handle]) * ctx.dt;
        let swept = Area { centre: from + path / 2.0, size: path.abs().add_scalar(*self.size) };
        let at = (from + path).push(-0.5);
        if let Some(target) = self.target(&swept, ctx) {
            let impact = Impact {
                at,
                direction: Vector3::x() * path.x.signum(),
                attacker: Handle::NONE,
                target,
            };
            let hit = Hit {
                damage: *self.damage,
                stun: *self.stun,
                feedback: (*self.feedback).clone(),
                impact,
            };
            ctx.message_sender.send_to_target(target, hit);
            ctx.pools().release_self();
        } else if actor::cast(&ctx.scene.graph, from, path, SOLID).is_some() {
            ctx.effects().play(&self.wall_effect).at(at);
            ctx.pools().release_self();
        } else {
            ctx.scene.graph[ctx.handle].local_transform_mut().offset(path.push(0.0));
        }
        Ok(())
    }
}
