//! Finding which part of which file each node of a running level is.

use super::original::{Original, Prefabs};
use crate::{
    inventory::Pickup,
    pool::{Lease, PoolPlugin, Use},
    vfx::VfxManager,
};
use fyrox::{
    asset::manager::ResourceManager,
    core::pool::Handle,
    fxhash::FxHashSet,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, Scene},
};
use std::sync::Arc;

/// A level that has been loaded.
pub(super) struct Level {
    pub scene: Handle<Scene>,
    pub original: Arc<Original>,
    pub prefabs: Prefabs,
    pub pools: PoolPlugin,
}

/// A copy of a prefab that was made in play.
pub(super) struct Instance {
    pub original: Arc<Original>,
    pub root: Handle<Node>,
    pub lease: Option<Lease>,
    pub seconds_left: Option<f64>,
    /// Its scripts may not have started.
    pub is_new: bool,
    prefab_key: u64,
}

#[derive(Clone, Copy)]
pub(super) struct Member {
    pub node: Handle<Node>,
    /// Its place among the instances, or `None` for the level's own nodes.
    pub instance: Option<usize>,
    pub part: usize,
}

/// It leaves out effects, idle instances, and nodes that code has built.
pub(super) struct Census {
    pub level: Arc<Original>,
    pub instances: Vec<Instance>,
    pub members: Vec<Member>,
}

impl Census {
    pub fn take(level: &mut Level, graph: &Graph, resources: &ResourceManager) -> Self {
        let count = graph.node_count() as usize;
        let mut census = Self {
            level: level.original.clone(),
            instances: Vec::with_capacity(count),
            members: Vec::with_capacity(count),
        };
        let parts = level.original.parts.iter();
        let nodes = parts.filter_map(|part| graph.try_get_node(part.handle).ok());
        let managers = nodes.filter_map(|node| node.try_get_script::<VfxManager>());
        let effects: FxHashSet<Handle<Node>> = managers.flat_map(VfxManager::roots).collect();

        let mut stack = vec![(graph.get_root(), None)];
        while let Some((handle, mut instance)) = stack.pop() {
            let Ok(node) = graph.try_get_node(handle) else { continue };
            if let Some(part) = level.original.part_of(handle) {
                census.members.push(Member { node: handle, instance: None, part });
            } else if let Some(part) = census.part_in(instance, node) {
                census.members.push(Member { node: handle, instance, part });
            } else if let Some(found) = level.instance_at(node, graph, resources) {
                let Some(found) = found.filter(|_| !effects.contains(&handle)) else { continue };
                instance = Some(census.instances.len());
                census.instances.push(found);
                census.members.push(Member { node: handle, instance, part: 0 });
            }
            stack.extend(node.children().iter().rev().map(|&child| (child, instance)));
        }
        census
    }

    fn part_in(&self, instance: Option<usize>, node: &Node) -> Option<usize> {
        let instance = &self.instances[instance?];
        if node.is_resource_instance_root() || node.resource()?.key() != instance.prefab_key {
            return None;
        }
        instance.original.part_of(node.original_handle_in_resource())
    }

    pub fn original_of(&self, member: &Member) -> &Original {
        member.instance.map_or(&self.level, |at| &self.instances[at].original)
    }

    /// The places of the instances, in the order of their spawns.
    pub fn oldest_first(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.instances.len()).collect();
        order.sort_by_key(|&at| {
            let instance = &self.instances[at];
            (instance.lease.map_or(u64::MAX, Lease::serial), instance.root.index())
        });
        order
    }
}

impl Level {
    /// `None` if `node` is the root of no instance, and `Some(None)` if it is that of an idle one.
    fn instance_at(
        &mut self,
        node: &Node,
        graph: &Graph,
        resources: &ResourceManager,
    ) -> Option<Option<Instance>> {
        let (original, prefab_key) = match node.resource() {
            Some(prefab) if node.is_resource_instance_root() => {
                (self.prefabs.of(&prefab, resources)?, prefab.key())
            }
            None if Pickup::is_plain(node) => (self.prefabs.plain_pickup(), 0),
            _ => return None,
        };
        let root = node.handle();
        let (lease, seconds_left, is_new) = match self.pools.use_of(self.scene, root, graph) {
            Use::Idle => return Some(None),
            Use::NotPooled => (None, None, true),
            Use::Live { lease, seconds_left, is_new } => (Some(lease), seconds_left, is_new),
        };
        Some(Some(Instance { original, root, lease, seconds_left, is_new, prefab_key }))
    }
}
