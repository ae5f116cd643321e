//! What a saved level needs of its pools.
//!
//! Scripts run in the order of their nodes' places in the graph, so a level goes on as it would have only
//! if its instances, and those to come, get places in the same order after a load.

use super::{slots::Slots, Lease, PoolPlugin, Pools};
use fyrox::{
    core::pool::Handle,
    resource::model::ModelResource,
    scene::{graph::Graph, node::Node, Scene},
};

/// What a node is to the pools.
pub(crate) enum Use {
    NotPooled,
    /// The root of an instance that has been released.
    Idle,
    Live {
        lease: Lease,
        seconds_left: Option<f64>,
        /// It was spawned since the scene's scripts last began to run.
        is_new: bool,
    },
}

impl PoolPlugin {
    pub(crate) fn use_of(&self, scene: Handle<Scene>, root: Handle<Node>, graph: &Graph) -> Use {
        let found = self.if_open(scene, |pools| {
            let lease = pools.lease_rooted_at(root)?;
            let (now, is_new) = (pools.now, lease.serial > pools.started_serial);
            let Ok(active) = pools.active(lease, graph) else { return Some(Use::Idle) };
            let seconds_left = Some(active.deadline - now).filter(|seconds| seconds.is_finite());
            Some(Use::Live { lease, seconds_left, is_new })
        });
        found.flatten().unwrap_or(Use::NotPooled)
    }

    pub(crate) fn last_lease_at(&self, scene: Handle<Scene>, root: Handle<Node>) -> Option<Lease> {
        self.if_open(scene, |pools| pools.lease_rooted_at(root))?
    }

    /// For each pool, the places that its next instances get.
    pub(crate) fn free_places(&self, scene: Handle<Scene>) -> Vec<(ModelResource, Vec<u32>)> {
        let found = self.if_open(scene, |pools| {
            let own = pools.pools.iter().filter_map(|it| Some((&it.prefab, it.slots.as_ref()?)));
            let places = own.map(|(prefab, slots)| (prefab.clone(), slots.free_places()));
            places.filter(|(_, places)| !places.is_empty()).collect()
        });
        found.unwrap_or_default()
    }
}

impl Pools<'_> {
    /// Gives each pool places of its own, so that effects, which are not saved, change no other's order.
    pub(crate) fn keep_order(&mut self) {
        self.with(|pools, _| {
            pools.keeps_order = true;
            for pool in &mut pools.pools {
                pool.slots.get_or_insert_with(Slots::at_the_end);
            }
        });
    }

    /// Meanwhile every spawn is granted, and takes no other's instance.
    pub(crate) fn set_restoring(&mut self, is_restoring: bool) {
        self.with(|pools, _| pools.is_restoring = is_restoring);
    }

    /// Makes a place to stand for one that a save names. Call it for each, in ascending order.
    pub(crate) fn set_aside(&mut self, saved_place: u32) {
        self.with(|pools, graph| pools.shared.slots.set_aside(saved_place, graph));
    }

    /// Has the next spawns of `prefab` take these of them, the last first.
    pub(crate) fn give_places(&mut self, prefab: &ModelResource, saved_places: &[u32]) {
        let resources = self.resources;
        self.with(|pools, graph| {
            let known = pools.index_of(prefab);
            let on_demand = || pools.pool_on_demand(prefab, graph, resources).ok();
            let Some(index) = known.or_else(on_demand) else { return };
            if let Some(slots) = &mut pools.pools[index].slots {
                slots.take_over(saved_places, &mut pools.shared.slots);
            }
        });
    }

    /// Keeps later spawns out of the places from `first` on, which the saved game did not have.
    pub(crate) fn disown_places_from(&mut self, first: u32) {
        self.with(|pools, graph| {
            for slots in pools.pools.iter_mut().filter_map(|pool| pool.slots.as_mut()) {
                slots.disown(first..graph.capacity());
            }
        });
    }

    pub(crate) fn set_seconds_left(&mut self, lease: Lease, seconds: Option<f64>) {
        self.with(|pools, graph| {
            let deadline = pools.now + seconds.unwrap_or(f64::INFINITY);
            pools.active(lease, graph).map(|active| active.deadline = deadline)
        });
    }

    /// 0 means that there is no limit.
    pub(crate) fn fill_budget_ms(&mut self) -> f32 {
        self.with(|pools, _| pools.fill_budget_ms).unwrap_or(0.0)
    }
}
