//! The scripts of the scene that shows how much a swarm can hold.

use crate::prelude::*;
use fyrox_stagehand::{
    screen::{Screen, ScreenResource},
    swarm::Swarms,
};

script! {
    /// Moves its node round the world's Z axis.
    Drifter "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a2032" {
        /// Degrees a second.
        speed: f32 = 10.0,
    }
}

impl ScriptTrait for Drifter {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let turn = fyrox::core::algebra::Rotation3::new(
            Vector3::z() * (*self.speed * ctx.dt).to_radians(),
        );
        let node = &mut ctx.scene.graph[ctx.handle];
        let position = turn * **node.local_transform().position();
        node.set_position(position);
        Ok(())
    }
}

script! {
    /// Shows how many projectiles the scene's swarms hold.
    SwarmCounter "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a2033" {
        /// A .ui file with the texts live and hits.
        #[reflect(tag = "start")]
        screen: Option<ScreenResource>,
    }
    running {
        shown: Screen,
    }
}

impl ScriptTrait for SwarmCounter {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.shown = Screen::open(&self.screen, ctx);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let swarms = Swarms::stats(ctx.scene);
        let live: u32 = swarms.iter().map(|swarm| swarm.live).sum();
        let hits: u64 = swarms.iter().map(|swarm| swarm.hits).sum();
        self.shown.set_text("live", format!("{live} projectiles"));
        self.shown.set_text("hits", format!("{hits} hits"));
        Ok(())
    }
}
