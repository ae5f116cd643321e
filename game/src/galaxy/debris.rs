//! The pieces of a broken block.

use crate::prelude::*;
use fyrox::{core::math::Rect, scene::sprite::Sprite};

/// Turning by this angle again and again spreads any number of pieces evenly.
const GOLDEN_ANGLE: f32 = 2.399_963;

script! {
    /// Throws its children outwards, lets them fall along its own -Y, and shrinks them to nothing.
    /// A child that is a sprite shows a sixteenth of its picture.
    Debris "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a3002" {
        /// Metres a second at the start.
        #[reflect(min_value = 0.0, max_value = 50.0, step = 0.1)]
        speed: f32 = 2.6,
        /// Metres a second squared.
        #[reflect(min_value = 0.0, max_value = 200.0, step = 1.0)]
        gravity: f32 = 14.0,
        /// Seconds until the pieces are gone.
        #[reflect(min_value = 0.05, max_value = 10.0, step = 0.05)]
        seconds: f32 = 0.6,
        /// Half the width of a piece at the start, in metres.
        #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01)]
        size: f32 = 0.1,
    }
    running {
        state: f32,
    }
}

impl ScriptTrait for Debris {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let (age, graph) = (self.state, &mut ctx.scene.graph);
        self.state += ctx.dt;
        for (at, piece) in graph[ctx.handle].children().to_vec().into_iter().enumerate() {
            let ((sin, cos), share) = ((at as f32 * GOLDEN_ANGLE).sin_cos(), (at % 4) as f32 / 4.0);
            let start = Vector3::new(cos * 0.3, share * 0.7 - 0.25, sin * 0.3);
            let velocity = Vector3::new(cos * 0.6, 0.7 + share, sin * 0.6) * *self.speed;
            graph[piece].set_position(
                start + velocity * age - Vector3::y() * (0.5 * *self.gravity * age * age),
            );
            let Ok(sprite) = graph.try_get_mut_of_type::<Sprite>(piece) else { continue };
            sprite.set_size(*self.size * (1.0 - (age / *self.seconds).powi(3)).max(0.0));
            if age == 0.0 {
                let Rect { position, size } = sprite.uv_rect();
                let cell = Vector2::new((at / 4 % 4) as f32 / 4.0, 0.75 - share);
                sprite.set_uv_rect(Rect {
                    position: position + cell.component_mul(&size),
                    size: size / 4.0,
                });
            }
        }
        Ok(())
    }
}
