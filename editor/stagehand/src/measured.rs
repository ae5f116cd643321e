//! What is known of each pool from Play and from reports, and the size that follows from it.

use fyrox::{asset::manager::ResourceManager, core::uuid::Uuid, fxhash::FxHashMap};
use fyrox_stagehand::{
    monitor::{pools_in_report, swarms_in_report, Figures},
    pool::{PoolCounts, MAX_POOL_SIZE},
    swarm::MAX_SWARM_CAPACITY,
};
use std::{collections::VecDeque, path::Path};

/// Points in a pool's graph. The game sends five a second.
pub(crate) const GRAPH_POINTS: usize = 100;

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Measure {
    /// The latest counts, but for the peak and the shortages, which are the highest seen.
    pub counts: PoolCounts,
    pub in_use: VecDeque<u32>,
    /// The largest size that it can be given.
    pub limit: u32,
}

impl Measure {
    fn take_in(&mut self, new: PoolCounts, limit: u32) {
        self.limit = limit;
        let old = std::mem::replace(&mut self.counts, new);
        let counts = &mut self.counts;
        (counts.peak, counts.grown) = (old.peak.max(new.peak), old.grown.max(new.grown));
        (counts.recycled, counts.refused) =
            (old.recycled.max(new.recycled), old.refused.max(new.refused));
    }
}

/// By the UUID of a pool's prefab or of a swarm's node, so that reordering or deleting rows cannot mix them up.
#[derive(Debug, Default)]
pub(crate) struct Measured {
    played: FxHashMap<Uuid, Measure>,
    reported: FxHashMap<Uuid, Measure>,
    pub reports: usize,
}

impl Measured {
    pub fn begin_play(&mut self) {
        self.played.clear();
    }

    pub fn take_in(&mut self, figures: &Figures) {
        let pools = figures.pools.iter().map(|it| (it.prefab_id, it.counts, MAX_POOL_SIZE));
        let swarms = figures.swarms.iter().map(|it| (it.id, it.counts, MAX_SWARM_CAPACITY));
        for (id, counts, limit) in pools.chain(swarms) {
            let measure = self.played.entry(id).or_default();
            measure.take_in(counts, limit);
            measure.in_use.push_back(counts.active);
            measure.in_use.drain(..measure.in_use.len().saturating_sub(GRAPH_POINTS));
        }
    }

    /// Reads the `--report` file of a run. The error names the file.
    pub fn load_report(&mut self, path: &Path, resources: &ResourceManager) -> Result<(), String> {
        let registry = resources.state().resource_registry.clone();
        for pool in pools_in_report(path)? {
            let by_path = || registry.lock().path_to_uuid(Path::new(&pool.prefab));
            if let Some(prefab) = Some(pool.prefab_id).filter(|id| !id.is_nil()).or_else(by_path) {
                self.reported.entry(prefab).or_default().take_in(pool.counts, MAX_POOL_SIZE);
            }
        }
        for swarm in swarms_in_report(path)? {
            self.reported.entry(swarm.id).or_default().take_in(swarm.counts, MAX_SWARM_CAPACITY);
        }
        self.reports += 1;
        Ok(())
    }

    pub fn of(&self, prefab: Uuid) -> Option<Measure> {
        let (played, reported) = (self.played.get(&prefab), self.reported.get(&prefab));
        let mut measure = reported.or(played)?.clone();
        if let Some(played) = played {
            measure.take_in(played.counts, played.limit);
            measure.in_use.clone_from(&played.in_use);
        }
        Some(measure)
    }
}
