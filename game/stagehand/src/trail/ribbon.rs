//! One ribbon: where its node has been, and when.

use super::Trail;
use crate::space::is_finite;
use fyrox::core::algebra::Vector3;
use std::collections::VecDeque;

/// The most corners of one ribbon. Past that its oldest go early.
const MOST_CORNERS: usize = 4096;

/// Rises with each ribbon. The default one names none.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct RibbonId(pub u64);

#[derive(Debug, Clone, Copy)]
pub(super) struct Corner {
    pub position: Vector3<f32>,
    /// By the ribbon's own clock.
    time: f64,
}

#[derive(Debug)]
pub(super) struct Ribbon {
    pub id: RibbonId,
    pub look: Trail,
    /// Newest first. While the node draws it out, the first moves with the node.
    pub corners: VecDeque<Corner>,
    now: f64,
}

impl Ribbon {
    pub fn new(id: RibbonId, look: Trail, corners: VecDeque<Corner>) -> Self {
        Self { id, look, corners, now: 0.0 }
    }

    /// How much of its life a corner has used, from 0 to 1.
    pub fn life_used(&self, corner: &Corner) -> f32 {
        ((self.now - corner.time) as f32 / *self.look.seconds).min(1.0)
    }

    /// The tail slides along the last stretch, so that it does not go in jerks.
    pub fn grow_older(&mut self, dt: f32) {
        self.now += f64::from(dt);
        let end = self.now - f64::from(*self.look.seconds);
        let mut expired = None;
        while self.corners.back().is_some_and(|corner| corner.time <= end) {
            expired = self.corners.pop_back();
        }
        if let (Some(expired), Some(&oldest)) = (expired, self.corners.back()) {
            let share = (end - expired.time) / (oldest.time - expired.time);
            let position = expired.position.lerp(&oldest.position, share as f32);
            self.corners.push_back(Corner { position, time: end });
        }
    }

    /// Returns false, and stays as it is, if the node has jumped.
    pub fn lead_to(&mut self, position: Vector3<f32>) -> bool {
        let moved = self.corners.front().map(|head| head.position.metric_distance(&position));
        let jump = *self.look.jump_distance;
        if !is_finite(&position) || moved.is_some_and(|moved| jump > 0.0 && moved > jump) {
            return false;
        }
        let head = Corner { position, time: self.now };
        let is_short = |before: &Corner| {
            before.position.metric_distance(&self.corners[0].position) <= *self.look.spacing
        };
        if self.corners.get(1).is_some_and(is_short) {
            self.corners[0] = head;
        } else {
            self.corners.truncate(MOST_CORNERS - 1);
            self.corners.push_front(head);
        }
        true
    }
}
