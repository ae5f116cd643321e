//! The chart action with which an enemy gets onto a ledge.

use crate::prelude::*;
use fyrox::scene::dim2::rigidbody::RigidBody;
use fyrox_stagehand::chart::{ChartAction, ChartContext, Value};

chart_data! {
    /// Jumps as high as the chart's variable rise says.
    Leap "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a2030" {
        /// Metres that it jumps higher than that.
        #[reflect(min_value = 0.0, max_value = 10.0, step = 0.1)]
        clearance: f32 = 0.6,
    }
}

impl ChartAction for Leap {
    fn run(&self, ctx: &mut ChartContext) -> GameResult {
        let height =
            ctx.get("rise").and_then(Value::as_number).unwrap_or(0.0) as f32 + self.clearance;
        let graph = &mut ctx.scene.graph;
        let gravity = graph.physics2d.gravity.norm();
        let body = graph.find_handle_up(ctx.handle, &mut |node: &Node| node.is_rigid_body2d());
        let body = graph.try_get_mut_of_type::<RigidBody>(body)?;
        let speed = (2.0 * gravity * body.gravity_scale() * height).max(0.0).sqrt();
        body.set_lin_vel(Vector2::new(body.lin_vel().x, speed));
        Ok(())
    }
}
