//! The plugin that owns the pools of every scene.

use super::{
    scene_pools::ScenePools, PoolGroup, PoolManager, PoolRow, PoolStats, Pools, Reset, WhenEmpty,
};
use crate::{once::Seat, shared::shared_plugin};
use fyrox::{
    asset::{event::ResourceEvent, manager::ResourceManager},
    core::{log::Log, pool::Handle, reflect::prelude::*, visitor::prelude::*},
    fxhash::FxHashSet,
    graph::SceneGraph,
    gui::inspector::editors::PropertyEditorDefinitionContainer,
    plugin::{error::GameResult, Plugin, PluginContext, PluginRegistrationContext},
    resource::model::Model,
    scene::{graph::Graph, Scene},
};
use std::sync::{mpsc, Arc};

shared_plugin! {
    /// Pools. A clone shares the same pools, which lets another plugin reach them.
    PoolPlugin(State)
}

#[derive(Default)]
struct State {
    scenes: Vec<(Handle<Scene>, ScenePools)>,
    opened: u32,
    /// Whether a reload is waiting, and if so whether the pools are ready for it.
    reload: Option<bool>,
    logged: FxHashSet<String>,
    resource_events: Option<mpsc::Receiver<ResourceEvent>>,
}

impl State {
    fn open(&mut self, scene: Handle<Scene>, seat: Seat, graph: &mut Graph) -> &mut ScenePools {
        let at = self.position(scene).unwrap_or_else(|| {
            self.opened += 1;
            self.scenes.push((scene, ScenePools::new(seat, self.opened, graph)));
            self.scenes.len() - 1
        });
        &mut self.scenes[at].1
    }

    fn position(&self, scene: Handle<Scene>) -> Option<usize> {
        self.scenes.iter().position(|(handle, _)| *handle == scene)
    }
}

impl PoolPlugin {
    /// The pools of a scene, for code that is not a script.
    pub fn in_scene<'a>(
        &'a self,
        scene_handle: Handle<Scene>,
        scene: &'a mut Scene,
        resources: &'a ResourceManager,
    ) -> Pools<'a> {
        Pools { plugin: Some(self), scene, scene_handle, resources, caller: Handle::NONE }
    }

    /// Asks the pools to let go of the game's code. True once a frame has passed in which they did.
    pub(crate) fn suspend(&self) -> bool {
        *self.state.borrow_mut().reload.get_or_insert(false)
    }

    pub(crate) fn resume(&self) {
        self.state.borrow_mut().reload = None;
    }

    pub(crate) fn all_stats(&self) -> Vec<PoolStats> {
        self.state.borrow().scenes.iter().flat_map(|(_, pools)| pools.stats()).collect()
    }

    /// Takes up the managers' fields now. A manager's own update does not run while the game is paused.
    pub(crate) fn reconfigure(&self, ctx: &mut PluginContext) {
        for (scene, pools) in &mut self.state.borrow_mut().scenes {
            let Ok(scene) = ctx.scenes.try_get_mut(*scene) else { continue };
            if let Ok(manager) =
                scene.graph.try_get_script_of::<PoolManager>(pools.seat.node).cloned()
            {
                pools.configure(&manager, &mut scene.graph, ctx.resource_manager);
            }
        }
    }

    /// Runs `act` on the pools of a scene. They are set up now if a script got here before the
    /// manager started.
    pub(super) fn with<R>(
        &self,
        scene: Handle<Scene>,
        graph: &mut Graph,
        resources: &ResourceManager,
        act: impl FnOnce(&mut ScenePools, &mut Graph) -> R,
    ) -> Option<R> {
        let mut state = self.state.borrow_mut();
        let pools = match state.position(scene) {
            Some(at) => &mut state.scenes[at].1,
            None => {
                let (seat, manager) = first_manager(graph)?;
                let pools = state.open(scene, seat, graph);
                pools.configure(&manager, graph, resources);
                pools
            }
        };
        Some(act(pools, graph))
    }

    /// Puts the manager at `seat` in charge unless another is, and returns the one that is.
    pub(super) fn claim(&self, scene: Handle<Scene>, seat: Seat, graph: &mut Graph) -> Seat {
        self.state.borrow_mut().open(scene, seat, graph).seat
    }

    pub(super) fn close(&self, scene: Handle<Scene>, graph: &mut Graph) {
        let mut state = self.state.borrow_mut();
        if let Some(at) = state.position(scene) {
            state.scenes.remove(at).1.clear(graph);
        }
    }

    pub(super) fn log_once(&self, error: String) {
        let logged = &mut self.state.borrow_mut().logged;
        if !logged.contains(&error) {
            Log::err(&error);
            logged.insert(error);
        }
    }
}

fn first_manager(graph: &Graph) -> Option<(Seat, PoolManager)> {
    let enabled = graph.pair_iter().filter(|(_, node)| node.is_globally_enabled());
    enabled.into_iter().find_map(|(handle, node)| {
        (0..node.script_count()).find_map(|script| {
            let manager = node.script(script)?.cast::<PoolManager>().filter(|m| !m.switched_off)?;
            Some((Seat { node: handle, script }, manager.clone()))
        })
    })
}

impl Plugin for PoolPlugin {
    fn register(&self, ctx: PluginRegistrationContext) -> GameResult {
        let scripts = &ctx.serialization_context.script_constructors;
        scripts.add::<PoolManager>("Pool Manager");
        Ok(())
    }

    fn register_property_editors(&self, editors: Arc<PropertyEditorDefinitionContainer>) {
        editors.register_inheritable_inspectable::<PoolGroup>();
        editors.register_inheritable_vec_collection::<PoolGroup>();
        editors.register_inheritable_inspectable::<PoolRow>();
        editors.register_inheritable_vec_collection::<PoolRow>();
        editors.register_inheritable_enum::<WhenEmpty, _>();
        editors.register_inheritable_enum::<Reset, _>();
    }

    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        let state = &mut *self.state.borrow_mut();
        state.scenes.retain(|(scene, _)| ctx.scenes.is_valid_handle(*scene));
        let events = state.resource_events.get_or_insert_with(|| {
            let (sender, receiver) = mpsc::channel();
            ctx.resource_manager.state().event_broadcaster.add(sender);
            receiver
        });
        let edited: Vec<_> = (events.try_iter())
            .filter_map(|event| match event {
                ResourceEvent::Reloaded(resource) => resource.try_cast::<Model>(),
                _ => None,
            })
            .collect();
        state.reload = state.reload.and(Some(true));
        for (scene, pools) in &mut state.scenes {
            let graph = &mut ctx.scenes[*scene].graph;
            pools.suspended = state.reload.is_some();
            for prefab in &edited {
                pools.reload(prefab, graph, ctx.resource_manager);
            }
            pools.begin_frame(graph, ctx.resource_manager);
        }
        Ok(())
    }

    fn on_deinit(&mut self, _: PluginContext) -> GameResult {
        self.state.borrow_mut().scenes.clear();
        Ok(())
    }
}
