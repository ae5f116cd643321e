//! All the pools of one scene: set-up, spawns, and the work of each frame.

use super::{
    anchor::ANCHOR_TAG,
    lease::ActiveInstance,
    ledger::Claim,
    notice::Spawned,
    placement::Placement,
    prefab_pool::{Pool, Shared},
    setup::{sort_rows, unfit},
    slots::Slots,
    template::Template,
    Lease, PoolGroup, PoolManager, PoolRow, PoolStats, SpawnError,
};
use crate::{log_once::LogOnce, manager::ScriptId, prefab::PrefabName};
use fyrox::{
    asset::manager::ResourceManager, core::instant::Instant, fxhash::FxHashMap, graph::SceneGraph,
    resource::model::ModelResource, scene::graph::Graph,
};
use std::rc::Rc;

pub(super) struct ScenePools {
    pub script_id: ScriptId,
    pub pools: Vec<Pool>,
    pub shared: Shared,
    /// The game's code is about to be reloaded, so no prefab may be copied.
    pub suspended: bool,
    /// The manager's rows, as they were last applied.
    groups: Vec<PoolGroup>,
    on_demand: bool,
    pub fill_budget_ms: f32,
    /// Whether each pool has places of its own.
    pub keeps_order: bool,
    pub is_restoring: bool,
    /// The last spawn before the scripts last ran.
    pub started_serial: u64,
    by_prefab: FxHashMap<u64, u32>,
    /// The last lease of each root node, by the node's index.
    pub by_root: Vec<Option<Lease>>,
    log: LogOnce,
    last_serial: u64,
    /// Seconds that the scene has run.
    pub now: f64,
    /// The pools and slots that end in this frame. It is kept so that a frame allocates nothing.
    pub expired: Vec<(usize, u32)>,
}

impl ScenePools {
    /// `generation` must differ for each `ScenePools` of an engine.
    pub fn new(script_id: ScriptId, generation: u32, graph: &mut Graph) -> Self {
        let saved: Vec<_> = (graph.pair_iter())
            .filter_map(|(handle, node)| (node.tag() == ANCHOR_TAG).then_some(handle))
            .collect();
        graph.remove_nodes(&saved);
        Self {
            script_id,
            pools: Vec::new(),
            shared: Shared::default(),
            suspended: false,
            groups: Vec::new(),
            on_demand: false,
            fill_budget_ms: 0.0,
            keeps_order: false,
            is_restoring: false,
            started_serial: 0,
            by_prefab: FxHashMap::default(),
            by_root: Vec::new(),
            log: LogOnce::default(),
            last_serial: u64::from(generation) << 40,
            now: 0.0,
            expired: Vec::new(),
        }
    }

    /// Brings the pools in line with the manager's fields.
    pub fn configure(
        &mut self,
        manager: &PoolManager,
        graph: &mut Graph,
        resources: &ResourceManager,
    ) {
        self.on_demand = *manager.pool_on_demand;
        self.fill_budget_ms = *manager.fill_budget_ms;
        self.shared.parent = match *manager.parent {
            parent if graph.is_valid_handle(parent) => parent,
            _ => self.script_id.node,
        };
        if self.groups != *manager.groups {
            self.groups.clone_from(&manager.groups);
            self.apply_rows(graph, resources);
            if self.fill_budget_ms <= 0.0 {
                self.settle(graph);
            }
        }
    }

    pub fn note_scripts_run(&mut self) {
        self.started_serial = self.last_serial;
    }

