//! A player that plays by itself.

use crate::{
    noise::{hash, unit},
    Face, Input, Planet, Walker,
};
use glam::Vec3;
use std::collections::VecDeque;

/// Degrees a second.
const LOOK_SPEED: f32 = 360.0;
/// The bot checks its progress this often, in seconds.
const LEG: f32 = 0.75;
const LEGS_BETWEEN_CHORES: u32 = 4;
/// A leg that gains fewer metres than this was blocked.
const LEAST_PROGRESS: f32 = 0.75;
/// When cutting a way out, blocks further than this are not in the way.
const ARM: f32 = 1.8;

/// What a [`Bot`] wants in one step. Step the walker first, then dig or place.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Wish {
    /// For [`Walker::step`].
    pub input: Input,
    /// Dig the block under the crosshair.
    pub dig: bool,
    /// Place the held block.
    pub place: bool,
    /// Take off, or stop flying.
    pub fly: bool,
}

/// Walks around a planet, stopping to dig on its right and build on its left. It turns away from
/// obstacles and cuts stairs out of pits. The same seed and steps give the same wishes.
#[derive(Clone, Debug)]
pub struct Bot {
    seed: u64,
    plan: VecDeque<Task>,
    legs: u32,
    blocked_legs: u32,
    leg_start: Option<Vec3>,
    settled: bool,
}

#[derive(Clone, Copy, Debug)]
enum Task {
    Walk {
        seconds: f32,
    },
    /// Turns right by `yaw`, and looks up or down until the pitch is `pitch`.
    Look {
        yaw: f32,
        pitch: f32,
    },
    Dig,
    Clear,
    Place,
}

impl Bot {
    /// A bot whose turns follow from `seed`.
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            plan: VecDeque::new(),
            legs: 0,
            blocked_legs: 0,
            leg_start: None,
            settled: false,
        }
    }

    /// A bot that stays where it stands, and digs and builds around itself.
    pub fn settled(seed: u64) -> Self {
        Self { settled: true, ..Self::new(seed) }
    }

    /// What to do for the next `dt` seconds.
    pub fn think(&mut self, walker: &Walker, planet: &Planet, dt: f32) -> Wish {
        if self.plan.is_empty() {
            self.plan_leg(walker);
        }
        let dt = dt.max(0.0);
        let mut wish = Wish::default();
        let finished = match self.plan.front_mut() {
            Some(Task::Walk { seconds }) => {
                wish.input.forward = f32::from(u8::from(!self.settled));
                wish.input.jump = self.blocked_legs > 0 && *seconds == LEG;
                *seconds -= dt;
                *seconds <= 0.0
            }
            Some(Task::Look { yaw, pitch }) => {
                let (most, lift) = (LOOK_SPEED * dt, *pitch - walker.pitch_degrees());
                wish.input.yaw_degrees = yaw.clamp(-most, most);
                wish.input.pitch_degrees = lift.clamp(-most, most);
                *yaw -= wish.input.yaw_degrees;
                *yaw == 0.0 && lift.abs() <= most
            }
            task => {
                wish.dig = match task {
                    Some(Task::Clear) => walker.hands().aim(planet, ARM).is_some(),
                    _ => matches!(task, Some(Task::Dig)),
                };
                wish.place = matches!(task, Some(Task::Place));
                true
            }
        };
        if finished {
            self.plan.pop_front();
        }
        wish
    }

    fn plan_leg(&mut self, walker: &Walker) {
        let start = self.leg_start.replace(walker.position());
        let blocked = !self.settled
            && start.is_some_and(|at| at.distance(walker.position()) < LEAST_PROGRESS);
        self.blocked_legs = if blocked { self.blocked_legs.saturating_add(1) } else { 0 };
        self.legs = self.legs.wrapping_add(1);
        let roll = unit(hash(self.seed, [self.legs as i32, 0, 0])) * 2.0 - 1.0;
        let look = |yaw, pitch| Task::Look { yaw, pitch };

        if self.settled {
            let chore = if self.legs.is_multiple_of(2) { Task::Place } else { Task::Dig };
            self.plan.extend([look(50.0 + roll * 20.0, -28.0), chore]);
        } else if self.blocked_legs % 3 == 2 {
            // Faces a wall squarely, and opens the three blocks that one stair up needs.
            let (ahead, wall) = (walker.heading(), Face::of(walker.heading()).up());
            let square = wall.dot(ahead.cross(walker.zone().up())).atan2(wall.dot(ahead));
            self.plan.extend([look(square.to_degrees(), 90.0), Task::Clear]);
            self.plan.extend([look(0.0, 55.0), Task::Clear, look(0.0, 0.0), Task::Clear]);
        } else if blocked {
            self.plan.push_back(look(roll.signum() * 50.0 + roll * 50.0, -10.0));
        } else if self.legs.is_multiple_of(LEGS_BETWEEN_CHORES) {
            self.plan.extend([look(60.0, -40.0), Task::Dig, look(0.0, -30.0), Task::Dig]);
            self.plan.extend([look(-120.0, -35.0), Task::Place, look(60.0 + roll * 12.0, -10.0)]);
        }
        self.plan.push_back(Task::Walk { seconds: LEG });
    }
}
