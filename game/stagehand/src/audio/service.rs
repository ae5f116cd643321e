//! The sound service.

use super::{mixer::Mixer, AudioManager, SceneMusic};
use crate::{frame::Pace, manager::LastingManager, shared::shared_plugin};
use fyrox::{
    core::{log::Log, pool::Handle, reflect::prelude::*, visitor::prelude::*},
    plugin::{error::GameResult, Plugin, PluginContext, PluginRegistrationContext},
    scene::{sound::SoundBufferResource, Scene, SceneContainer},
};
use fyrox_sound::{context::SoundContext, engine::SoundEngine};
use std::cell::RefMut;

shared_plugin! {
    /// Sound effects and music. They play on through pauses and scene changes.
    ///
    /// ```
    /// use fyrox::scene::sound::SoundBufferResource;
    /// use fyrox_stagehand::prelude::*;
    ///
    /// fn jump(sound: &Option<SoundBufferResource>, ctx: &mut ScriptContext) {
    ///     ctx.audio().play(sound, 1.0);
    /// }
    /// ```
    Audio(State)
}

#[derive(Default)]
pub(super) struct State {
    pub manager: LastingManager,
    pub settings: AudioManager,
    pace: Pace,
    mixer: Mixer,
    /// The scene through which the engine's output device hears the mixer.
    outlet: Handle<Scene>,
    /// Every scene, oldest first, with its choice of music if it makes one.
    scenes: Vec<(Handle<Scene>, Option<SceneMusic>)>,
}

impl Audio {
    /// Plays a sound effect over those that are playing. An empty field plays nothing.
    pub fn play(&self, sound: &Option<SoundBufferResource>, volume: f32) {
        if let Some(sound) = sound {
            self.state().mixer.play(sound, volume.max(0.0));
        }
    }

    /// Sets the player's volumes, each from 0 to 1.
    pub fn set_volumes(&self, music: f32, effects: f32) {
        let share = |volume: f32| if volume > 0.0 { volume.min(1.0) } else { 0.0 };
        let mixer = &mut self.state().mixer;
        (mixer.music_volume, mixer.effects_volume) = (share(music), share(effects));
    }

    /// Mixes the next stereo samples at 44,100 Hz as an output device would, for tests that have none.
    pub fn mix(&self, samples: &mut [(f32, f32)]) {
        let engine = SoundEngine::without_device();
        engine.state().add_context(self.state().mixer.context.clone());
        engine.state().render(samples);
    }

    /// Keeps fades on real time.
    pub(crate) fn follow(&self, pace: Pace) {
        self.state().pace = pace;
    }

    pub(super) fn state(&self) -> RefMut<'_, State> {
        self.state.borrow_mut()
    }
}

impl State {
    /// The engine mixes only the sound contexts of scenes, and keeps those private. Reading one
    /// serialised context twice gives two handles to the same one: the scene's and the mixer's.
    fn connect(&mut self, scenes: &mut SceneContainer) -> VisitResult {
        let mut outlet = Scene::new();
        outlet.enabled.set_value_silent(false);
        let mut writer = Visitor::new();
        outlet.graph.sound_context.visit("Sound", &mut writer)?;
        let mut reader = Visitor::load_from_memory(&writer.save_binary_to_vec()?)?;
        outlet.graph.sound_context.visit("Sound", &mut reader)?;
        let mut context = SoundContext::default();
        context.visit("Native", &mut *reader.enter_region("Sound")?)?;
        let (music_volume, effects_volume) = (self.mixer.music_volume, self.mixer.effects_volume);
        self.mixer = Mixer::default();
        (self.mixer.music_volume, self.mixer.effects_volume) = (music_volume, effects_volume);
        self.mixer.context = context;
        self.outlet = scenes.add(outlet);
        Ok(())
    }

    fn track_scenes(&mut self, scenes: &SceneContainer) {
        self.scenes.retain(|(handle, _)| scenes.is_valid_handle(*handle));
        for (handle, scene) in scenes.pair_iter() {
            if self.scenes.iter().all(|(known, _)| *known != handle) {
                let music = scene.graph.linear_iter().find_map(|node| node.try_get_script());
                self.scenes.push((handle, music.cloned()));
            }
        }
    }
}

impl Plugin for Audio {
    fn register(&self, ctx: PluginRegistrationContext) -> GameResult {
        let scripts = &ctx.serialization_context.script_constructors;
        scripts.add::<AudioManager>("Audio Manager").add::<SceneMusic>("Scene Music");
        Ok(())
    }

    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        let state = &mut *self.state();
        if !ctx.scenes.is_valid_handle(state.outlet) {
            Log::verify(state.connect(ctx.scenes));
        }
        state.track_scenes(ctx.scenes);
        let chosen = state.scenes.iter().rev().find_map(|(_, music)| music.as_ref());
        let wanted = chosen.map_or(&state.settings.default_music, |chosen| &chosen.music);
        state.mixer.most_voices = *state.settings.voices as usize;
        let real_dt = if state.pace.is_extra() { 0.0 } else { ctx.dt };
        state.mixer.update(wanted.as_ref(), real_dt / state.settings.cross_fade.max(f32::EPSILON));
        Ok(())
    }
}
