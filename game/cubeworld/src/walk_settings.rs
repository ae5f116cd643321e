//! The numbers that tune walking.

use crate::error::{Error, Owner};
use std::ops::RangeInclusive;

/// How a [`Walker`](crate::Walker) moves. A value out of range acts as the nearest one in range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WalkSettings {
    /// Metres a second, 0 to 50.
    pub speed: f32,
    /// The height of a jump in metres, 0 to 20.
    pub jump_height: f32,
    /// Metres a second squared, 1 to 200.
    pub gravity: f32,
    /// The fastest that the view turns over an edge, 30 to 3600 degrees a second.
    pub turn_speed: f32,
    /// Whether walking into a ledge one block high climbs it.
    pub auto_step: bool,
}

impl Default for WalkSettings {
    fn default() -> Self {
        Self { speed: 5.0, jump_height: 1.25, gravity: 24.0, turn_speed: 240.0, auto_step: true }
    }
}

impl WalkSettings {
    /// Checks that every field is in range.
    pub fn validate(mut self) -> Result<(), Error> {
        let owner = Owner("Walk settings".into());
        self.ranges()
            .into_iter()
            .try_for_each(|(name, value, range)| owner.within(name, *value, range))
    }

    pub(crate) fn clamped(mut self) -> Self {
        for (_, value, range) in self.ranges() {
            *value = value.max(*range.start()).min(*range.end());
        }
        self
    }

    fn ranges(&mut self) -> [(&'static str, &mut f32, RangeInclusive<f32>); 4] {
        [
            ("speed", &mut self.speed, 0.0..=50.0),
            ("jump_height", &mut self.jump_height, 0.0..=20.0),
            ("gravity", &mut self.gravity, 1.0..=200.0),
            ("turn_speed", &mut self.turn_speed, 30.0..=3600.0),
        ]
    }
}
