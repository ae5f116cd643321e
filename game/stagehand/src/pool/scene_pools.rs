//! All the pools of one scene: set-up, leases, and the work of each frame.

use super::{
    anchor::ANCHOR_TAG,
    ledger::Claim,
    notice::Spawned,
    setup::{sort_rows, unfit},
    spawn::Placement,
    stock::{Loan, Shared, Stock},
    template::Template,
    PoolGroup, PoolManager, PoolRow, PoolStats, SpawnError, StaleLease,
};
use crate::{once::Seat, prefab::PrefabName};
use fyrox::{
    asset::manager::ResourceManager,
    core::{instant::Instant, log::Log, pool::Handle},
    fxhash::{FxHashMap, FxHashSet},
    graph::SceneGraph,
    resource::model::ModelResource,
    scene::{graph::Graph, node::Node},
};
use std::rc::Rc;

/// The right to one use of a pooled instance. It is checked, so it can be kept and copied freely.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Lease {
    node: Handle<Node>,
    pool: u32,
    slot: u32,
    /// Unique to this spawn, among all scenes.
    serial: u64,
}

impl Lease {
    /// The root node of the instance.
    pub fn node(self) -> Handle<Node> {
        self.node
    }
}

pub(super) struct ScenePools {
    pub seat: Seat,
    pub stocks: Vec<Stock>,
    pub shared: Shared,
    /// The game's code is about to be reloaded, so no prefab may be copied.
    pub suspended: bool,
    /// The manager's rows, as they were last applied.
    groups: Vec<PoolGroup>,
    on_demand: bool,
    fill_budget_ms: f32,
    by_prefab: FxHashMap<u64, u32>,
    /// The last lease of each root node, by the node's index.
    by_root: Vec<Option<Lease>>,
    reported: FxHashSet<String>,
    last_serial: u64,
    /// Seconds that the scene has run.
    now: f64,
}

impl ScenePools {
    /// `generation` must differ for each `ScenePools` of an engine.
    pub fn new(seat: Seat, generation: u32, graph: &mut Graph) -> Self {
        let saved: Vec<_> = (graph.pair_iter())
            .filter_map(|(handle, node)| (node.tag() == ANCHOR_TAG).then_some(handle))
            .collect();
        graph.remove_nodes(&saved);
        Self {
            seat,
            stocks: Vec::new(),
            shared: Shared::default(),
            suspended: false,
            groups: Vec::new(),
            on_demand: false,
            fill_budget_ms: 0.0,
            by_prefab: FxHashMap::default(),
            by_root: Vec::new(),
            reported: FxHashSet::default(),
            last_serial: u64::from(generation) << 40,
            now: 0.0,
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
            _ => self.seat.node,
        };
        if self.groups != *manager.groups {
            self.groups.clone_from(&manager.groups);
            self.apply_rows(graph, resources);
            if self.fill_budget_ms <= 0.0 {
                self.settle(graph);
            }
        }
    }

    fn apply_rows(&mut self, graph: &mut Graph, resources: &ResourceManager) {
        let groups = self.groups.clone();
        let (rows, mistakes) = sort_rows(&groups, resources);
        mistakes.into_iter().for_each(|mistake| self.report(mistake));
        let mut unlisted: Vec<bool> = self.stocks.iter().map(|stock| !stock.on_demand).collect();
        for good in rows {
            let index = self.stock_for(good.prefab, graph, resources);
            if let Some(unlisted) = unlisted.get_mut(index) {
                *unlisted = false;
            }
            let stock = &mut self.stocks[index];
            if stock.retired || stock.row.size != good.row.size {
                stock.ledger.resize(good.row.size);
            }
            if stock.row.reset != good.row.reset {
                stock.trim(0, graph, &mut self.shared);
            }
            (stock.retired, stock.on_demand) = (false, false);
            stock.row = good.row.clone();
            good.group.clone_into(&mut stock.group);
        }
        for (stock, _) in self.stocks.iter_mut().zip(unlisted).filter(|(_, gone)| *gone) {
            stock.retired = true;
            stock.ledger.resize(0);
        }
    }

