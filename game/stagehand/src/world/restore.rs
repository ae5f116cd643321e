//! Bringing a level that has been read to its saved state, a little in each frame.

use super::{
    cast::{Cast, Misfits, Role},
    census::{Census, Level},
    node_restore::NodeRestore,
    record::{FileName, InstanceRecord, LevelRecord},
    script_fields::{self, Tools},
    script_restore::list_files,
    usher::Usher,
    Systems,
};
use crate::{
    engine::{globals, scaled_step::frame_size},
    swarm::{Swarm, SwarmSnapshot},
};
use fyrox::{
    asset::{manager::ResourceManager, untyped::UntypedResource},
    core::{algebra::Matrix4, instant::Instant, pool::Handle},
    fxhash::{FxHashMap, FxHashSet},
    graph::SceneGraph,
    plugin::PluginContext,
    resource::model::{Model, ModelResource},
    scene::{
        graph::{Graph, GraphUpdateSwitches},
        node::Node,
        Scene,
    },
};
use std::collections::{BTreeMap, VecDeque};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Phase {
    /// The files that the save refers to are loading, and then its instances are made.
    Spawning,
    /// The roles from this one on have yet to be primed.
    Priming(usize),
    /// The scripts are starting, and those that are not saved may hold the level.
    Starting,
    /// The roles from this one on have yet to be settled.
    Settling(usize),
    Done,
}

pub(super) struct Restore {
    pub phase: Phase,
    cast: Cast,
    to_spawn: VecDeque<InstanceRecord>,
    free_places: Vec<(FileName, Vec<u32>)>,
    prefabs: BTreeMap<FileName, Option<ModelResource>>,
    files: Vec<UntypedResource>,
    usher: Handle<Node>,
}

impl Restore {
    pub fn new(record: LevelRecord, level: &Level, ctx: &mut PluginContext) -> Self {
        let (scene, resources) = (&mut ctx.scenes[level.scene], ctx.resource_manager);
        let usher = Usher::add(&mut scene.graph);
        let used = record.instances.iter().flat_map(|instance| &instance.places);
        let places = used.chain(record.free_places.iter().flat_map(|(_, places)| places));
        level.pools.in_scene(level.scene, scene, resources).begin_restoring(places.copied());

        let mut prefabs = BTreeMap::new();
        let names = record.instances.iter().map(|instance| &instance.prefab);
        for name in names.chain(record.free_places.iter().map(|(name, _)| name)) {
            if !prefabs.contains_key(name) {
                prefabs.insert(name.clone(), request_prefab(name, resources));
            }
        }
        let mut files = request_files(&record, resources);
        files.extend(prefabs.values().flatten().map(|prefab| prefab.clone().into_untyped()));

        let mut cast = Cast::new(level, record.changes);
        let numbers = record.instances.iter().map(|instance| instance.number.saturating_add(1));
        cast.misfits.first_free_number = numbers.max().unwrap_or(0).min(u64::MAX / 2);
        Self {
            phase: Phase::Spawning,
            cast,
            to_spawn: record.instances.into(),
            free_places: record.free_places,
            prefabs,
            files,
            usher,
        }
    }

    /// Does the work of one frame, under the pools' budget.
    pub fn advance(&mut self, level: &mut Level, systems: &Systems, ctx: &mut PluginContext) {
        let tools = Tools::of(ctx);
        let size = frame_size(None, ctx.graphics_context);
        let scene = &mut ctx.scenes[level.scene];
        let budget = level.pools.in_scene(level.scene, scene, tools.resources).fill_budget_ms();
        let began = Instant::now();
        // The first piece of work is always done, so that any budget makes progress.
        loop {
            let next = match self.phase {
                Phase::Spawning => self.spawn_next(level, scene, tools.resources),
                Phase::Priming(at) => Some(self.prime(at, level, scene, tools)),
                Phase::Starting => self.watch_start(level, systems, scene, tools.resources),
                Phase::Settling(at) if at < self.cast.roles.len() => {
                    self.settle(at, level, systems, scene, tools);
                    Some(Phase::Settling(at + 1))
                }
                Phase::Settling(_) => {
                    self.wake_physics(&mut scene.graph, size, tools);
                    self.finish(level, systems, scene, tools);
                    Some(Phase::Done)
                }
                Phase::Done => None,
            };
            let Some(next) = next else { return };
            self.phase = next;
            if budget > 0.0 && began.elapsed().as_secs_f32() * 1000.0 >= budget {
                return;
            }
        }
    }

