//! Bringing a level that has been read to its saved state, a little in each frame.

use super::{
    cast::{Cast, Misfits, Role},
    census::{Census, Level},
    node_restore::NodeRestore,
    record::{FileName, InstanceRecord, LevelRecord},
    requests::{request_files, request_prefab},
    script_fields::{self, Tools},
    usher::Usher,
    Systems,
};
use crate::{
    engine::{globals, scaled_step::frame_size},
    owner::Owner,
    save::Later,
    swarm::{Swarm, SwarmSnapshot},
};
use fyrox::{
    asset::{manager::ResourceManager, untyped::UntypedResource},
    core::{instant::Instant, log::Log, pool::Handle},
    fxhash::{FxHashMap, FxHashSet},
    graph::SceneGraph,
    plugin::PluginContext,
    resource::model::ModelResource,
    scene::{
        graph::{Graph, GraphUpdateSwitches},
        node::Node,
        Scene,
    },
};
use serde_json::value::RawValue;
use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    sync::mpsc::{channel, Receiver, TryRecvError},
};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Phase {
    /// Another thread is parsing the save's text.
    Reading,
    /// Places in the graph are set aside for the instances.
    Reserving,
    /// The files that the save refers to are loading, and then its instances are made.
    Spawning,
    /// The roles from this one on have yet to be primed.
    Priming(usize),
    /// The scripts are starting, and those that are not saved may hold the level.
    Starting,
    /// The roles from this one on have yet to be settled.
    Settling(usize),
    /// Scripts cast rays in their first update, so the bodies must be there by then. The graph has this
    /// many updates of no time left, as a collider may be made an update after its body.
    Waking(u8),
    /// Even such an update applies animations, and impulses that the starts have queued. The roles from
    /// this one on have yet to be put right.
    Correcting {
        role: usize,
        updates_left: u8,
    },
    Done,
}

pub(super) struct Restore {
    pub phase: Phase,
    record: Receiver<LevelRecord>,
    cast: Cast,
    /// As the save numbers them.
    places: BTreeSet<u32>,
    to_spawn: VecDeque<InstanceRecord>,
    free_places: Vec<(FileName, Vec<u32>)>,
    prefabs: BTreeMap<FileName, Option<ModelResource>>,
    files: Vec<UntypedResource>,
    usher: Handle<Node>,
    /// The size of the graph before the scripts started.
    places_before_start: u32,
}

impl Restore {
    pub fn new(text: Later<Box<RawValue>>, level: &Level, ctx: &mut PluginContext) -> Self {
        let (scene, resources) = (&mut ctx.scenes[level.scene], ctx.resource_manager);
        let usher = Usher::add(&mut scene.graph);
        level.pools.in_scene(level.scene, scene, resources).set_restoring(true);
        let ((sender, record), file) = (channel(), level.original.file.path.clone());
        resources.task_pool().spawn_task(async move {
            match serde_json::from_str(text.get().get()) {
                Ok(record) => _ = sender.send(record),
                Err(cause) => Log::err(format!(
                    "{file} starts afresh, as its saved state is damaged: {cause}."
                )),
            }
        });
        let (cast, places, to_spawn, free_places, prefabs, files) = Default::default();
        Self {
            phase: Phase::Reading,
            record,
            cast,
            places,
            to_spawn,
            free_places,
            prefabs,
            files,
            usher,
            places_before_start: 0,
        }
    }

