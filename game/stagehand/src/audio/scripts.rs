//! What a designer sets up for sound.

use crate::{
    audio::AudioAccess,
    context::{Hooks, Kit},
    macros::derives::*,
};
use fyrox::{
    plugin::error::GameResult,
    scene::sound::SoundBufferResource,
    script::{ScriptContext, ScriptDeinitContext, ScriptTrait},
};

pub(super) const DEFAULT_VOICES: u32 = 16;

script! {
    /// The game's sound settings. They last across scenes.
    AudioManager "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c4000" {
        /// The music that plays while no scene has a SceneMusic.
        default_music: Option<SoundBufferResource>,
        /// Seconds that one piece of music takes to fade into the next.
        #[reflect(min_value = 0.0, max_value = 30.0, step = 0.1)]
        cross_fade: f32 = 1.0,
        /// Sound effects that may play at once. One more cuts off the oldest of the least important.
        #[reflect(min_value = 1.0, max_value = 256.0, step = 1.0)]
        voices: u32 = DEFAULT_VOICES,
    }
    running {
        in_charge: bool,
    }
}

impl ScriptTrait for AudioManager {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let audio = ctx.audio();
        if let Some(pace) = Kit::pace(&ctx.plugins) {
            audio.follow(pace);
        }
        let state = &mut *audio.state();
        self.in_charge = state.manager.take_charge("AudioManager", ctx);
        if self.in_charge {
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
        let is_level =
            Kit::pace(&ctx.plugins).is_some_and(|pace| !pace.is_on_real_time(ctx.scene_handle));
        if self.in_charge && state.manager.resign(ctx) && !is_level {
            state.settings = Self::default();
        }
        Ok(())
    }
}

script! {
    /// Chooses the music of its scene. It is read when the scene is loaded.
    SceneMusic "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c4001" {
        /// The music to loop. With none, the scene has silence.
        #[reflect(tag = "start")]
        music: Option<SoundBufferResource>,
    }
}

impl ScriptTrait for SceneMusic {}
