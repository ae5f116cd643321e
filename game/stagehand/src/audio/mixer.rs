//! Voices and music tracks in a sound context of their own, which no pause or scene change touches.

use fyrox::core::{log::Log, pool::Handle};
use fyrox_sound::{
    buffer::{DataSource, SoundBufferResource, SoundBufferResourceExtension},
    context::SoundContext,
    source::{SoundSource, SoundSourceBuilder, Status},
};
use std::collections::VecDeque;

struct Voice {
    source: Handle<SoundSource>,
    volume: f32,
}

struct Track {
    source: Handle<SoundSource>,
    music: SoundBufferResource,
    /// How far it has faded in, from 0 to 1.
    level: f32,
}

pub(super) struct Mixer {
    pub context: SoundContext,
    pub most_voices: usize,
    pub effects_volume: f32,
    pub music_volume: f32,
    /// Oldest first.
    voices: VecDeque<Voice>,
    tracks: Vec<Track>,
    /// Music that could not be started, so that it is not tried in every frame.
    unplayable: Option<SoundBufferResource>,
}

impl Default for Mixer {
    fn default() -> Self {
        Self {
            context: SoundContext::new(),
            most_voices: super::scripts::DEFAULT_VOICES as usize,
            effects_volume: 1.0,
            music_volume: 1.0,
            voices: VecDeque::new(),
            tracks: Vec::new(),
            unplayable: None,
        }
    }
}

/// The engine panics on a buffer of no length, and takes a file of one packet, about 50 ms, for such.
fn playable(sound: &SoundBufferResource) -> Option<SoundBufferResource> {
    let state = sound.state();
    let buffer = state.data_ref().filter(|buffer| !buffer.is_empty())?;
    if !buffer.duration().is_zero() {
        return Some(sound.clone());
    }
    let (sample_rate, channel_count) = (buffer.sample_rate(), buffer.channel_count());
    let samples = buffer.samples().to_vec();
    SoundBufferResource::new_generic(DataSource::Raw { sample_rate, channel_count, samples }).ok()
}

impl Mixer {
    fn start(
        &self,
        sound: &SoundBufferResource,
        gain: f32,
        looping: bool,
    ) -> Option<Handle<SoundSource>> {
        let mut source = SoundSourceBuilder::new()
            .with_buffer(playable(sound)?)
            .with_gain(gain)
            .with_spatial_blend_factor(0.0)
            .with_looping(looping)
            .with_play_once(!looping)
            .build()
            .inspect_err(|error| Log::err(format!("Cannot play {}: {error:?}", sound.summary())))
            .ok()?;
        // Stopping rewinds a stream that was played before.
        Log::verify(source.stop());
        source.play();
        Some(self.context.state().add_source(source))
    }

    pub fn play(&mut self, sound: &SoundBufferResource, volume: f32) {
        let Some(source) = self.start(sound, volume * self.effects_volume, false) else {
            return;
        };
        self.voices.push_back(Voice { source, volume });
        let mut context = self.context.state();
        self.voices.retain(|voice| {
            (context.sources().try_borrow(voice.source))
                .is_ok_and(|s| s.status() == Status::Playing)
        });
        let surplus = self.voices.len().saturating_sub(self.most_voices);
        for oldest in self.voices.drain(..surplus) {
            context.remove_source(oldest.source);
        }
    }

    /// Moves the cross-fade towards `wanted` by `fade`, a share of the whole, and applies the volumes.
    pub fn update(&mut self, wanted: Option<&SoundBufferResource>, fade: f32) {
        let known = |music: &SoundBufferResource| {
            self.tracks.iter().any(|t| t.music == *music) || self.unplayable.as_ref() == Some(music)
        };
        if let Some(music) = wanted.filter(|&music| !music.is_loading() && !known(music)) {
            match self.start(music, 0.0, true) {
                Some(source) => {
                    self.tracks.push(Track { source, music: music.clone(), level: 0.0 })
                }
                None => self.unplayable = Some(music.clone()),
            }
        }
        let mut context = self.context.state();
        self.tracks.retain_mut(|track| {
            let stays = Some(&track.music) == wanted;
            track.level = (track.level + if stays { fade } else { -fade }).clamp(0.0, 1.0);
            // The square root keeps the power level through the fade.
            context.source_mut(track.source).set_gain(track.level.sqrt() * self.music_volume);
            if !stays && track.level == 0.0 {
                context.remove_source(track.source);
            }
            stays || track.level > 0.0
        });
        for voice in &self.voices {
            if let Ok(source) = context.try_get_source_mut(voice.source) {
                source.set_gain(voice.volume * self.effects_volume);
            }
        }
    }
}
