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

/// Metres from the middle of a 2D camera's view to its side and its top. It is that of a 16:9 window
/// whatever the real one, so that a replay moves the camera alike.
fn half_view(node: &Node) -> Vector2<f32> {
    let Some(camera) = node.cast::<Camera>() else { return Vector2::zeros() };
    let projection = camera.projection().matrix(Vector2::new(16.0, 9.0));
    Vector2::new(projection.m11, projection.m22).map(|scale| 1.0 / scale.abs())
}

impl ScriptTrait for FollowCamera {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let player = ctx.game().arena.player;
        let Some(target) = actor::position(&ctx.scene.graph, player) else {
            return Ok(());
        };
        let node = &mut ctx.scene.graph[ctx.handle];
        let limit = (*self.half_width - half_view(node).x).max(0.0);
        let mut position = **node.local_transform().position();
        position.x += (target.x.clamp(-limit, limit) - position.x)
            * (1.0 - (-ctx.dt / self.lag.max(0.01)).exp());
        node.set_position(position);
        Ok(())
    }
}

script! {
    /// Lifts a 2D camera as far as it takes to keep a player who jumps in view.
    Headroom "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a2040" {
        /// The camera's height while the player is low.
        resting_height: f32 = 4.0,
        /// The fewest metres from the player's feet to the top of the view.
        #[reflect(min_value = 0.0, max_value = 20.0, step = 0.1)]
        headroom: f32 = 3.2,
        /// Seconds in which it comes about two thirds of the way down again.
        #[reflect(min_value = 0.01, max_value = 5.0, step = 0.05)]
        lag: f32 = 0.15,
    }
}

impl ScriptTrait for Headroom {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let player = ctx.game().arena.player;
        let Some(feet) = actor::position(&ctx.scene.graph, player) else { return Ok(()) };
        let node = &mut ctx.scene.graph[ctx.handle];
        let lowest = (feet.y + *self.headroom - half_view(node).y).max(*self.resting_height);
        let mut position = **node.local_transform().position();
        position.y = lowest + (position.y - lowest).max(0.0) * (-ctx.dt / self.lag.max(0.01)).exp();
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
