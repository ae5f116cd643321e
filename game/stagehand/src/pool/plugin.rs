//! The plugin that owns the pools of every scene.

use super::{
    scene_pools::ScenePools, Lease, PoolGroup, PoolManager, PoolRow, PoolStats, Pools, Reset,
    WhenEmpty,
};
use crate::{log_once::LogOnce, manager::ScriptId, shared::shared_plugin};
use fyrox::{
    asset::{event::ResourceEvent, manager::ResourceManager},
    core::{pool::Handle, reflect::prelude::*, visitor::prelude::*},
    graph::SceneGraph,
    gui::inspector::editors::PropertyEditorDefinitionContainer,
    plugin::{error::GameResult, Plugin, PluginContext, PluginRegistrationContext},
    resource::model::{Model, ModelResource},
    scene::{graph::Graph, node::Node, Scene},
};
use std::{
    rc::Rc,
    sync::{mpsc, Arc},
};

shared_plugin! {
    /// Pools. A clone shares the same pools, which lets another plugin reach them.
    PoolPlugin(State)
}

/// Takes out of a scene what must not be saved with it.
type BeforeSave = Rc<dyn Fn(Handle<Scene>, &mut Graph)>;

#[derive(Default)]
struct State {
    scenes: Vec<(Handle<Scene>, ScenePools)>,
    opened: u32,
    /// Whether a reload is waiting, and if so whether the pools are ready for it.
    reload: Option<bool>,
    log: LogOnce,
    before_save: Vec<BeforeSave>,
    resource_events: Option<mpsc::Receiver<ResourceEvent>>,
}

impl State {
    fn open(
        &mut self,
        scene: Handle<Scene>,
        script_id: ScriptId,
        graph: &mut Graph,
    ) -> &mut ScenePools {
        let at = self.position(scene).unwrap_or_else(|| {
            self.opened += 1;
            self.scenes.push((scene, ScenePools::new(script_id, self.opened, graph)));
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
        Pools {
            plugin: Some(self),
            scene,
            scene_handle,
            resources,
            caller: Handle::NONE,
            is_in_script: false,
        }
    }

    /// Asks the pools to let go of the game's code. True once a frame has passed in which they did.
    pub(crate) fn suspend(&self) -> bool {
        *self.state.borrow_mut().reload.get_or_insert(false)
    }

    pub(crate) fn is_suspending(&self) -> bool {
        self.state.borrow().reload.is_some()
    }

    pub(crate) fn resume(&self) {
        self.state.borrow_mut().reload = None;
    }

    /// The node of the manager of the pools of `scene`, and their counts.
    pub(crate) fn manager_and_stats(
        &self,
        scene: Handle<Scene>,
    ) -> Option<(Handle<Node>, Vec<PoolStats>)> {
        let state = self.state.borrow();
        let (_, pools) = state.scenes.iter().find(|(own, _)| *own == scene)?;
        Some((pools.script_id.node, pools.stats().collect()))
    }

    /// Takes up the managers' fields now. A manager's own update does not run while the game is paused.
    pub(crate) fn reconfigure(&self, ctx: &mut PluginContext) {
        for (scene, pools) in &mut self.state.borrow_mut().scenes {
            let Ok(scene) = ctx.scenes.try_get_mut(*scene) else { continue };
            if let Ok(manager) =
                scene.graph.try_get_script_of::<PoolManager>(pools.script_id.node).cloned()
            {
                pools.configure(&manager, &mut scene.graph, ctx.resource_manager);
            }
        }
    }

    /// Makes the idle instances of a prefab again, because it has been changed in memory.
    pub(crate) fn remake_idle(&self, prefab: &ModelResource, ctx: &mut PluginContext) {
        for (scene, pools) in &mut self.state.borrow_mut().scenes {
            if let Ok(scene) = ctx.scenes.try_get_mut(*scene) {
                pools.reload(prefab, &mut scene.graph, ctx.resource_manager);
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
                let (script_id, manager) = first_manager(graph)?;
                let pools = state.open(scene, script_id, graph);
                pools.configure(&manager, graph, resources);
                pools
            }
        };
        Some(act(pools, graph))
    }

    /// Puts the manager at `script_id` in charge unless another is, and returns the one that is.
    pub(super) fn claim(
        &self,
        scene: Handle<Scene>,
        script_id: ScriptId,
        graph: &mut Graph,
    ) -> ScriptId {
        self.state.borrow_mut().open(scene, script_id, graph).script_id
    }

    pub(super) fn close(&self, scene: Handle<Scene>, graph: &mut Graph) {
        let mut state = self.state.borrow_mut();
        if let Some(at) = state.position(scene) {
            state.scenes.remove(at).1.clear(graph);
        }
    }

    pub(super) fn log_once(&self, error: String) {
        self.state.borrow_mut().log.error(error);
    }

    /// Has `hook` called before each [`Pools::save_scene`].
    pub(crate) fn before_save(&self, hook: impl Fn(Handle<Scene>, &mut Graph) + 'static) {
        self.state.borrow_mut().before_save.push(Rc::new(hook));
    }

    pub(super) fn prepare_to_save(&self, scene: Handle<Scene>, graph: &mut Graph) {
        let hooks = self.state.borrow().before_save.clone();
        for hook in hooks {
            hook(scene, graph);
        }
    }

    /// Looks at the pools of a scene, if anything has set them up. It never searches for a manager.
    pub(super) fn if_open<R>(
        &self,
        scene: Handle<Scene>,
        look: impl FnOnce(&mut ScenePools) -> R,
    ) -> Option<R> {
        let mut state = self.state.borrow_mut();
        let at = state.position(scene)?;
        Some(look(&mut state.scenes[at].1))
    }

    /// Whether a lease of `scene` still holds its instance.
    pub(crate) fn is_live(&self, scene: Handle<Scene>, lease: Lease, graph: &Graph) -> bool {
        self.if_open(scene, |pools| pools.active(lease, graph).is_ok()) == Some(true)
    }
}

fn first_manager(graph: &Graph) -> Option<(ScriptId, PoolManager)> {
    let enabled = graph.pair_iter().filter(|(_, node)| node.is_globally_enabled());
    enabled.into_iter().find_map(|(handle, node)| {
        (0..node.script_count()).find_map(|script| {
            let manager = node.script(script)?.cast::<PoolManager>().filter(|m| !m.switched_off)?;
            Some((ScriptId { node: handle, script }, manager.clone()))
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
        crate::register_rows!(editors: PoolGroup, PoolRow);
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
        let state = &mut *self.state.borrow_mut();
        state.scenes.clear();
        // The hooks may hold this plugin.
        state.before_save.clear();
        Ok(())
    }
}