    fn report(&mut self, mistake: String) {
        if !self.reported.contains(&mistake) {
            Log::err(&mistake);
            self.reported.insert(mistake);
        }
    }

    fn stock_for(
        &mut self,
        prefab: &ModelResource,
        graph: &mut Graph,
        resources: &ResourceManager,
    ) -> usize {
        let index = *self.by_prefab.entry(prefab.key()).or_insert_with(|| {
            self.stocks.push(Stock::new(prefab, PrefabName::of(prefab, resources)));
            self.stocks.len() as u32 - 1
        }) as usize;
        let stock = &mut self.stocks[index];
        if stock.template.is_none() && prefab.is_ok() && !self.suspended {
            stock.template = Some(Rc::new(Template::new(prefab)));
        }
        stock.parent(graph, &self.shared);
        index
    }

    /// A pool whose row is gone is listed until its last instance has come back.
    pub fn stats(&self) -> impl Iterator<Item = PoolStats> + '_ {
        self.stocks
            .iter()
            .filter(|stock| !stock.retired || stock.ledger.counts.active > 0)
            .map(Stock::stats)
    }

    /// The working pool of `prefab`.
    pub fn index_of(&self, prefab: &ModelResource) -> Option<usize> {
        let index = *self.by_prefab.get(&prefab.key())? as usize;
        (!self.stocks[index].retired).then_some(index)
    }

    /// Makes idle instances from the edited prefab. Those in use are dropped when they come back.
    pub fn reload(
        &mut self,
        prefab: &ModelResource,
        graph: &mut Graph,
        resources: &ResourceManager,
    ) {
        if let Some(&index) = self.by_prefab.get(&prefab.key()) {
            self.stocks[index as usize].forget_prefab(graph, &mut self.shared);
        }
        self.apply_rows(graph, resources);
    }

    /// The work of a frame that comes before its scripts.
    pub fn begin_frame(&mut self, graph: &mut Graph, resources: &ResourceManager) {
        if self.suspended {
            return self
                .stocks
                .iter_mut()
                .for_each(|stock| stock.forget_prefab(graph, &mut self.shared));
        }
        let arrived = |s: &Stock| !s.retired && s.template.is_none() && !s.prefab.is_loading();
        if self.stocks.iter().any(arrived) {
            self.apply_rows(graph, resources);
        }
        self.shared.slots.next_frame();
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
        for stock in &mut self.stocks {
            stock.trim(stock.ledger.idle_wanted(), graph, &mut self.shared);
            stock.fill(&mut enough);
        }
    }

    /// Releases the instances whose delay or lifetime ends in this step, and notices removed ones.
    pub fn expire(&mut self, dt: f32, graph: &mut Graph) {
        self.now += f64::from(dt);
        for stock in &mut self.stocks {
            let mut next = stock.ledger.oldest();
            while let Some(slot) = next {
                next = stock.ledger.newer_than(slot);
                let over = stock.ledger.get(slot).is_some_and(|loan| {
                    let dying = |root: &Node| {
                        root.lifetime().is_some_and(|left| left - dt <= 0.0)
                            && root.is_globally_enabled()
                    };
                    crate::time::reached(self.now, loan.deadline)
                        || graph.try_get_node(loan.instance.root()).map_or(true, dying)
                });
                if over {
                    stock.release(slot, graph, &mut self.shared);
                }
            }
        }
    }

    pub fn spawn(
        &mut self,
        prefab: &ModelResource,
        placement: &Placement,
        graph: &mut Graph,
        resources: &ResourceManager,
    ) -> Result<Lease, SpawnError> {
        let pool = match self.index_of(prefab) {
            Some(pool) => pool,
            None => self.pool_on_demand(prefab, graph, resources)?,
        };
        let stock = &mut self.stocks[pool];
        let Some(template) = stock.template.clone() else {
            return Err(SpawnError::Loading(stock.name.file.clone()));
        };
        let orphan = |graph: &Graph| placement.parent.is_some_and(|p| !graph.is_valid_handle(p));
        if !orphan(graph) {
            match stock.ledger.claim(stock.row.when_empty, stock.maximum()) {
                Claim::Granted => (),
                Claim::Recycle(slot) => stock.release(slot, graph, &mut self.shared),
                Claim::Refused => return Err(SpawnError::Exhausted(stock.name.file.clone())),
            }
        }
        // Asked again, as the parent may have been part of the recycled instance.
        if orphan(graph) {
            return Err(SpawnError::NoParent(stock.name.file.clone()));
        }
        let parent = placement.parent.unwrap_or_else(|| stock.parent(graph, &self.shared));
        let mut instance = stock.take_idle(&template);
        instance.enter(graph, &mut self.shared.slots, parent, placement);
        if let Some(sender) = &self.shared.sender {
            (instance.listeners.iter()).for_each(|&node| sender.send_to_target(node, Spawned));
        }

        self.last_serial += 1;
        let (node, serial) = (instance.root(), self.last_serial);
        let deadline =
            placement.seconds.map_or(f64::INFINITY, |s| self.now + f64::from(s.max(0.0)));
        let slot = stock.ledger.lend(Loan { instance, serial, deadline });
        if self.fill_budget_ms <= 0.0 {
            stock.fill(&mut || false);
        }
        let lease = Lease { node, pool: pool as u32, slot, serial };
        let index = node.index() as usize;
        if self.by_root.len() <= index {
            self.by_root.resize(index + 1, None);
        }
        self.by_root[index] = Some(lease);
        Ok(lease)
    }

    fn pool_on_demand(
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
            self.report(format!("Pool on demand: {} {mistake}", name()));
            return Err(SpawnError::NoPool(name()));
        }
        let index = self.stock_for(prefab, graph, resources);
        let stock = &mut self.stocks[index];
        (stock.retired, stock.on_demand) = (false, true);
        stock.row = PoolRow::new(prefab, 0);
        "On demand".clone_into(&mut stock.group);
        Ok(index)
    }

    pub fn loan(&mut self, lease: Lease, graph: &Graph) -> Result<&mut Loan, StaleLease> {
        (self.stocks.get_mut(lease.pool as usize))
            .and_then(|stock| stock.ledger.get_mut(lease.slot))
            .filter(|loan| loan.serial == lease.serial && graph.is_valid_handle(lease.node))
            .ok_or(StaleLease)
    }

    pub fn release(&mut self, lease: Lease, graph: &mut Graph) -> Result<(), StaleLease> {
        self.loan(lease, graph)?;
        self.stocks[lease.pool as usize].release(lease.slot, graph, &mut self.shared);
        Ok(())
    }

    pub fn release_after(
        &mut self,
        lease: Lease,
        seconds: f32,
        graph: &Graph,
    ) -> Result<(), StaleLease> {
        let deadline = self.now + f64::from(seconds.max(0.0));
        self.loan(lease, graph).map(|loan| loan.deadline = deadline)
    }

    /// The lease of the nearest instance that `node` is part of.
    pub fn lease_of(&mut self, mut node: Handle<Node>, graph: &Graph) -> Option<Lease> {
        loop {
            let parent = graph.try_get_node(node).ok()?.parent();
            let lease = self.by_root.get(node.index() as usize).copied().flatten();
            if let Some(lease) = lease.filter(|lease| lease.node == node) {
                return self.loan(lease, graph).is_ok().then_some(lease);
            }
            node = parent;
        }
    }

    /// Removes everything that the pools put into a scene that goes on without them.
    pub fn clear(&mut self, graph: &mut Graph) {
        for stock in &self.stocks {
            graph.remove_nodes(&stock.roots().collect::<Vec<_>>());
        }
        self.shared.slots.give_back(graph);
    }
}

impl Drop for ScenePools {
    fn drop(&mut self) {
        self.stocks.iter().for_each(Stock::warn_if_outgrown);
    }
}