    fn take_up_record(&mut self, level: &Level, resources: &ResourceManager) -> Option<Phase> {
        let record = match self.record.try_recv() {
            Ok(record) => record,
            Err(TryRecvError::Empty) => return None,
            Err(TryRecvError::Disconnected) => LevelRecord::default(),
        };
        let used = record.instances.iter().flat_map(|instance| &instance.places);
        let free = record.free_places.iter().flat_map(|(_, places)| places);
        self.places = used.chain(free).copied().collect();
        let names = record.instances.iter().map(|instance| &instance.prefab);
        for name in names.chain(record.free_places.iter().map(|(name, _)| name)) {
            if !self.prefabs.contains_key(name) {
                self.prefabs.insert(name.clone(), request_prefab(name, resources));
            }
        }
        self.files = request_files(&record, resources);
        self.files.extend(self.prefabs.values().flatten().map(|it| it.clone().into_untyped()));

        self.cast = Cast::new(level, record.changes);
        let numbers = record.instances.iter().map(|instance| instance.number.saturating_add(1));
        self.cast.misfits.first_free_number = numbers.max().unwrap_or(0).min(u64::MAX / 2);
        self.to_spawn = record.instances.into();
        self.free_places = record.free_places;
        Some(Phase::Reserving)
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
                Phase::Reading => self.take_up_record(level, tools.resources),
                Phase::Reserving => match self.places.pop_first() {
                    Some(place) => {
                        level.pools.in_scene(level.scene, scene, tools.resources).set_aside(place);
                        Some(Phase::Reserving)
                    }
                    None => Some(Phase::Spawning),
                },
                Phase::Spawning => self.spawn_next(level, scene, tools.resources),
                Phase::Priming(at) => Some(self.prime(at, level, scene, tools)),
                Phase::Starting => self.watch_start(level, systems, scene, tools.resources),
                Phase::Settling(at) if at < self.cast.roles.len() => {
                    self.settle(at, level, systems, scene, tools);
                    Some(Phase::Settling(at + 1))
                }
                Phase::Settling(_) => {
                    scene.graph.update_hierarchical_data();
                    Some(Phase::Waking(2))
                }
                Phase::Waking(0) => {
                    self.finish(level, systems, scene, tools);
                    Some(Phase::Done)
                }
                Phase::Waking(updates) => {
                    scene.graph.update(size, 0.0, no_time());
                    Some(Phase::Correcting { role: 0, updates_left: updates - 1 })
                }
                Phase::Correcting { role, updates_left } => {
                    Some(self.correct(role, updates_left, &mut scene.graph, tools))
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
        level.pools.in_scene(level.scene, scene, resources).set_restoring(false);
    }

    pub fn into_misfits(mut self, resources: &ResourceManager) -> Misfits {
        // Freeing them would take longer than a frame's budget.
        let roles = std::mem::take(&mut self.cast.roles);
        resources.task_pool().spawn_task(async move { drop(roles) });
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
        self.places_before_start = graph.capacity();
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
        level
            .pools
            .in_scene(level.scene, scene, resources)
            .disown_places_from(self.places_before_start);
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

    fn correct(&self, at: usize, updates_left: u8, graph: &mut Graph, tools: Tools) -> Phase {
        let Some(role) = self.cast.roles.get(at) else { return Phase::Waking(updates_left) };
        if let Ok(node) = graph.try_get_node_mut(role.node) {
            self.with_role(role, tools, |it| _ = it.restore_properties(node));
        }
        Phase::Correcting { role: at + 1, updates_left }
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
        let mut pools = level.pools.in_scene(level.scene, scene, tools.resources);
        let tweens = self.cast.roles.iter().map(|role| {
            let term = if role.record.tweens.is_empty() { None } else { pools.term_of(role.node) };
            (Owner::with_term(level.scene, role.node, term), role.record.tweens.as_slice())
        });
        systems.tweens.restore(level.scene, tweens);
        globals::set_lagging_transforms(&drawn_at, &mut scene.graph);
        self.cast.report();
    }
}

fn no_time() -> GraphUpdateSwitches {
    GraphUpdateSwitches { physics_dt: false, delete_dead_nodes: false, ..Default::default() }
}

fn find_leases(role: &Role, level: &Level, graph: &mut Graph) {
    let find = |root| level.pools.last_lease_at(level.scene, root);
    graph[role.node].scripts_mut().for_each(|script| script_fields::find_leases(script, &find));
}
