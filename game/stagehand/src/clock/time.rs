//! The clock's arithmetic, with no engine in it.
//!
//! Game time moves in whole steps. At half speed every second frame has none, so everything that
//! the engine steps slows down alike: physics, animation, particles, and scripts that use `dt`.

use crate::time::reached;

/// The fastest that game time runs.
pub const MAX_SCALE: f32 = 4.0;

#[derive(Debug)]
pub(super) struct Time {
    pub real: f64,
    pub game: f64,
    pub frames: u64,
    pub steps: u64,
    pub scale: f32,
    pub paused: bool,
    /// Whether this frame has a step of game time.
    pub stepping: bool,
    /// Whether a hit-stop holds this frame.
    pub stopped: bool,
    /// The real seconds of this frame.
    pub real_dt: f32,
    stop_ends: f64,
    /// Steps that are due and not yet taken.
    owed: f64,
}

impl Default for Time {
    fn default() -> Self {
        Self {
            real: 0.0,
            game: 0.0,
            frames: 0,
            steps: 0,
            scale: 1.0,
            paused: false,
            stepping: true,
            stopped: false,
            real_dt: 0.0,
            stop_ends: 0.0,
            owed: 0.0,
        }
    }
}

impl Time {
    pub fn hit_stop(&mut self, frames: u32) {
        self.stop_ends = self.stop_ends.max(self.real + f64::from(frames) / 60.0);
    }

    /// Whether game time is ahead of real time, so that the next update is an extra one.
    pub fn owes_a_step(&self) -> bool {
        reached(self.owed, 1.0)
    }

    pub fn advance(&mut self, dt: f32) {
        let extra = self.owes_a_step();
        self.stopped = !reached(self.real, self.stop_ends);
        self.real_dt = if extra { 0.0 } else { dt };
        self.real += f64::from(self.real_dt);
        self.frames += u64::from(!extra);
        if self.paused || self.stopped {
            self.owed = self.owed.min(0.999);
        } else if !extra {
            self.owed += f64::from(self.scale);
        }
        self.stepping = self.owes_a_step();
        if self.stepping {
            self.owed -= 1.0;
            self.steps += 1;
            self.game += f64::from(dt);
        }
    }
}
