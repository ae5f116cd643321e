//! A pool's bookkeeping, with no engine in it: who holds what, and what to do when it runs out.

use super::{WhenEmpty, MAX_POOL_SIZE};
use serde::{Deserialize, Serialize};

/// What a pool has counted since it was made.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PoolCounts {
    /// The configured size.
    pub size: u32,
    /// Instances that exist, in use or idle.
    pub instances: u32,
    /// Instances in use.
    pub active: u32,
    /// The most that were in use at once.
    pub peak: u32,
    /// Spawns that succeeded.
    pub spawns: u64,
    /// Instances added because the pool ran out.
    pub grown: u64,
    /// Spawns that took an instance in use.
    pub recycled: u64,
    /// Spawns that got nothing.
    pub refused: u64,
    /// The size to set, with a headroom of 25%. See [`Self::recommended_with`].
    pub recommended: u32,
}

impl PoolCounts {
    /// The size to set: the peak plus this much headroom. A pool that refused or recycled wanted more
    /// than its peak, so it gets at least one more.
    pub fn recommended_with(&self, headroom_percent: u32) -> u32 {
        self.recommended_up_to(headroom_percent, MAX_POOL_SIZE)
    }

    /// Like [`Self::recommended_with`], for something with another limit than a pool's.
    pub fn recommended_up_to(&self, headroom_percent: u32, limit: u32) -> u32 {
        let peak = u64::from(self.peak);
        let least = peak + u64::from(self.recycled > 0 || self.refused > 0);
        let with_headroom = (peak * (100 + u64::from(headroom_percent))).div_ceil(100);
        with_headroom.max(least).min(limit.into()) as u32
    }

    /// Whether a spawn ever found every instance in use.
    pub fn ran_short(&self) -> bool {
        self.grown > 0 || self.recycled > 0 || self.refused > 0
    }
}

/// The answer to a request for one instance.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Claim {
    Granted,
    /// Granted once the lease in this slot has been ended.
    Recycle(u32),
    Refused,
}

struct Entry<T> {
    value: Option<T>,
    older: Option<u32>,
    newer: Option<u32>,
}

/// The instances in use, in the order of their spawns, and the counts.
pub(super) struct Ledger<T> {
    entries: Vec<Entry<T>>,
    vacant: Vec<u32>,
    oldest: Option<u32>,
    newest: Option<u32>,
    /// Instances that should exist: the size, plus growth since the size was set.
    capacity: u32,
    /// The largest capacity that growth has reached.
    pub reached: u32,
    pub counts: PoolCounts,
}

impl<T> Ledger<T> {
    pub fn new() -> Self {
        Self {
            entries: Vec::new(),
            vacant: Vec::new(),
            oldest: None,
            newest: None,
            capacity: 0,
            reached: 0,
            counts: PoolCounts::default(),
        }
    }

    pub fn resize(&mut self, size: u32) {
        self.counts.size = size;
        self.capacity = size;
    }

    /// Idle instances that the pool should have now.
    pub fn idle_wanted(&self) -> usize {
        self.capacity.saturating_sub(self.counts.active) as usize
    }

    pub fn claim(&mut self, when_empty: WhenEmpty, maximum: u32) -> Claim {
        let active = self.counts.active;
        if active < self.capacity {
            return Claim::Granted;
        }
        match (when_empty, self.oldest) {
            (WhenEmpty::Grow { step }, _) if active < maximum => {
                self.capacity = active.saturating_add(step.max(1)).min(maximum);
                self.reached = self.reached.max(self.capacity);
                self.counts.grown += u64::from(self.capacity - active);
                Claim::Granted
            }
            (WhenEmpty::RecycleOldest, Some(slot)) => {
                self.counts.recycled += 1;
                Claim::Recycle(slot)
            }
            _ => {
                self.counts.refused += 1;
                Claim::Refused
            }
        }
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.entries.iter_mut().filter_map(|entry| entry.value.as_mut())
    }

    /// The slot that the next spawn will get.
    pub fn next_slot(&self) -> u32 {
        self.vacant.last().copied().unwrap_or(self.entries.len() as u32)
    }

    /// Records a spawn, and returns its slot.
    pub fn lend(&mut self, value: T) -> u32 {
        let entry = Entry { value: Some(value), older: self.newest, newer: None };
        let slot = match self.vacant.pop() {
            Some(slot) => {
                self.entries[slot as usize] = entry;
                slot
            }
            None => {
                self.entries.push(entry);
                self.entries.len() as u32 - 1
            }
        };
        match self.newest.replace(slot) {
            Some(older) => self.entries[older as usize].newer = Some(slot),
            None => self.oldest = Some(slot),
        }
        let counts = &mut self.counts;
        counts.spawns += 1;
        counts.active += 1;
        counts.peak = counts.peak.max(counts.active);
        slot
    }

    /// Ends the lease in `slot`.
    pub fn take_back(&mut self, slot: u32) -> Option<T> {
        let entry = self.entries.get_mut(slot as usize)?;
        let value = entry.value.take()?;
        let (older, newer) = (entry.older, entry.newer);
        match older {
            Some(older) => self.entries[older as usize].newer = newer,
            None => self.oldest = newer,
        }
        match newer {
            Some(newer) => self.entries[newer as usize].older = older,
            None => self.newest = older,
        }
        self.vacant.push(slot);
        self.counts.active -= 1;
        Some(value)
    }

    pub fn get(&self, slot: u32) -> Option<&T> {
        self.entries.get(slot as usize)?.value.as_ref()
    }

    pub fn get_mut(&mut self, slot: u32) -> Option<&mut T> {
        self.entries.get_mut(slot as usize)?.value.as_mut()
    }

    pub fn oldest(&self) -> Option<u32> {
        self.oldest
    }

    /// The slots in use and what they hold, oldest first.
    pub fn slots(&self) -> impl Iterator<Item = (u32, &T)> {
        std::iter::successors(self.oldest, |&slot| self.entries[slot as usize].newer)
            .filter_map(|slot| Some((slot, self.get(slot)?)))
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.slots().map(|(_, value)| value)
    }
}
