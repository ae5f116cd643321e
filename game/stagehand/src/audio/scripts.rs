//! What a designer sets up for sound.

use crate::{manager::Claim, services, Services};
use fyrox::{
    core::{
        reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    plugin::error::GameResult,
    scene::sound::SoundBufferResource,
    script::{ScriptContext, ScriptDeinitContext, ScriptTrait},
};

pub(super) const DEFAULT_VOICES: u32 = 16;

/// The game's sound settings. They last across scenes.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c4000")]
#[visit(optional)]
pub struct AudioManager {
    /// The music that plays while no scene has a SceneMusic.
    pub default_music: InheritableVariable<Option<SoundBufferResource>>,
    /// Seconds that one piece of music takes to fade into the next.
    #[reflect(min_value = 0.0, max_value = 30.0, step = 0.1)]
    pub cross_fade: InheritableVariable<f32>,
    /// Sound effects that may play at once. One more cuts off the oldest.
    #[reflect(min_value = 1.0, max_value = 256.0, step = 1.0)]
    pub voices: InheritableVariable<u32>,

    #[visit(skip)]
    #[reflect(hidden)]
    in_charge: bool,
}

impl Default for AudioManager {
    fn default() -> Self {
        Self {
            default_music: None.into(),
            cross_fade: 1.0.into(),
            voices: DEFAULT_VOICES.into(),
            in_charge: false,
        }
    }
}

impl ScriptTrait for AudioManager {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let audio = ctx.audio();
        if let Some(pace) = services::pace(&ctx.plugins) {
            audio.follow(pace);
        }
        let state = &mut *audio.state();
        self.in_charge = state.manager.claim("AudioManager", ctx) != Claim::Second;
        if self.in_charge {
            state.manager.hand_to(ctx);
            state.settings.clone_from(self);
        }
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if self.in_charge {
            ctx.audio().state().settings.clone_from(self);
        }
        Ok(())
    }

    fn on_deinit(&mut self, ctx: &mut ScriptDeinitContext) -> GameResult {
        let audio = ctx.audio();
        let state = &mut *audio.state();
        // A game may change levels by removing nodes, and a level's settings outlast it.
        let levels = services::plugin::<crate::level::Levels>(&ctx.plugins);
        let is_level = levels.is_some_and(|levels| !levels.is_lasting(ctx.scene_handle));
        if self.in_charge && state.manager.resign(ctx) && !is_level {
            state.settings = Self::default();
        }
        Ok(())
    }
}

/// Chooses the music of its scene. It is read when the scene is loaded.
#[derive(Visit, Reflect, Debug, Clone, Default, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c4001")]
#[visit(optional)]
pub struct SceneMusic {
    /// The music to loop. With none, the scene has silence.
    pub music: InheritableVariable<Option<SoundBufferResource>>,
}

impl ScriptTrait for SceneMusic {}
