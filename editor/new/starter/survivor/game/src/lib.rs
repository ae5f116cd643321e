//! The game's plugin.

mod enemy;
mod hero;
mod waves;

use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    plugin::{error::GameResult, Plugin, PluginRegistrationContext},
};

pub use enemy::Enemy;
// game-dylib reaches the engine through this crate.
pub use fyrox;
pub use hero::Hero;
pub use waves::Waves;

/// Registers the game's scripts.
#[derive(Default, Visit, Reflect, Debug)]
#[reflect(non_cloneable)]
pub struct Game {}

impl Plugin for Game {
    fn register(&self, ctx: PluginRegistrationContext) -> GameResult {
        let scripts = &ctx.serialization_context.script_constructors;
        scripts.add::<Hero>("Hero").add::<Enemy>("Enemy").add::<Waves>("Waves");
        Ok(())
    }
}
