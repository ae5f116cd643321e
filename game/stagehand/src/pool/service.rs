//! The pools of one scene, as scripts use them.

use super::{
    lease::Cleanup, placement::Placement, prefab_pool::Pool, scene_pools::ScenePools, Lease,
    PoolPlugin, PoolStats, Reset, Spawn, SpawnError, StaleLease,
};
use crate::{
    manager::node_name,
    prefab::{AsPrefab, PrefabName},
};
use fyrox::{
    asset::manager::ResourceManager,
    core::{
        pool::{Handle, ObjectOrVariant},
        visitor::{error::VisitError, VisitResult, Visitor},
    },
    graph::SceneGraph,
    resource::model::ModelResource,
    scene::{graph::Graph, node::Node, Scene},
};

use std::rc::{Rc, Weak};

/// The pools of one scene. Get it from [`Services::pools`](crate::Services::pools).
///
/// ```
/// use fyrox_stagehand::prelude::*;
///
/// fn fire(bullet: &ModelResource, ctx: &mut ScriptContext) -> GameResult {
///     let muzzle = ctx.scene.graph[ctx.handle].global_position();
///     let lease = ctx.pools().spawn(bullet).at(muzzle).for_seconds(3.0).go()?;
///     ctx.scene.graph[lease.node()].set_name("Tracer");
///     Ok(())
/// }
/// ```
pub struct Pools<'a> {
    pub(crate) plugin: Option<&'a PoolPlugin>,
    pub(crate) scene: &'a mut Scene,
    pub(crate) scene_handle: Handle<Scene>,
    pub(crate) resources: &'a ResourceManager,
    /// The node of the calling script.
    pub(crate) caller: Handle<Node>,
    /// Whether the caller is running, which a routine's owner is not.
    pub(crate) is_in_script: bool,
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
        if let Some(lease) = self.last_lease_of(caller) {
            let _ = self.release(lease);
        } else if self.scene.graph.is_valid_handle(caller) {
            self.scene.graph.remove_node(caller);
        }
    }

    /// Releases every instance of `prefab`, and returns how many there were.
    pub fn release_pool(&mut self, prefab: &impl AsPrefab) -> usize {
        self.release_where(|pool| Some(&pool.prefab) == prefab.as_prefab())
    }

    /// Releases every instance of the pools in a group, and returns how many there were.
    pub fn release_group(&mut self, group: &str) -> usize {
        self.release_where(|pool| pool.group == group)
    }

    /// Releases every instance in the scene, and returns how many there were.
    pub fn release_all(&mut self) -> usize {
        self.release_where(|_| true)
    }

    /// Whether the lease still holds its instance.
    pub fn is_live(&mut self, lease: Lease) -> bool {
        self.plugin
            .is_some_and(|plugin| plugin.is_live(self.scene_handle, lease, &self.scene.graph))
    }

    /// The lease of the instance that `node` is part of.
    pub fn lease_of(&mut self, node: Handle<impl ObjectOrVariant<Node>>) -> Option<Lease> {
        let (node, graph) = (node.to_base(), &self.scene.graph);
        self.plugin?.if_open(self.scene_handle, |pools| pools.lease_of(node, graph))?
    }

    /// Like [`Self::lease_of`], but an instance that is idle in the graph gives its ended lease.
    pub(crate) fn last_lease_of(&self, node: Handle<Node>) -> Option<Lease> {
        self.plugin?
            .if_open(self.scene_handle, |pools| pools.last_lease_of(node, &self.scene.graph))?
    }

    /// Whether `node` is in the scene, and not part of an instance that has been released.
    pub(crate) fn is_in_play(&mut self, node: Handle<Node>) -> bool {
        let graph = &self.scene.graph;
        let ask = |pools: &mut ScenePools| pools.is_in_play(node, graph);
        let answer = self.plugin.and_then(|plugin| plugin.if_open(self.scene_handle, ask));
        answer.unwrap_or_else(|| graph.is_valid_handle(node))
    }

    /// Dies when the instance that the caller is part of is released. `None` if it is in none.
    pub(crate) fn term_of_caller(&mut self) -> Option<Weak<()>> {
        self.term_of(self.caller)
    }

    /// The same for the instance that `node` is part of.
    pub(crate) fn term_of(&mut self, node: Handle<Node>) -> Option<Weak<()>> {
        let lease = self.last_lease_of(node)?;
        let term = self.with(|pools, graph| {
            let active = pools.active(lease, graph).ok()?;
            Some(Rc::downgrade(active.term.get_or_insert_default()))
        });
        Some(term.flatten().unwrap_or_default())
    }

    /// Whether the next use of this instance finds what this use leaves in it.
    pub(crate) fn keeps_state(&mut self, lease: Lease) -> bool {
        let reset = self.with(|pools, _| Some(pools.pools.get(lease.pool as usize)?.row.reset));
        reset.flatten() == Some(Reset::RootOnly)
    }

    /// Runs `undo` when the instance that `node` is part of is released, before it is reset. Of
    /// several with one `name` and node, the first stays. `undo` must not call the pools.
    pub(crate) fn on_release(
        &mut self,
        node: Handle<Node>,
        name: &'static str,
        undo: impl FnOnce(&mut Graph) + 'static,
    ) {
        let Some(lease) = self.last_lease_of(node) else { return };
        self.with(|pools, graph| {
            let is_reloading = pools.suspended;
            let Ok(active) = pools.active(lease, graph) else { return };
            let key = (name, node);
            if !is_reloading && active.cleanups.iter().all(|cleanup| cleanup.key != key) {
                active.cleanups.push(Cleanup { key, run: Box::new(undo) });
            }
        });
    }

    /// How far the pools have filled, from 0 to 1. A scene with no pools is full.
    pub fn progress(&mut self) -> f32 {
        let sum = |pools: &mut ScenePools, _: &mut Graph| {
            pools.pools.iter().fold((0, 0), |(missing, wanted), pool| {
                (missing + pool.missing(), wanted + pool.ledger.idle_wanted())
            })
        };
        let (missing, wanted) = self.with(sum).unwrap_or_default();
        1.0 - missing as f32 / wanted.max(1) as f32
    }

    /// The figures of each pool, in the order that the pools were made.
    pub fn stats(&mut self) -> Vec<PoolStats> {
        self.with(|pools, _| pools.stats().collect()).unwrap_or_default()
    }

    /// Does what [`Scene::save`] does, leaving out the anchors, all pooled instances, trails, and what
    /// feedback and tweens have put on in passing.
    ///
    /// Call it from a routine or a plugin. The engine takes a running script out of its node, so a
    /// call from a script is refused, unless that script is part of a pooled instance.
    pub fn save_scene(&mut self, region: &str, visitor: &mut Visitor) -> VisitResult {
        if self.is_in_script && self.last_lease_of(self.caller).is_none() {
            let node = node_name(&self.scene.graph, self.caller);
            return Err(VisitError::User(format!(
                "The scene was not saved: it would lack the running script of node \"{node}\". Call save_scene from a routine or a plugin."
            )));
        }
        if let Some(plugin) = self.plugin {
            plugin.prepare_to_save(self.scene_handle, &mut self.scene.graph);
        }
        let roots: Vec<_> = self
            .with(|pools, _| pools.pools.iter().flat_map(Pool::roots).collect())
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

    /// Whether the scene has a pool for `prefab`, or would make one.
    pub(crate) fn can_spawn(&mut self, prefab: &ModelResource) -> bool {
        self.with(|pools, _| pools.can_spawn(prefab)).unwrap_or(false)
    }

    pub(crate) fn log_once(&self, error: String) {
        if let Some(plugin) = self.plugin {
            plugin.log_once(error);
        }
    }

    fn release_where(&mut self, chosen: impl Fn(&Pool) -> bool) -> usize {
        self.with(|pools, graph| {
            let indices: Vec<usize> =
                (0..pools.pools.len()).filter(|&index| chosen(&pools.pools[index])).collect();
            let count =
                indices.iter().map(|&at| pools.pools[at].ledger.counts.active as usize).sum();
            for index in indices {
                pools.release_pool(index, graph);
            }
            count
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
            (Err(error @ (SpawnError::NoPrefab | SpawnError::NotFinite(_))), Some(plugin)) => {
                let node = node_name(&self.scene.graph, self.caller);
                plugin.log_once(format!("Node \"{node}\": {error}"));
            }
            (Err(error), Some(plugin)) => plugin.log_once(error.to_string()),
            (Err(_), None) => crate::context::report_missing::<PoolPlugin>(),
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
