//! Which attack a press starts, and how many in a row have hit.

use fyrox::core::{reflect::prelude::*, visitor::prelude::*};

#[derive(Visit, Reflect, Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Press {
    #[default]
    Light,
    Heavy,
}

#[derive(Visit, Reflect, Debug, Clone, Default)]
#[visit(optional)]
pub(super) struct Combo {
    /// Light attacks in a row so far.
    pub length: u32,
    /// Swings in a row that have hit, of any kind.
    pub hits: u32,
    /// Seconds since the last attack ended.
    rested: f32,
    kept: Option<Press>,
}

impl Combo {
    /// A press during an attack is kept only if the attack is about to end.
    pub fn press(&mut self, press: Press, time_left: f32, buffer_time: f32) {
        if time_left <= buffer_time {
            self.kept = Some(press);
        }
    }

    pub fn take_press(&mut self) -> Option<Press> {
        self.kept.take()
    }

    /// Counts time in which there is no attack.
    pub fn rest(&mut self, dt: f32, interval: f32) {
        self.rested += dt;
        if self.rested > interval {
            self.length = 0;
            self.hits = 0;
        }
    }

    /// The index of the next attack in a chain of `links`.
    pub fn next_link(&mut self, links: usize) -> usize {
        let link = self.length as usize % links.max(1);
        (self.length, self.rested) = (self.length + 1, 0.0);
        link
    }

    /// Forgets the chain and any kept press. The run of hits can go on.
    pub fn interrupt(&mut self) {
        *self = Self { hits: self.hits, ..Self::default() };
    }
}
