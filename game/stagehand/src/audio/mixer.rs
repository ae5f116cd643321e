//! Voices and music tracks in a sound context of their own, which no pause or scene change touches.

use super::{voice::Voice, SoundHandle};
use fyrox::core::{log::Log, pool::Handle};
use fyrox_sound::{
    buffer::{DataSource, SoundBufferResource, SoundBufferResourceExtension},
    context::SoundContext,
    source::{SoundSource, SoundSourceBuilder, Status},
};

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
    pub voices: Vec<Voice>,
    /// The speed of game time.
    pub speed: f32,
    last_handle: u64,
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
            voices: Vec::new(),
            speed: 1.0,
            last_handle: 0,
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

/// The voice that must give way: the oldest of a sound that is over its cap, or else the oldest of the
/// least important.
fn one_too_many(voices: &[Voice], cap: Option<(u64, usize)>, most: usize) -> Option<usize> {
    if let Some((key, cap)) = cap {
        let is_same = |voice: &Voice| voice.cap.is_some_and(|(own, _)| own == key);
        if voices.iter().filter(|voice| is_same(voice)).count() > cap {
            return voices.iter().position(is_same);
        }
    }
    let least = voices.iter().enumerate().min_by_key(|(_, voice)| voice.priority);
    least.filter(|_| voices.len() > most).map(|(at, _)| at)
}

impl Mixer {
    /// A source that plays from the start, and the length of its sound in seconds.
    fn new_source(sound: &SoundBufferResource, looping: bool) -> Option<(SoundSource, f32)> {
        let buffer = playable(sound)?;
        let seconds = buffer.state().data_ref()?.duration().as_secs_f32();
        let mut source = SoundSourceBuilder::new()
            .with_buffer(buffer)
            .with_gain(0.0)
            .with_spatial_blend_factor(0.0)
            .with_looping(looping)
            .with_play_once(!looping)
            .build()
            .inspect_err(|error| Log::err(format!("Cannot play {}: {error:?}", sound.summary())))
            .ok()?;
        // Stopping rewinds a stream that was played before.
        Log::verify(source.stop());
        source.play();
        Some((source, seconds))
    }

    pub fn play(&mut self, sound: &SoundBufferResource, mut voice: Voice) -> Option<SoundHandle> {
        let (mut source, seconds) = Self::new_source(sound, voice.looper.is_some())?;
        voice.volume = if voice.volume.is_finite() { voice.volume.max(0.0) } else { 0.0 };
        voice.tune(&mut source, self.effects_volume, self.speed);
        let mut context = self.context.state();
        self.voices.retain(|voice| {
            let source = context.sources().try_borrow(voice.source);
            source.is_ok_and(|source| source.status() != Status::Stopped)
        });
        self.last_handle += 1;
        let (handle, cap) = (SoundHandle(self.last_handle), voice.cap);
        let source = context.add_source(source);
        self.voices.push(Voice { handle, source, seconds_left: seconds, ..voice });
        while let Some(at) = one_too_many(&self.voices, cap, self.most_voices) {
            context.remove_source(self.voices.remove(at).source);
        }
        Some(handle)
    }

    /// Ends the voices that `stays` refuses.
    pub fn retain_voices(&mut self, mut stays: impl FnMut(&mut Voice) -> bool) {
        let mut context = self.context.state();
        self.voices.retain_mut(|voice| {
            let is_there = context.is_valid_handle(voice.source);
            if is_there && !stays(voice) {
                context.remove_source(voice.source);
                return false;
            }
            is_there
        });
    }

    /// Moves the cross-fade towards `wanted` by `fade`, a share of the whole, and applies the volumes.
    pub fn update(&mut self, wanted: Option<&SoundBufferResource>, fade: f32) {
        let known = |music: &SoundBufferResource| {
            self.tracks.iter().any(|t| t.music == *music) || self.unplayable.as_ref() == Some(music)
        };
        if let Some(music) = wanted.filter(|&music| !music.is_loading() && !known(music)) {
            match Self::new_source(music, true) {
                Some((source, _)) => {
                    let source = self.context.state().add_source(source);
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
                voice.tune(source, self.effects_volume, self.speed);
            }
        }
    }
}
