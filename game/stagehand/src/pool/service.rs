//! The pools of one scene, as scripts use them.

use super::{
    scene_pools::ScenePools, spawn::Placement, stock::Stock, Lease, PoolPlugin, PoolStats, Spawn,
    SpawnError, StaleLease,
};
use crate::prefab::{AsPrefab, PrefabName};
use fyrox::{
    asset::manager::ResourceManager,
    core::{
        pool::{Handle, ObjectOrVariant},
        visitor::{VisitResult, Visitor},
    },
    graph::SceneGraph,
    resource::model::ModelResource,
    scene::{graph::Graph, node::Node, Scene},
};

/// The pools of one scene. Get it from [`Services::pools`](crate::Services::pools).
pub struct Pools<'a> {
    pub(crate) plugin: Option<&'a PoolPlugin>,
    pub(crate) scene: &'a mut Scene,
    pub(crate) scene_handle: Handle<Scene>,
    pub(crate) resources: &'a ResourceManager,
    /// The node of the calling script.
    pub(crate) caller: Handle<Node>,
}

impl<'b> Pools<'b> {
    /// Describes a spawn of `prefab`. End the description with [`Spawn::go`].
    pub fn spawn<'a>(&'a mut self, prefab: &'a impl AsPrefab) -> Spawn<'a, 'b> {
        Spawn { pools: self, prefab: prefab.as_prefab(), placement: Placement::default() }
    }

    /// Releases the instance now. As after a removal, its node handles are no longer valid.
    pub fn release(&mut self, lease: Lease) -> Result<(), StaleLease> {
        self.with(|pools, graph| pools.release(lease, graph)).unwrap_or(Err(StaleLease))
    }

    /// Releases the instance after this much game time, in place of any delay set before.
    pub fn release_after(&mut self, lease: Lease, seconds: f32) -> Result<(), StaleLease> {
        self.with(|pools, graph| pools.release_after(lease, seconds, graph))
            .unwrap_or(Err(StaleLease))
    }

    /// Releases the instance that the calling script is part of. A script that is in none has its
    /// node removed, so the same prefab also works when it is placed in a scene by hand.
    pub fn release_self(&mut self) {
        let caller = self.caller;
        let pooled = self.with(|pools, graph| match pools.lease_of(caller, graph) {
            Some(lease) => pools.release(lease, graph).is_ok(),
            None => pools.stocks.iter().any(|stock| stock.holds(caller)),
        });
        if pooled != Some(true) && self.scene.graph.is_valid_handle(caller) {
            self.scene.graph.remove_node(caller);
        }
    }

    /// Releases every instance of `prefab`, and returns how many there were.
    pub fn release_pool(&mut self, prefab: &impl AsPrefab) -> usize {
        self.release_where(|stock| Some(&stock.prefab) == prefab.as_prefab())
    }

    /// Releases every instance of the pools in a group, and returns how many there were.
    pub fn release_group(&mut self, group: &str) -> usize {
        self.release_where(|stock| stock.group == group)
    }

    /// Releases every instance in the scene, and returns how many there were.
    pub fn release_all(&mut self) -> usize {
        self.release_where(|_| true)
    }

    /// Whether the lease still holds its instance.
    pub fn is_live(&mut self, lease: Lease) -> bool {
        self.with(|pools, graph| pools.loan(lease, graph).is_ok()) == Some(true)
    }

    /// The lease of the instance that `node` is part of.
    pub fn lease_of(&mut self, node: Handle<impl ObjectOrVariant<Node>>) -> Option<Lease> {
        self.with(|pools, graph| pools.lease_of(node.to_base(), graph))?
    }

    /// How far the pools have filled, from 0 to 1. A scene with no pools is full.
    pub fn progress(&mut self) -> f32 {
        let sum = |pools: &mut ScenePools, _: &mut Graph| {
            pools.stocks.iter().fold((0, 0), |(missing, wanted), stock| {
                (missing + stock.missing(), wanted + stock.ledger.idle_wanted())
            })
        };
        let (missing, wanted) = self.with(sum).unwrap_or_default();
        1.0 - missing as f32 / wanted.max(1) as f32
    }

    /// The figures of each pool, in the order that the pools were made.
    pub fn stats(&mut self) -> Vec<PoolStats> {
        self.with(|pools, _| pools.stats().collect()).unwrap_or_default()
    }

    /// Does what [`Scene::save`] does, leaving out the anchors and all pooled instances.
    pub fn save_scene(&mut self, region: &str, visitor: &mut Visitor) -> VisitResult {
        let roots: Vec<_> = self
            .with(|pools, _| pools.stocks.iter().flat_map(Stock::roots).collect())
            .unwrap_or_default();
        let mut taken = Vec::new();
        for root in roots {
            if self.scene.graph.is_valid_handle(root) {
                taken.push(self.scene.graph.take_reserve_sub_graph(root));
            }
        }
        let result = self.scene.save(region, visitor);
        for instance in taken.into_iter().rev() {
            self.scene.graph.put_sub_graph_back(instance);
        }
        result
    }

    fn release_where(&mut self, chosen: impl Fn(&Stock) -> bool) -> usize {
        self.with(|pools, graph| {
            (pools.stocks.iter_mut().filter(|stock| chosen(stock)))
                .map(|stock| stock.release_all(graph, &mut pools.shared))
                .sum()
        })
        .unwrap_or(0)
    }

    pub(super) fn place(
        &mut self,
        prefab: Option<&ModelResource>,
        placement: &Placement,
    ) -> Result<Lease, SpawnError> {
        let resources = self.resources;
        let result = prefab.ok_or(SpawnError::NoPrefab).and_then(|prefab| {
            self.with(|pools, graph| pools.spawn(prefab, placement, graph, resources))
                .unwrap_or_else(|| {
                    Err(SpawnError::NoManager(PrefabName::of(prefab, resources).file))
                })
        });
        // These are mistakes in the set-up, and a script may repeat one every frame.
        match (&result, self.plugin) {
            (Ok(_) | Err(SpawnError::Exhausted(_) | SpawnError::Loading(_)), _) => (),
            (Err(error @ SpawnError::NoPrefab), Some(plugin)) => {
                let node = self.scene.graph.try_get_node(self.caller).map_or("", |n| n.name());
                plugin.log_once(format!("Node \"{node}\": {error}"));
            }
            (Err(error), Some(plugin)) => plugin.log_once(error.to_string()),
            (Err(_), None) => crate::services::report_missing::<PoolPlugin>(),
        }
        result
    }

    pub(super) fn with<R>(
        &mut self,
        act: impl FnOnce(&mut ScenePools, &mut Graph) -> R,
    ) -> Option<R> {
        self.plugin?.with(self.scene_handle, &mut self.scene.graph, self.resources, act)
    }
}
