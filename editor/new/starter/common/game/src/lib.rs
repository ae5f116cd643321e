//! The game's plugin.

mod launcher;

use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    plugin::{error::GameResult, Plugin, PluginContext, PluginRegistrationContext},
};

// game-dylib reaches the engine through this crate.
pub use fyrox;
pub use launcher::{Bullet, Launcher};

/// Registers the game's scripts, and opens its first scene.
#[derive(Default, Visit, Reflect, Debug)]
#[reflect(non_cloneable)]
pub struct Game {}

impl Plugin for Game {
    fn register(&self, ctx: PluginRegistrationContext) -> GameResult {
        let scripts = &ctx.serialization_context.script_constructors;
        scripts.add::<Launcher>("Launcher").add::<Bullet>("Bullet");
        Ok(())
    }

    fn init(&mut self, scene_path: Option<&str>, mut ctx: PluginContext) -> GameResult {
        ctx.load_scene_or_ui::<Self>(scene_path.unwrap_or("data/scene.rgs"));
        Ok(())
    }
}
