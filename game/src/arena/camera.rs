//! The camera that follows the player, and the backdrop that follows the camera.

use super::actor;
use crate::prelude::*;
use fyrox::scene::camera::Camera;

script! {
    /// Keeps the player in view, and the view within the arena.
    FollowCamera "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a200a" {
        /// Seconds in which it closes about two thirds of its distance from the player.
        #[reflect(min_value = 0.01, max_value = 5.0, step = 0.05)]
        lag: f32 = 0.18,
        /// Metres to either side of the middle that the view may show.
        #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.5)]
        half_width: f32 = 22.0,
    }
}

impl ScriptTrait for FollowCamera {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let player = ctx.game().arena.player;
        let Some(target) = actor::position(&ctx.scene.graph, player) else {
            return Ok(());
        };
        // The limit is that of a 16:9 window whatever the real one, so that a replay moves it alike.
        let node = &mut ctx.scene.graph[ctx.handle];
        let half_view = node
            .cast::<Camera>()
            .map_or(0.0, |camera| 1.0 / camera.projection().matrix(Vector2::new(16.0, 9.0))[0]);
        let limit = (*self.half_width - half_view.abs()).max(0.0);
        let mut position = **node.local_transform().position();
        position.x += (target.x.clamp(-limit, limit) - position.x)
            * (1.0 - (-ctx.dt / self.lag.max(0.01)).exp());
        node.set_position(position);
        Ok(())
    }
}

script! {
    /// Moves a layer of the backdrop with the camera, so that it looks far away.
    Parallax "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a200b" {
        /// The camera that it moves with.
        camera: Handle<Node>,
        /// The share of the camera's movement that it makes: 1 is infinitely far.
        #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
        share: f32 = 0.5,
    }
}

impl ScriptTrait for Parallax {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if let Some(camera) = actor::position(&ctx.scene.graph, *self.camera) {
            let layer = &mut ctx.scene.graph[ctx.handle];
            let position = **layer.local_transform().position();
            layer.set_position_xyz(camera.x * *self.share, position.y, position.z);
        }
        Ok(())
    }
}
