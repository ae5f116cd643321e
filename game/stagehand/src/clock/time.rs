//! The clock's arithmetic, with no engine in it.

use crate::deadline::reached;

/// The fastest that game time runs.
pub const MAX_SCALE: f32 = 4.0;

/// A shorter step than this, in seconds, is not taken: physics divides by it.
const SHORTEST_STEP: f32 = 1e-7;

#[derive(Debug)]
pub(super) struct Time {
    pub real: f64,
    pub game: f64,
    pub frames: u64,
    pub steps: u64,
    /// Whether steps are shortened. If not, half speed takes a whole step in every second frame.
    pub smooth: bool,
    /// Whether this update has a step of game time.
    pub stepping: bool,
    /// The share of a whole step that this frame's steps have.
    share: f32,
    /// Whether the steps add up to another whole one with this update.
    pub completes_whole_step: bool,
    /// What they add up to beyond the last whole one.
    part_taken: f64,
    /// Whether a hit-stop holds this frame.
    pub stopped: bool,
    /// The seconds of a whole step in this update.
    pub whole_dt: f32,
    /// The real seconds of this update. An extra one has none.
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
            smooth: false,
            stepping: true,
            share: 1.0,
            completes_whole_step: true,
            part_taken: 0.0,
            stopped: false,
            whole_dt: 0.0,
            real_dt: 0.0,
            stop_ends: 0.0,
            owed: 0.0,
        }
    }
}

/// What game time is asked to do in an update.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Demand {
    Run {
        speed: f32,
    },
    Pause,
    /// One whole step, whatever pause, scale or hit-stop there is.
    Force,
}

impl Time {
    pub fn hit_stop(&mut self, frames: u32) {
        self.stop_ends = self.stop_ends.max(self.real + f64::from(frames) / 60.0);
    }

    /// Whether game time is ahead of real time, so that the next update is an extra one.
    pub fn owes_a_step(&self) -> bool {
        reached(self.owed, 1.0)
    }

    /// The game seconds of this update.
    pub fn game_dt(&self) -> f32 {
        if self.stepping {
            self.whole_dt * self.share
        } else {
            0.0
        }
    }

    pub fn advance(&mut self, dt: f32, demand: Demand) {
        let extra = self.owes_a_step();
        self.stopped = demand != Demand::Force && !reached(self.real, self.stop_ends);
        self.whole_dt = dt;
        self.real_dt = if extra { 0.0 } else { dt };
        self.real += f64::from(self.real_dt);
        self.frames += u64::from(!extra);
        match demand {
            Demand::Force => {
                self.owed = 1.0;
                self.share = 1.0;
                self.part_taken = 0.0;
            }
            Demand::Run { speed } if !self.stopped => {
                if !extra {
                    self.plan_frame(speed);
                }
            }
            Demand::Run { .. } | Demand::Pause => self.owed = self.owed.min(0.999),
        }
        self.stepping = self.owes_a_step();
        if self.stepping {
            self.owed -= 1.0;
            self.steps += 1;
            self.game += f64::from(self.game_dt());
            self.part_taken += f64::from(self.share);
            self.completes_whole_step = reached(self.part_taken, 1.0);
            self.part_taken -= f64::from(u8::from(self.completes_whole_step));
        }
    }

    /// Gives up the rest of this frame's steps.
    pub fn end_frame_early(&mut self) {
        self.owed = self.owed.fract();
    }

    /// Decides how many steps this frame takes, and how long they are. None is longer than a whole one.
    fn plan_frame(&mut self, speed: f32) {
        if !self.smooth {
            self.share = 1.0;
            self.owed += f64::from(speed);
        } else if speed == 1.0 || speed * self.whole_dt >= SHORTEST_STEP {
            self.share = speed / speed.ceil();
            self.owed = f64::from(speed.ceil());
        }
    }
}

/// Real time goes on from where it is, so a hit-stop is kept as what is left of it.
#[cfg(feature = "world")]
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub(super) struct TimeRecord {
    game: f64,
    stop_left: f64,
    owed: f64,
    part_taken: f64,
}

#[cfg(feature = "world")]
impl Time {
    pub fn record(&self) -> TimeRecord {
        let stop_left = (self.stop_ends - self.real).max(0.0);
        TimeRecord { game: self.game, stop_left, owed: self.owed, part_taken: self.part_taken }
    }

    pub fn restore(&mut self, record: &TimeRecord) {
        self.game = record.game;
        self.stop_ends = self.real + record.stop_left;
        self.owed = record.owed.fract();
        self.part_taken = record.part_taken;
    }
}
