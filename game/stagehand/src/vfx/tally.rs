//! What is counted for each effect, and the advice that follows from it.

use fyrox::core::uuid::Uuid;
use serde::{Deserialize, Serialize};

/// The figures of one effect in one scene.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct EffectStats {
    /// The path of its prefab.
    pub prefab: String,
    /// The UUID of its prefab.
    pub prefab_id: Uuid,
    /// Its cap at full quality.
    pub cap: u32,
    /// Copies that are playing.
    pub active: u32,
    /// The most that played at once.
    pub peak: u32,
    /// The most that would have played at once with no cap.
    pub wanted: u32,
    /// Copies that were started.
    pub played: u64,
    /// Copies that were refused or cut short for its cap.
    pub over_cap: u64,
    /// Copies that were refused or cut short for the manager's budget.
    pub over_budget: u64,
    /// Copies that its pool had no instance for.
    pub unspawned: u64,
    /// Copies that were left out as too far, off screen, or above the quality.
    pub culled: u64,
}

impl EffectStats {
    /// Copies that should have been seen whole, and were not.
    pub fn dropped(&self) -> u64 {
        self.over_cap + self.over_budget + self.unspawned
    }

    /// A higher cap, if the present one has cut copies short. It has a quarter to spare.
    pub fn recommended_cap(&self) -> Option<u32> {
        (self.wanted > self.cap).then(|| self.wanted.saturating_add(self.wanted.div_ceil(4)))
    }

    /// What a designer could do about the drops, if there are any.
    pub fn advice(&self) -> Option<String> {
        if let Some(cap) = self.recommended_cap() {
            Some(format!("Raise its cap to {cap}"))
        } else if self.over_budget > 0 {
            Some("Raise the budget or its priority".to_owned())
        } else if self.unspawned > 0 {
            Some("Give it a larger pool".to_owned())
        } else {
            None
        }
    }
}

#[derive(Debug, Clone, Default)]
pub(super) struct Tally {
    pub stats: EffectStats,
    /// The longest that a copy has played, in seconds.
    pub longest: f64,
    /// When each copy that the cap has cut would have ended, soonest first.
    missing: std::collections::VecDeque<f64>,
}

impl Tally {
    /// Notes a copy that the cap has cut, and that would have played `until` then.
    pub fn cut_by_cap(&mut self, until: f64) {
        self.stats.over_cap += 1;
        self.missing.push_back(until);
    }

    pub fn note_demand(&mut self, now: f64) {
        while self.missing.front().is_some_and(|&until| until <= now) {
            self.missing.pop_front();
        }
        let stats = &mut self.stats;
        stats.peak = stats.peak.max(stats.active);
        stats.wanted = stats.wanted.max(stats.active + self.missing.len() as u32);
    }
}
