//! The bar over an enemy's head.

use super::Enemy;
use crate::prelude::*;

script! {
    /// Shows its node once the enemy that is its parent has been hurt.
    HealthBar "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a2041" {
        /// A child as wide as this node. It shrinks towards the left with the enemy's health.
        fill: Handle<Node>,
    }
}

impl ScriptTrait for HealthBar {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let graph = &mut ctx.scene.graph;
        let share = graph.try_get_script_of::<Enemy>(graph[ctx.handle].parent())?.health_share();
        if graph[ctx.handle].visibility() != (share < 1.0) {
            graph[ctx.handle].set_visibility(share < 1.0);
        }
        let fill = graph.try_get_node_mut(*self.fill)?.local_transform();
        let (mut position, mut scale) = (**fill.position(), **fill.scale());
        if scale.x != share {
            scale.x = share;
            position.x = (share - 1.0) / 2.0 * super::RIGHT;
            graph[*self.fill].local_transform_mut().set_position(position).set_scale(scale);
        }
        Ok(())
    }
}
