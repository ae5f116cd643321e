//! One playing of a sound effect.

use super::{
    ears::{Heard, Spot},
    SoundHandle,
};
use crate::owner::Owner;
use fyrox::core::pool::Handle;
use fyrox_sound::source::SoundSource;

/// The engine reads past the end of a sound that is played much faster than this.
const PITCHES: std::ops::RangeInclusive<f32> = 0.01..=16.0;

#[derive(Debug, Clone)]
pub(super) struct Voice {
    pub handle: SoundHandle,
    pub source: Handle<SoundSource>,
    pub volume: f32,
    pub pitch: f32,
    pub priority: i32,
    /// The same for all playings of one sound effect, and how many of those there may be.
    pub cap: Option<(u64, usize)>,
    pub follows_game_time: bool,
    /// It loops for as long as this lasts.
    pub looper: Option<Owner>,
    pub spot: Option<Spot>,
    pub heard: Heard,
    /// Seconds of the recording that are still to come. With no audio device, only this tells its end.
    pub seconds_left: f32,
}

impl Voice {
    /// One with no place, cap or priority.
    pub fn plain(volume: f32) -> Self {
        Self {
            handle: SoundHandle::default(),
            source: Handle::NONE,
            volume,
            pitch: 1.0,
            priority: 0,
            cap: None,
            follows_game_time: false,
            looper: None,
            spot: None,
            heard: Heard::default(),
            seconds_left: 0.0,
        }
    }

    /// Seconds of the recording for each real one, at this speed of game time.
    pub fn rate(&self, speed: f32) -> f32 {
        self.pitch * if self.follows_game_time { speed } else { 1.0 }
    }

    pub fn tune(&self, source: &mut SoundSource, effects_volume: f32, speed: f32) {
        source.set_gain(self.volume * self.heard.gain * effects_volume);
        source.set_panning(self.heard.pan);
        let rate = self.rate(speed);
        source.set_pitch(rate.clamp(*PITCHES.start(), *PITCHES.end()).into());
        match source.status() {
            fyrox_sound::source::Status::Stopped => (),
            _ if rate > 0.0 => _ = source.play(),
            _ => _ = source.pause(),
        }
    }
}