    /// Takes out of the level what was only there for this.
    pub fn leave(&self, level: &Level, scene: &mut Scene, resources: &ResourceManager) {
        if let Ok(usher) = scene.graph.try_get_node_mut(self.usher) {
            crate::engine::script_list::drop_silently(usher, |_| true);
            scene.graph.remove_node(self.usher);
        }
        scene.graph.update_hierarchical_data();
        level.pools.in_scene(level.scene, scene, resources).end_restoring();
    }

    pub fn into_misfits(mut self) -> Misfits {
        if self.cast.misfits.instances.is_empty() && self.cast.misfits.by_root.is_empty() {
            self.cast.misfits.first_free_number = 0;
        }
        self.cast.misfits
    }

    fn spawn_next(
        &mut self,
        level: &mut Level,
        scene: &mut Scene,
        resources: &ResourceManager,
    ) -> Option<Phase> {
        self.files.retain(|file| file.is_loading());
        if !self.files.is_empty() {
            return None;
        }
        let Some(record) = self.to_spawn.pop_front() else {
            self.cast.arrange(&mut scene.graph);
            return Some(Phase::Priming(0));
        };
        let prefab = self.prefabs[&record.prefab].as_ref();
        self.cast.spawn(record, prefab, level, scene, resources);
        Some(Phase::Spawning)
    }

    fn with_role<R>(&self, role: &Role, tools: Tools, act: impl FnOnce(NodeRestore) -> R) -> R {
        let part = &self.cast.groups[role.group].original.parts[role.part];
        let find = |name: &str| self.cast.find(name, role.group);
        act(NodeRestore { part, record: &role.record, find: &find, tools })
    }

    fn prime(&mut self, at: usize, level: &Level, scene: &mut Scene, tools: Tools) -> Phase {
        let graph = &mut scene.graph;
        if let Some(role) = self.cast.roles.get(at) {
            self.with_role(role, tools, |it| it.prime(&mut graph[role.node]));
            find_leases(role, level, graph);
            return Phase::Priming(at + 1);
        }
        graph.update_hierarchical_data();
        let mut guests = Vec::new();
        for Role { node, record, .. } in &self.cast.roles {
            let has_started = record.has_started.unwrap_or(graph[*node].is_globally_enabled());
            globals::set_enabled(&graph[*node], has_started);
            guests.extend(has_started.then_some(*node));
        }
        if let Ok(usher) = graph.try_get_script_of_mut::<Usher>(self.usher) {
            usher.guests = guests;
        }
        Phase::Starting
    }

    fn watch_start(
        &mut self,
        level: &mut Level,
        systems: &Systems,
        scene: &mut Scene,
        resources: &ResourceManager,
    ) -> Option<Phase> {
        if let Ok(usher) = scene.graph.try_get_script_of::<Usher>(self.usher) {
            if !usher.has_run {
                return None;
            }
            if systems.levels.is_held() {
                usher.let_guests_run(false, &scene.graph);
                return None;
            }
        }
        // What the starts have spawned was spawned in the saved game too, and is in the save if it lasted.
        let own: FxHashSet<_> = self.cast.groups.iter().map(|group| group.root).collect();
        for instance in Census::take(level, &scene.graph, resources).instances {
            if !instance.original.mark.is_saved() || own.contains(&instance.root) {
                continue;
            }
            if let Some(lease) = instance.lease {
                let _ = level.pools.in_scene(level.scene, scene, resources).release(lease);
            } else if scene.graph.is_valid_handle(instance.root) {
                scene.graph.remove_node(instance.root);
            }
        }
        self.cast.arrange(&mut scene.graph);
        Some(Phase::Settling(0))
    }

    fn settle(
        &mut self,
        at: usize,
        level: &Level,
        systems: &Systems,
        scene: &mut Scene,
        tools: Tools,
    ) {
        let role = &self.cast.roles[at];
        let Ok(node) = scene.graph.try_get_node_mut(role.node) else { return };
        let mut misfit = self.with_role(role, tools, |it| it.settle(node));
        if node.cast::<Swarm>().is_some() || role.record.swarm.is_some() {
            let (mut snapshot, names) = role.record.swarm.clone().unwrap_or_default();
            let nodes: Vec<Handle<Node>> = (names.iter())
                .map(|name| name.as_ref().map_or(Handle::NONE, |name| self.cast.find(name, 0)))
                .collect();
            SwarmSnapshot::change_nodes(&mut snapshot, |stand_in| {
                nodes.get(stand_in.index() as usize).copied().unwrap_or_default()
            });
            if systems.swarms.in_scene(level.scene, scene, role.node).restore(&snapshot).is_err() {
                misfit.swarm.clone_from(&role.record.swarm);
            }
        }
        find_leases(role, level, &mut scene.graph);
        if misfit != Default::default() {
            self.cast.keep(at, misfit);
        }
    }

