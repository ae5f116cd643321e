//! Finding the lease of a node, and ending leases.

use super::{lease::ActiveInstance, scene_pools::ScenePools, Lease, StaleLease};
use crate::space::{current_position, move_to};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

impl ScenePools {
    pub fn active(
        &mut self,
        lease: Lease,
        graph: &Graph,
    ) -> Result<&mut ActiveInstance, StaleLease> {
        (self.pools.get_mut(lease.pool as usize))
            .and_then(|pool| pool.ledger.get_mut(lease.slot))
            .filter(|active| active.serial == lease.serial && graph.is_valid_handle(lease.node))
            .ok_or(StaleLease)
    }

    pub fn lease_rooted_at(&self, node: Handle<Node>) -> Option<Lease> {
        let lease = self.by_root.get(node.index() as usize).copied().flatten();
        lease.filter(|lease| lease.node == node)
    }

    /// The last lease of the nearest instance that `node` is part of, even if that lease has ended.
    pub fn last_lease_of(&self, mut node: Handle<Node>, graph: &Graph) -> Option<Lease> {
        loop {
            let parent = graph.try_get_node(node).ok()?.parent();
            if let Some(lease) = self.lease_rooted_at(node) {
                return Some(lease);
            }
            node = parent;
        }
    }

    /// The lease of the nearest instance that `node` is part of.
    pub fn lease_of(&mut self, node: Handle<Node>, graph: &Graph) -> Option<Lease> {
        self.last_lease_of(node, graph).filter(|&lease| self.active(lease, graph).is_ok())
    }

    /// Whether `node` is in the scene, and not part of an instance that has been released.
    pub fn is_in_play(&mut self, node: Handle<Node>, graph: &Graph) -> bool {
        let lease = self.last_lease_of(node, graph);
        graph.is_valid_handle(node) && lease.is_none_or(|lease| self.active(lease, graph).is_ok())
    }

    pub fn release(&mut self, lease: Lease, graph: &mut Graph) -> Result<(), StaleLease> {
        self.active(lease, graph)?;
        self.release_slot(lease.pool as usize, lease.slot, graph);
        Ok(())
    }

    pub fn release_after(
        &mut self,
        lease: Lease,
        seconds: f32,
        graph: &Graph,
    ) -> Result<(), StaleLease> {
        let deadline = self.now + f64::from(seconds.max(0.0));
        self.active(lease, graph).map(|active| active.deadline = deadline)
    }

    /// Releases every instance of one pool.
    pub fn release_pool(&mut self, pool: usize, graph: &mut Graph) {
        while let Some(slot) = self.pools[pool].ledger.oldest() {
            self.release_slot(pool, slot, graph);
        }
    }

    /// Ends the lease in a slot of a pool's ledger, if there is one, and those of the instances below.
    pub fn release_slot(&mut self, pool: usize, slot: u32, graph: &mut Graph) {
        let Some(active) = self.pools[pool].ledger.get(slot) else { return };
        let mut nested = Vec::new();
        self.find_nested(active.instance.root(), graph, &mut nested);
        for lease in nested {
            // It may have to stay in the graph for its notice, which the outer instance does not.
            let anchor = self.pools[lease.pool as usize].parent(graph, &self.shared);
            let position = current_position(graph, lease.node).unwrap_or_default();
            if graph.find_up(anchor, &mut |above| above.handle() == lease.node).is_none() {
                graph.link_nodes(lease.node, anchor);
                move_to(graph, lease.node, position);
            }
            if self.active(lease, graph).is_ok() {
                self.end_lease(lease.pool as usize, lease.slot, graph);
            }
        }
        self.end_lease(pool, slot, graph);
    }

    /// Lists the instances below `node`, each after those that are below it.
    fn find_nested(&self, node: Handle<Node>, graph: &Graph, found: &mut Vec<Lease>) {
        let Ok(node) = graph.try_get_node(node) else { return };
        for &child in node.children() {
            self.find_nested(child, graph, found);
            found.extend(self.lease_rooted_at(child));
        }
    }

    fn end_lease(&mut self, pool: usize, slot: u32, graph: &mut Graph) {
        let pool = &mut self.pools[pool];
        let Some(active) = pool.ledger.take_back(slot) else { return };
        for cleanup in active.cleanups.into_iter().rev() {
            (cleanup.run)(graph);
        }
        pool.take_back(active.instance, graph, &mut self.shared);
    }

    /// Releases the instances whose delay or lifetime ends in this step, and notices removed ones.
    pub fn expire(&mut self, dt: f32, graph: &mut Graph) {
        self.now += f64::from(dt);
        let dying = |root: &Node| {
            root.lifetime().is_some_and(|left| left - dt <= 0.0) && root.is_globally_enabled()
        };
        let mut over = std::mem::take(&mut self.expired);
        for (index, pool) in self.pools.iter().enumerate() {
            for (slot, active) in pool.ledger.slots() {
                if crate::deadline::reached(self.now, active.deadline)
                    || graph.try_get_node(active.instance.root()).map_or(true, dying)
                {
                    over.push((index, slot));
                }
            }
        }
        for (pool, slot) in over.drain(..) {
            self.release_slot(pool, slot, graph);
        }
        self.expired = over;
    }
}
