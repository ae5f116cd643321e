//! The sound service.

use super::{
    buses::SceneBuses, ears::Ears, mixer::Mixer, voice::Voice, AudioManager, SceneMusic,
    SoundEffect, SoundHandle,
};
use crate::{
    frame::Pace, log_once::LogOnce, manager::LastingManager, shared::shared_plugin,
    space::current_position,
};
use fyrox::{
    core::{log::Log, pool::Handle, reflect::prelude::*, visitor::prelude::*},
    fxhash::FxHashMap,
    gui::inspector::editors::PropertyEditorDefinitionContainer,
    plugin::{error::GameResult, Plugin, PluginContext, PluginRegistrationContext},
    scene::{graph::Graph, sound::SoundBufferResource, Scene, SceneContainer},
};
use fyrox_sound::{context::SoundContext, engine::SoundEngine};
use std::{cell::RefMut, sync::Arc};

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
    /// Those that have been asked for in this update.
    ears: FxHashMap<Handle<Scene>, Option<Ears>>,
    buses: SceneBuses,
    /// By the key of a sound effect's first variant, the key of the one that was played last.
    pub last_variants: FxHashMap<u64, u64>,
    pub log: LogOnce,
}

impl Audio {
    /// Plays a sound effect over those that are playing. An empty field plays nothing.
    pub fn play(&self, sound: &Option<SoundBufferResource>, volume: f32) {
        if let Some(sound) = sound {
            self.state().mixer.play(sound, Voice::plain(volume));
        }
    }

    /// Ends a sound.
    pub fn stop(&self, sound: SoundHandle) {
        self.state().mixer.retain_voices(|voice| voice.handle != sound);
    }

    /// Whether a sound has yet to end. One that a pause holds has not ended.
    pub fn is_playing(&self, sound: SoundHandle) -> bool {
        let is_it =
            |it: &Voice| it.handle == sound && (it.looper.is_some() || it.seconds_left > 0.0);
        self.state().mixer.voices.iter().any(is_it)
    }

    /// Sets the volume and the pitch of a sound that is playing. For each, 1 is as recorded.
    pub fn adjust(&self, sound: SoundHandle, volume: f32, pitch: f32) {
        let voices = &mut self.state().mixer.voices;
        let voice = voices.iter_mut().find(|voice| voice.handle == sound);
        if let Some(voice) = voice.filter(|_| volume.is_finite() && pitch.is_finite()) {
            voice.volume = volume.max(0.0);
            voice.pitch = pitch.max(0.0);
        }
    }

    /// Sets the player's volumes, each from 0 to 1. They also govern the Sound nodes of every scene:
    /// those on a bus called Music are music, and the others are effects.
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

    /// Takes the player's volumes out of a scene that is about to be saved.
    pub(crate) fn restore_buses(&self, scene: Handle<Scene>, graph: &Graph) {
        self.state().buses.restore(scene, graph);
    }

    /// Takes the scene that it is heard through out of the engine.
    pub(crate) fn disconnect(&self, scenes: &mut SceneContainer) {
        let outlet = std::mem::take(&mut self.state().outlet);
        if scenes.is_valid_handle(outlet) {
            scenes.remove(outlet);
        }
    }

    /// The work of an update, apart from choosing the music.
    pub(crate) fn advance(
        &self,
        dt: f32,
        wanted: Option<&SoundBufferResource>,
        scenes: &mut SceneContainer,
    ) {
        let state = &mut *self.state();
        if !scenes.is_valid_handle(state.outlet) {
            Log::verify(state.connect(scenes));
        }
        let real_dt = if state.pace.is_extra() { 0.0 } else { dt };
        state.mixer.most_voices = *state.settings.voices as usize;
        state.mixer.speed = state.pace.speed();
        state.move_voices(real_dt, scenes);
        state.mixer.update(wanted, real_dt / state.settings.cross_fade.max(f32::EPSILON));
        state.buses.apply(state.mixer.music_volume, state.mixer.effects_volume, scenes);
    }

    /// Keeps fades on real time, and lets sounds follow game time.
    pub(crate) fn follow(&self, pace: Pace) {
        self.state().pace = pace;
    }

    pub(super) fn state(&self) -> RefMut<'_, State> {
        self.state.borrow_mut()
    }
}

impl State {
    /// `graph` is that of the voice's scene.
    pub fn start(
        &mut self,
        sound: &SoundBufferResource,
        mut voice: Voice,
        graph: &Graph,
    ) -> Option<SoundHandle> {
        if let Some(spot) = &voice.spot {
            let ears = self.ears.entry(spot.scene).or_insert_with(|| Ears::of(graph));
            voice.heard = ears.map(|ears| ears.hear(spot)).unwrap_or_default();
            // It would only take the voice of one that is heard.
            if voice.heard.gain == 0.0 && voice.looper.is_none() && spot.follows.is_none() {
                return None;
            }
        }
        self.mixer.play(sound, voice)
    }

    fn move_voices(&mut self, real_dt: f32, scenes: &SceneContainer) {
        self.ears.clear();
        let speed = self.mixer.speed;
        self.mixer.retain_voices(|voice| {
            voice.seconds_left -= real_dt * voice.rate(speed);
            let mut is_left_behind = false;
            if let Some(spot) = &mut voice.spot {
                is_left_behind = spot.follows.take_if(|node| !node.is_alive(scenes)).is_some();
                if let Ok(Scene { graph, .. }) = scenes.try_get(spot.scene) {
                    let followed = spot.follows.as_ref().map(|node| node.script_id.node);
                    let position = followed.and_then(|node| current_position(graph, node));
                    spot.position = position.unwrap_or(spot.position);
                    let ears = self.ears.entry(spot.scene).or_insert_with(|| Ears::of(graph));
                    voice.heard = ears.map(|ears| ears.hear(spot)).unwrap_or_default();
                }
            }
            voice.looper.as_ref().is_none_or(|owner| owner.is_alive(scenes) && !is_left_behind)
        });
        self.ears.clear();
    }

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

    fn register_property_editors(&self, editors: Arc<PropertyEditorDefinitionContainer>) {
        crate::register_rows!(editors: SoundEffect);
    }

    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        let wanted = {
            let state = &mut *self.state();
            state.track_scenes(ctx.scenes);
            let chosen = state.scenes.iter().rev().find_map(|(_, music)| music.as_ref());
            chosen.map_or(&state.settings.default_music, |chosen| &chosen.music).clone()
        };
        self.advance(ctx.dt, wanted.as_ref(), ctx.scenes);
        Ok(())
    }
}