    fn apply_rows(&mut self, graph: &mut Graph, resources: &ResourceManager) {
        let groups = self.groups.clone();
        let (rows, mistakes) = sort_rows(&groups, resources);
        for mistake in mistakes {
            self.log.error(mistake);
        }
        let mut unlisted: Vec<bool> = self.pools.iter().map(|pool| !pool.on_demand).collect();
        for good in rows {
            let index = self.pool_for(good.prefab, graph, resources);
            if let Some(unlisted) = unlisted.get_mut(index) {
                *unlisted = false;
            }
            let pool = &mut self.pools[index];
            if pool.retired || pool.row.size != good.row.size {
                pool.ledger.resize(good.row.size);
            }
            if pool.row.reset != good.row.reset {
                pool.trim(0, graph, &mut self.shared);
            }
            (pool.retired, pool.on_demand) = (false, false);
            pool.row = good.row.clone();
            good.group.clone_into(&mut pool.group);
        }
        for (pool, _) in self.pools.iter_mut().zip(unlisted).filter(|(_, gone)| *gone) {
            pool.retired = true;
            pool.ledger.resize(0);
        }
    }

    fn pool_for(
        &mut self,
        prefab: &ModelResource,
        graph: &mut Graph,
        resources: &ResourceManager,
    ) -> usize {
        let index = *self.by_prefab.entry(prefab.key()).or_insert_with(|| {
            self.pools.push(Pool::new(prefab, PrefabName::of(prefab, resources)));
            self.pools.len() as u32 - 1
        }) as usize;
        let pool = &mut self.pools[index];
        if self.keeps_order {
            pool.slots.get_or_insert_with(Slots::at_the_end);
        }
        if pool.template.is_none() && prefab.is_ok() && !self.suspended {
            pool.template = Some(Rc::new(Template::new(prefab)));
        }
        pool.parent(graph, &self.shared);
        index
    }

