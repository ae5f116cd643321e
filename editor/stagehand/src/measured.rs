//! What is known of each scene's pools, swarms and effects, from Play and from reports.

use crate::{local_files, open_scene};
use fyrox::{core::uuid::Uuid, fxhash::FxHashSet};
use fyrox_stagehand::{
    monitor::{level_in_report, pools_in_report, swarms_in_report, SceneFigures},
    pool::{PoolCounts, MAX_POOL_SIZE},
    swarm::MAX_SWARM_CAPACITY,
    vfx::EffectStats,
};
use fyroxed_base::Editor;
use serde::{Deserialize, Serialize};
use std::{
    collections::{BTreeMap, VecDeque},
    path::Path,
};

/// Points in a pool's graph. The game sends five a second.
pub(crate) const GRAPH_POINTS: usize = 100;

const FILE: &str = "measured.json";

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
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
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SceneMeasures {
    played: BTreeMap<Uuid, Measure>,
    reported: BTreeMap<Uuid, Measure>,
    pub effects: Vec<EffectStats>,
}

impl SceneMeasures {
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

#[derive(Debug, Default)]
pub(crate) struct Measured {
    /// By [`SceneFigures::id`].
    scenes: BTreeMap<Uuid, SceneMeasures>,
    /// The scenes that this Play has reached. The others keep what an earlier one found.
    reached: FxHashSet<Uuid>,
    is_unsaved: bool,
}

/// What the game may call the open scene, the best name first.
fn names_of_open_scene(editor: &Editor) -> Vec<Uuid> {
    let manager = open_scene::pool_manager(editor).zip(open_scene::scene(editor));
    let manager_id = manager.map(|((node, _), scene)| scene.graph[node].instance_id().0);
    open_scene::file_id(editor).into_iter().chain([manager_id.unwrap_or_default()]).collect()
}

impl Measured {
    pub fn load() -> Self {
        Self { scenes: local_files::read(FILE).unwrap_or_default(), ..Self::default() }
    }

    pub fn save(&mut self) {
        if std::mem::take(&mut self.is_unsaved) {
            local_files::write(FILE, &self.scenes);
        }
    }

    pub fn begin_play(&mut self) {
        self.reached.clear();
    }

    pub fn take_in(&mut self, figures: &SceneFigures) {
        if figures.pools.len() + figures.swarms.len() + figures.effects.len() == 0 {
            return;
        }
        let scene = self.scenes.entry(figures.id).or_default();
        if self.reached.insert(figures.id) {
            scene.played.clear();
        }
        let pools = figures.pools.iter().map(|it| (it.prefab_id, it.counts, MAX_POOL_SIZE));
        let swarms = figures.swarms.iter().map(|it| (it.id, it.counts, MAX_SWARM_CAPACITY));
        for (id, counts, limit) in pools.chain(swarms) {
            let measure = scene.played.entry(id).or_default();
            measure.take_in(counts, limit);
            measure.in_use.push_back(counts.active);
            measure.in_use.drain(..measure.in_use.len().saturating_sub(GRAPH_POINTS));
        }
        scene.effects.clone_from(&figures.effects);
        self.is_unsaved = true;
    }

    /// Reads the `--report` file of a run, and returns whether it is about the open scene. One that names
    /// no level is taken to be. The error names the file.
    pub fn load_report(&mut self, path: &Path, editor: &Editor) -> Result<bool, String> {
        let (pools, swarms) = (pools_in_report(path)?, swarms_in_report(path)?);
        let names = names_of_open_scene(editor);
        let open = names.iter().find(|name| self.scenes.contains_key(name)).unwrap_or(&names[0]);
        let level = level_in_report(path)?.filter(|level| !names.contains(level));
        let reported = &mut self.scenes.entry(level.unwrap_or(*open)).or_default().reported;
        let registry = editor.engine.resource_manager.state().resource_registry.clone();
        for pool in pools {
            let by_path = || registry.lock().path_to_uuid(Path::new(&pool.prefab));
            if let Some(prefab) = Some(pool.prefab_id).filter(|id| !id.is_nil()).or_else(by_path) {
                reported.entry(prefab).or_default().take_in(pool.counts, MAX_POOL_SIZE);
            }
        }
        for swarm in swarms {
            reported.entry(swarm.id).or_default().take_in(swarm.counts, MAX_SWARM_CAPACITY);
        }
        self.is_unsaved = true;
        Ok(level.is_none())
    }

    pub fn of_open_scene(&self, editor: &Editor) -> Option<&SceneMeasures> {
        names_of_open_scene(editor).iter().find_map(|name| self.scenes.get(name))
    }

    pub fn clear_open_scene(&mut self, editor: &Editor) {
        for name in names_of_open_scene(editor) {
            self.scenes.remove(&name);
        }
        self.is_unsaved = true;
    }
}
