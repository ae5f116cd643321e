//! The hint that stands over a chest.

use crate::{prelude::*, widgets};
use fyrox_stagehand::screen::{Screen, ScreenResource};

script! {
    /// Shows a hint over its node while that is the chest that the player stands at.
    Prompt "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a1020" {
        /// A .ui file with a hidden widget named prompt, which has a width and a height and lies on a canvas.
        #[reflect(tag = "start")]
        screen: Option<ScreenResource>,
        /// Metres above the node.
        #[reflect(min_value = 0.0, max_value = 10.0, step = 0.1)]
        height: f32 = 1.0,
    }
    running {
        shown: Screen,
    }
}

impl ScriptTrait for Prompt {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.shown = Screen::open(&self.screen, ctx);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let node = ctx.handle;
        let is_near = ctx.game().arena.open_chest.as_ref().is_some_and(|(it, _)| *it == node);
        self.shown.set_visible("prompt", is_near);
        if is_near {
            let point = ctx.scene.graph[node].global_position() + Vector3::y() * *self.height;
            widgets::place_over(&self.shown, "prompt", point, ctx);
        }
        Ok(())
    }
}
