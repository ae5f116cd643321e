//! One pool: the instances of one prefab, idle and in use.

use super::{
    anchor::Anchor, instance::Instance, lease::ActiveInstance, ledger::Ledger, notice::Released,
    slots::Slots, template::Template, PoolCounts, PoolRow, Reset, MAX_POOL_NODES, MAX_POOL_SIZE,
};
use crate::prefab::PrefabName;
use fyrox::{
    core::{log::Log, pool::Handle, uuid::Uuid},
    graph::SceneGraph,
    resource::model::ModelResource,
    scene::{graph::Graph, node::Node, pivot::Pivot},
    script::ScriptMessageSender,
};
use serde::{Deserialize, Serialize};
use std::{collections::VecDeque, rc::Rc};

/// The figures of one pool.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PoolStats {
    /// The name of its group.
    pub group: String,
    /// The path of its prefab.
    pub prefab: String,
    /// The UUID of its prefab, which stays the same when the file is moved.
    #[serde(default)]
    pub prefab_id: Uuid,
    /// What it has counted.
    #[serde(flatten)]
    pub counts: PoolCounts,
}

/// What all the pools of a scene share.
pub(super) struct Shared {
    pub slots: Slots,
    /// The node that anchors are made below.
    pub parent: Handle<Node>,
    pub sender: Option<ScriptMessageSender>,
    /// A node that stands in for another in the graph for a moment.
    spare: Node,
}

impl Default for Shared {
    fn default() -> Self {
        let spare = Node::new(Pivot::default());
        Self { slots: Slots::default(), parent: Handle::NONE, sender: None, spare }
    }
}

pub(super) struct Pool {
    pub prefab: ModelResource,
    pub name: PrefabName,
    pub group: String,
    pub row: PoolRow,
    /// Made on demand rather than from a row of the manager.
    pub on_demand: bool,
    /// Its row is gone. It spawns nothing, and empties as its instances come back.
    pub retired: bool,
    pub ledger: Ledger<ActiveInstance>,
    /// `None` until the prefab has loaded.
    pub template: Option<Rc<Template>>,
    /// In a saved level it has these in place of the shared ones.
    pub slots: Option<Slots>,
    anchor: Anchor,
    idle: Vec<Instance>,
    /// Released, but still in the graph until their scripts have been told.
    leaving: VecDeque<Instance>,
}

impl Pool {
    pub fn new(prefab: &ModelResource, name: PrefabName) -> Self {
        Self {
            prefab: prefab.clone(),
            name,
            group: String::new(),
            row: PoolRow::new(prefab, 0),
            on_demand: false,
            retired: false,
            ledger: Ledger::new(),
            template: None,
            slots: None,
            anchor: Anchor::default(),
            idle: Vec::new(),
            leaving: VecDeque::new(),
        }
    }

    /// The most instances that this pool could ever hold.
    pub fn limit(&self) -> u32 {
        size_limit(self.template.as_ref().map_or(1, |t| t.parts.len()))
    }

    pub fn maximum(&self) -> u32 {
        self.row.maximum.max(self.ledger.counts.size).min(self.limit())
    }

    pub fn stats(&self) -> PoolStats {
        let mut counts = self.ledger.counts;
        // A recycled instance is replaced at once, while its last user is still being told.
        let leaving =
            self.leaving.len().min(self.ledger.idle_wanted().saturating_sub(self.idle.len()));
        counts.instances = counts.active + (self.idle.len() + leaving) as u32;
        counts.recommended = counts.recommended_with(25).min(self.limit());
        PoolStats {
            group: self.group.clone(),
            prefab: self.name.path.clone(),
            prefab_id: self.prefab.resource_uuid(),
            counts,
        }
    }

    /// The parent for the next spawn that names none.
    pub fn parent(&mut self, graph: &mut Graph, shared: &Shared) -> Handle<Node> {
        if !graph.is_valid_handle(self.anchor.node) {
            self.anchor = Anchor::new(self.name.stem(), shared.parent, graph);
        }
        self.anchor.place_for(self.ledger.next_slot(), graph)
    }