    /// A pool whose row is gone is listed until its last instance has come back.
    pub fn stats(&self) -> impl Iterator<Item = PoolStats> + '_ {
        self.pools
            .iter()
            .filter(|pool| !pool.retired || pool.ledger.counts.active > 0)
            .map(Pool::stats)
    }

    /// The working pool of `prefab`.
    pub fn index_of(&self, prefab: &ModelResource) -> Option<usize> {
        let index = *self.by_prefab.get(&prefab.key())? as usize;
        (!self.pools[index].retired).then_some(index)
    }

    pub fn can_spawn(&self, prefab: &ModelResource) -> bool {
        self.on_demand || self.index_of(prefab).is_some()
    }

    /// Makes idle instances from the edited prefab. Those in use are dropped when they come back.
    pub fn reload(
        &mut self,
        prefab: &ModelResource,
        graph: &mut Graph,
        resources: &ResourceManager,
    ) {
        if let Some(&index) = self.by_prefab.get(&prefab.key()) {
            self.pools[index as usize].forget_prefab(graph, &mut self.shared);
        }
        self.apply_rows(graph, resources);
    }

    /// The work of a frame that comes before its scripts.
    pub fn begin_frame(&mut self, graph: &mut Graph, resources: &ResourceManager) {
        if self.suspended {
            for pool in &mut self.pools {
                pool.forget_prefab(graph, &mut self.shared);
                // These instances are not reused, and the clean-ups may be the game's code.
                for active in pool.ledger.values_mut() {
                    active.cleanups.clear();
                }
            }
            return;
        }
        let arrived = |s: &Pool| !s.retired && s.template.is_none() && !s.prefab.is_loading();
        if self.pools.iter().any(arrived) {
            self.apply_rows(graph, resources);
        }
        self.all_slots().for_each(Slots::next_frame);
        self.settle(graph);
    }

    /// Drops and makes idle instances until each pool has as many as it should.
    pub fn settle(&mut self, graph: &mut Graph) {
        let (budget, mut started) = (self.fill_budget_ms, None);
        let mut enough = || {
            // The first instance is always made, so that any budget makes progress.
            let first = started.is_none();
            let start: &mut Instant = started.get_or_insert_with(Instant::now);
            !first && budget > 0.0 && start.elapsed().as_secs_f32() * 1000.0 >= budget
        };
        for pool in &mut self.pools {
            pool.trim(pool.ledger.idle_wanted(), graph, &mut self.shared);
            pool.fill(&mut enough);
        }
    }

    pub fn spawn(
        &mut self,
        prefab: &ModelResource,
        placement: &Placement,
        graph: &mut Graph,
        resources: &ResourceManager,
    ) -> Result<Lease, SpawnError> {
        let index = match self.index_of(prefab) {
            Some(index) => index,
            None => self.pool_on_demand(prefab, graph, resources)?,
        };
        let name = |pools: &Self| pools.pools[index].name.file.clone();
        let Some(template) = self.pools[index].template.clone() else {
            return Err(SpawnError::Loading(name(self)));
        };
        if !placement.is_finite() {
            return Err(SpawnError::NotFinite(name(self)));
        }
        let has_parent = |pools: &mut Self, graph: &Graph| {
            placement.parent.is_none_or(|parent| pools.is_in_play(parent, graph))
        };
        if has_parent(self, graph) && !self.is_restoring {
            let pool = &mut self.pools[index];
            match pool.ledger.claim(pool.row.when_empty, pool.maximum()) {
                Claim::Granted => (),
                Claim::Recycle(slot) => self.release_slot(index, slot, graph),
                Claim::Refused => return Err(SpawnError::Exhausted(name(self))),
            }
        }
        // Asked again, as the parent may have been part of the recycled instance.
        if !has_parent(self, graph) {
            return Err(SpawnError::NoParent(name(self)));
        }
        let pool = &mut self.pools[index];
        let parent = placement.parent.unwrap_or_else(|| pool.parent(graph, &self.shared));
        let mut instance = pool.take_idle(&template);
        let slots = pool.slots.as_mut().unwrap_or(&mut self.shared.slots);
        instance.enter(graph, slots, parent, placement);
        if let Some(sender) = &self.shared.sender {
            (instance.listeners.iter()).for_each(|&node| sender.send_to_target(node, Spawned));
        }

        self.last_serial += 1;
        let (node, serial) = (instance.root(), self.last_serial);
        let deadline =
            placement.seconds.map_or(f64::INFINITY, |s| self.now + f64::from(s.max(0.0)));
        let slot = pool.ledger.lend(ActiveInstance {
            instance,
            serial,
            deadline,
            cleanups: Vec::new(),
            term: None,
        });
        if self.fill_budget_ms <= 0.0 {
            pool.fill(&mut || false);
        }
        let lease = Lease { node, pool: index as u32, slot, serial };
        let index = node.index() as usize;
        if self.by_root.len() <= index {
            self.by_root.resize(index + 1, None);
        }
        self.by_root[index] = Some(lease);
        Ok(lease)
    }

    pub fn pool_on_demand(
        &mut self,
        prefab: &ModelResource,
        graph: &mut Graph,
        resources: &ResourceManager,
    ) -> Result<usize, SpawnError> {
        let name = || PrefabName::of(prefab, resources).file;
        if !self.on_demand {
            return Err(SpawnError::NoPool(name()));
        }
        if prefab.is_loading() || self.suspended {
            return Err(SpawnError::Loading(name()));
        }
        if let Some(mistake) = unfit(prefab, 0) {
            self.log.error(format!("Pool on demand: {} {mistake}", name()));
            return Err(SpawnError::NoPool(name()));
        }
        let index = self.pool_for(prefab, graph, resources);
        let pool = &mut self.pools[index];
        (pool.retired, pool.on_demand) = (false, true);
        pool.row = PoolRow::new(prefab, 0);
        "On demand".clone_into(&mut pool.group);
        Ok(index)
    }

    /// Removes everything that the pools put into a scene that goes on without them.
    pub fn clear(&mut self, graph: &mut Graph) {
        for pool in &self.pools {
            graph.remove_nodes(&pool.roots().collect::<Vec<_>>());
        }
        self.all_slots().for_each(|slots| slots.give_back(graph));
    }

    fn all_slots(&mut self) -> impl Iterator<Item = &mut Slots> {
        let own = self.pools.iter_mut().filter_map(|pool| pool.slots.as_mut());
        own.chain([&mut self.shared.slots])
    }
}

impl Drop for ScenePools {
    fn drop(&mut self) {
        self.pools.iter().for_each(Pool::warn_if_outgrown);
    }
}
