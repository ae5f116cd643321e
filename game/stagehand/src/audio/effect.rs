//! A sound effect as a designer sets it up.

use crate::macros::derives::*;
use fyrox::scene::sound::SoundBufferResource;

row! {
    /// A sound, with how it varies and how far it carries.
    #[cfg_attr(
        feature = "feel",
        derive(serde::Serialize, serde::Deserialize),
        serde(default, deny_unknown_fields)
    )]
    #[non_exhaustive]
    SoundEffect "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c4002" {
        /// One is chosen by chance for each playing, and never the same twice running.
        #[cfg_attr(feature = "feel", serde(with = "crate::text_file::named::file_list"))]
        variants: Vec<Option<SoundBufferResource>> = vec![None],
        /// Its volume, where 1 is as recorded.
        #[reflect(min_value = 0.0, max_value = 4.0, step = 0.05)]
        volume: f32 = 1.0,
        /// Its speed and pitch, where 1 is as recorded and 2 is an octave higher.
        #[reflect(min_value = 0.05, max_value = 8.0, step = 0.05)]
        pitch: f32 = 1.0,
        /// Semitones that each playing may be higher or lower by.
        #[reflect(min_value = 0.0, max_value = 24.0, step = 0.5)]
        pitch_spread: f32,
        /// Playings of it at once. One more cuts off the oldest. With 0 there is no cap.
        #[reflect(min_value = 0.0, max_value = 256.0, step = 1.0)]
        cap: u32 = 4,
        /// When all voices are in use, sounds with a lower number give way.
        #[reflect(min_value = -100.0, max_value = 100.0, step = 1.0)]
        priority: i32,
        /// If it has a place: metres from the listener within which it has its full volume.
        #[reflect(min_value = 0.0, max_value = 100_000.0, step = 1.0)]
        near: f32 = 8.0,
        /// If it has a place: metres from the listener beyond which it is silent.
        #[reflect(min_value = 0.0, max_value = 100_000.0, step = 1.0)]
        far: f32 = 50.0,
        /// Play it slower and lower in slow motion, and hold it in a pause.
        follows_game_time: bool,
        /// Play it until it is stopped, or until the script that started it or the node that it follows ends.
        looping: bool,
    }
}

impl SoundEffect {
    /// One with these variants, and the other fields at their defaults.
    pub fn new(variants: impl IntoIterator<Item = SoundBufferResource>) -> Self {
        Self { variants: variants.into_iter().map(Some).collect(), ..Self::default() }
    }

    /// What keeps it from being played.
    pub(crate) fn mistake(&self) -> Option<&'static str> {
        let amounts = [self.volume, self.pitch, self.pitch_spread, self.near, self.far];
        if !amounts.iter().all(|amount| amount.is_finite() && *amount >= 0.0) {
            Some("one of its numbers is negative, NaN or infinite")
        } else if self.far < self.near {
            Some("its Far is less than its Near")
        } else {
            None
        }
    }
}
