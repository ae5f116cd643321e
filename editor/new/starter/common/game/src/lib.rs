//! The game's plugin.

mod launcher;

use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    plugin::{error::GameResult, Plugin, PluginRegistrationContext},
};

// game-dylib reaches the engine through this crate.
pub use fyrox;
pub use launcher::{Bullet, Launcher};

/// Registers the game's scripts.
#[derive(Default, Visit, Reflect, Debug)]
#[reflect(non_cloneable)]
pub struct Game {}

impl Plugin for Game {
    fn register(&self, ctx: PluginRegistrationContext) -> GameResult {
        let scripts = &ctx.serialization_context.script_constructors;
        scripts.add::<Launcher>("Launcher").add::<Bullet>("Bullet");
        Ok(())
    }
}