    /// The anchor and the roots of all instances in the graph.
    pub fn roots(&self) -> impl Iterator<Item = Handle<Node>> + '_ {
        let in_use = self.ledger.iter().map(|active| &active.instance);
        let roots = in_use.chain(&self.leaving).map(Instance::root);
        std::iter::once(self.anchor.node).chain(roots)
    }

    pub fn take_idle(&mut self, template: &Rc<Template>) -> Instance {
        self.idle.pop().unwrap_or_else(|| Instance::new(template))
    }

    /// Takes back an instance whose lease has ended.
    pub fn take_back(&mut self, instance: Instance, graph: &mut Graph, shared: &mut Shared) {
        let root = graph.try_get_node_mut(instance.root()).ok();
        match (&shared.sender, root) {
            (Some(sender), Some(root)) if !instance.listeners.is_empty() => {
                root.set_visibility(false);
                for &listener in &instance.listeners {
                    sender.send_to_target(listener, Released);
                }
                self.leaving.push_back(instance);
            }
            _ => self.put_away(instance, graph, shared),
        }
    }

    pub fn leaving(&self) -> usize {
        self.leaving.len()
    }

    /// Puts away the first `count` instances whose scripts have been told.
    pub fn sweep(&mut self, count: usize, graph: &mut Graph, shared: &mut Shared) {
        for _ in 0..count {
            if let Some(instance) = self.leaving.pop_front() {
                self.put_away(instance, graph, shared);
            }
        }
    }

    fn put_away(&mut self, mut instance: Instance, graph: &mut Graph, shared: &mut Shared) {
        let current = (self.template.as_ref()).is_some_and(|t| Rc::ptr_eq(t, &instance.template));
        if current && self.row.reset == Reset::RootOnly && instance.is_whole(graph) {
            let parent = graph[instance.root()].parent();
            let parent = if self.anchor.is(parent) { parent } else { self.parent(graph, shared) };
            instance.sleep(graph, parent, &mut shared.spare);
        } else {
            instance.leave(graph, self.slots.as_mut().unwrap_or(&mut shared.slots));
        }
        if current {
            self.idle.push(instance);
        }
    }

    /// Drops the idle instances past the first `keep`.
    pub fn trim(&mut self, keep: usize, graph: &mut Graph, shared: &mut Shared) {
        for mut instance in self.idle.drain(keep.min(self.idle.len())..).rev() {
            instance.leave(graph, self.slots.as_mut().unwrap_or(&mut shared.slots));
        }
    }

    /// Drops every copy of the prefab but the nodes in use, which are not reused.
    pub fn forget_prefab(&mut self, graph: &mut Graph, shared: &mut Shared) {
        self.trim(0, graph, shared);
        let empty = Rc::default();
        for active in self.ledger.values_mut() {
            active.instance.disown(&empty);
        }
        for instance in &mut self.leaving {
            instance.disown(&empty);
        }
        self.template = None;
        self.retired |= self.on_demand;
    }

    /// Instances still to be made.
    pub fn missing(&self) -> usize {
        (self.ledger.idle_wanted()).saturating_sub(self.idle.len() + self.leaving.len())
    }

    /// Makes missing instances until none is missing or `enough` says so.
    pub fn fill(&mut self, enough: &mut dyn FnMut() -> bool) {
        let Some(template) = &self.template else {
            return;
        };
        for _ in 0..self.missing() {
            if enough() {
                return;
            }
            self.idle.push(Instance::new(template));
        }
    }

    pub fn warn_if_outgrown(&self) {
        let counts = self.stats().counts;
        if self.ledger.reached > counts.size {
            Log::warn(format!(
                "Pool \"{}\": {} outgrew its size of {} and reached {}. Set its size to {}.",
                self.group, self.name.file, counts.size, self.ledger.reached, counts.recommended
            ));
        }
    }
}

/// The most instances that a pool holds of a prefab with this many nodes.
pub(super) fn size_limit(nodes: usize) -> u32 {
    MAX_POOL_SIZE.min((MAX_POOL_NODES as usize / nodes.max(1)) as u32)
}
