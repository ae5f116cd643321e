//! What is known of each pool from Play and from reports, and the size that follows from it.

use fyrox::{asset::manager::ResourceManager, core::uuid::Uuid, fxhash::FxHashMap};
use fyrox_stagehand::{
    monitor::MAX_MESSAGE_BYTES,
    pool::{PoolCounts, PoolStats, MAX_POOL_SIZE},
};
use std::{collections::VecDeque, io::Read, path::Path};

/// Points in a pool's graph. The game sends five a second.
pub(crate) const GRAPH_POINTS: usize = 100;

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Measure {
    /// The latest counts, but for the peak and the shortages, which are the highest seen.
    pub counts: PoolCounts,
    pub in_use: VecDeque<u32>,
}

impl Measure {
    fn take_in(&mut self, new: PoolCounts) {
        let old = std::mem::replace(&mut self.counts, new);
        let counts = &mut self.counts;
        (counts.peak, counts.grown) = (old.peak.max(new.peak), old.grown.max(new.grown));
        (counts.recycled, counts.refused) =
            (old.recycled.max(new.recycled), old.refused.max(new.refused));
    }

    /// A pool that refused or recycled wanted more than its peak, so it gets at least one more.
    pub fn recommended(&self, headroom_percent: u32) -> u32 {
        let peak = u64::from(self.counts.peak);
        let least = peak + u64::from(self.counts.recycled > 0 || self.counts.refused > 0);
        (peak * (100 + u64::from(headroom_percent)))
            .div_ceil(100)
            .max(least)
            .min(MAX_POOL_SIZE.into()) as u32
    }
}

/// By the UUID of the prefab, so that reordering or deleting rows cannot mix them up.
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

    pub fn take_in(&mut self, pools: &[PoolStats]) {
        for pool in pools {
            let measure = self.played.entry(pool.prefab_id).or_default();
            measure.take_in(pool.counts);
            measure.in_use.push_back(pool.counts.active);
            measure.in_use.drain(..measure.in_use.len().saturating_sub(GRAPH_POINTS));
        }
    }

    /// Reads the `--report` file of a run. The error names the file.
    pub fn load_report(&mut self, path: &Path, resources: &ResourceManager) -> Result<(), String> {
        #[derive(serde::Deserialize)]
        struct Report {
            pools: Vec<PoolStats>,
        }
        let fail = |cause: String| format!("{} is not a report of a run: {cause}.", path.display());
        if std::fs::metadata(path).is_ok_and(|file| file.len() > MAX_MESSAGE_BYTES) {
            return Err(fail(format!("it is larger than {} MiB", MAX_MESSAGE_BYTES >> 20)));
        }
        let mut text = String::new();
        let read = std::fs::File::open(path)
            .and_then(|file| file.take(MAX_MESSAGE_BYTES).read_to_string(&mut text));
        read.map_err(|error| fail(error.to_string()))?;
        let report: Report = serde_json::from_str(text.trim_start_matches('\u{feff}'))
            .map_err(|error| fail(error.to_string()))?;
        let registry = resources.state().resource_registry.clone();
        for pool in report.pools {
            let by_path = || registry.lock().path_to_uuid(Path::new(&pool.prefab));
            if let Some(prefab) = Some(pool.prefab_id).filter(|id| !id.is_nil()).or_else(by_path) {
                self.reported.entry(prefab).or_default().take_in(pool.counts);
            }
        }
        self.reports += 1;
        Ok(())
    }

    pub fn of(&self, prefab: Uuid) -> Option<Measure> {
        let (played, reported) = (self.played.get(&prefab), self.reported.get(&prefab));
        let mut measure = reported.or(played)?.clone();
        if let Some(played) = played {
            measure.take_in(played.counts);
            measure.in_use.clone_from(&played.in_use);
        }
        Some(measure)
    }
}