    /// Scripts cast rays in their first update, so the bodies must be there by then.
    fn wake_physics(
        &self,
        graph: &mut Graph,
        size: fyrox::core::algebra::Vector2<f32>,
        tools: Tools,
    ) {
        if let Ok(usher) = graph.try_get_node_mut(self.usher) {
            usher.set_enabled(false);
        }
        graph.update_hierarchical_data();
        // A collider may be made an update after its body.
        for _ in 0..2 {
            let switches = GraphUpdateSwitches {
                physics_dt: false,
                delete_dead_nodes: false,
                ..Default::default()
            };
            graph.update(size, 0.0, switches);
            // Even an update of no time applies animations, and impulses that the starts have queued.
            for role in &self.cast.roles {
                if let Ok(node) = graph.try_get_node_mut(role.node) {
                    self.with_role(role, tools, |it| _ = it.restore_properties(node));
                }
            }
        }
    }

    fn finish(&mut self, level: &Level, systems: &Systems, scene: &mut Scene, tools: Tools) {
        let mut pools = level.pools.in_scene(level.scene, scene, tools.resources);
        for (name, places) in &self.free_places {
            if let Some(prefab) = &self.prefabs[name] {
                pools.give_places(prefab, places);
            }
        }
        for group in &self.cast.groups {
            match (group.lease, pools.scene.graph.try_get_node_mut(group.root), group.seconds_left)
            {
                (Some(lease), _, seconds) => pools.set_seconds_left(lease, seconds),
                (None, Ok(root), Some(seconds)) => _ = root.set_lifetime(Some(seconds as f32)),
                _ => (),
            }
        }
        self.leave(level, scene, tools.resources);

        let mut drawn_at = FxHashMap::default();
        for role in &self.cast.roles {
            drawn_at
                .extend(self.with_role(role, tools, |it| it.drawn_at()).map(|it| (role.node, it)));
            for (animation, behind) in &role.record.catch_ups {
                systems.feel.add_catch_up(level.scene, &scene.graph, role.node, animation, *behind);
            }
        }
        set_lagging_transforms(&drawn_at, &mut scene.graph);
        self.cast.report();
    }
}

fn find_leases(role: &Role, level: &Level, graph: &mut Graph) {
    if role.record.scripts.is_empty() && graph[role.node].script_count() == 0 {
        return;
    }
    let find = |root| level.pools.last_lease_at(level.scene, root);
    graph[role.node].scripts_mut().for_each(|script| script_fields::find_leases(script, &find));
}

/// Scripts read global transforms that are a step old, and must find the same after a load.
fn set_lagging_transforms(drawn_at: &FxHashMap<Handle<Node>, Matrix4<f32>>, graph: &mut Graph) {
    let mut stack = vec![(graph.get_root(), None::<Matrix4<f32>>)];
    while let Some((handle, above)) = stack.pop() {
        let node = &mut graph[handle];
        let own = drawn_at.get(&handle).copied();
        if own.is_some() {
            // This tells the engine to work it out again in its next update.
            node.local_transform_mut();
        }
        let global = own.or(above.map(|above| above * node.local_transform().matrix()));
        if let Some(global) = global {
            globals::set_transform(node, global);
        }
        stack.extend(node.children().iter().map(|&child| (child, global)));
    }
}

fn request_prefab(name: &FileName, resources: &ResourceManager) -> Option<ModelResource> {
    let id = name.present_id(resources)?;
    let path = resources.uuid_to_resource_path(id)?;
    let mut state = resources.state();
    let is_prefab = state.loaders.lock().is_extension_matches_type::<Model>(&path);
    is_prefab.then(|| state.request_uuid(id).into())
}

fn request_files(record: &LevelRecord, resources: &ResourceManager) -> Vec<UntypedResource> {
    let changes = record.instances.iter().map(|instance| &instance.changes);
    let nodes = changes.chain([&record.changes]).flat_map(|changes| changes.nodes.values());
    let mut ids = Vec::new();
    for field in nodes.flat_map(|node| node.scripts.values()).flat_map(|fields| fields.values()) {
        list_files(field, &mut ids);
    }
    ids.sort_unstable();
    ids.dedup();
    ids.retain(|&id| resources.uuid_to_resource_path(id).is_some());
    ids.into_iter().map(|id| resources.state().request_uuid(id)).collect()
}
