//! The real engine, stepped by hand.

use crate::{
    engine::{file_guard, load_failures::LoadFailures, script_errors::ScriptErrors},
    scene_file::SceneRead,
    Stagehand,
};
use fyrox::{
    asset::{io::FsResourceIo, manager::ResourceManager},
    core::{log::Log, pool::Handle, reflect::prelude::*, task::TaskPool, visitor::prelude::*},
    engine::{
        input::InputState, ApplicationLoopController, Engine, EngineInitParams,
        SerializationContext,
    },
    event::Event,
    graph::NodeMapping,
    gui::constructor::new_widget_constructor_container,
    plugin::{error::GameResult, Plugin, PluginContainer, PluginContext},
    resource::model::{Model, ModelResource},
    scene::Scene,
};
use std::{cell::Cell, path::Path, sync::Arc};

/// The length of a fixed step, in seconds.
pub const STEP: f32 = 1.0 / 60.0;

/// An engine with no window and no sound, which takes one fixed step a call.
///
/// The engine keeps its plugin loop private, so this one calls the plugins, in the same order. The
/// callbacks of the engine's task pool never fire.
///
/// An error that a script returns is logged once, with its node. That leaves out a script that code
/// builds in the middle of a frame, rather than copying it from a prefab.
///
/// ```
/// use fyrox::scene::Scene;
/// use fyrox_stagehand::{testing::Headless, Stagehand};
///
/// let kit = Stagehand::default();
/// let mut run = Headless::default().with_plugin(kit.clone());
/// run.engine.scenes.add(Scene::new());
/// run.steps(60);
/// assert!(kit.clock.game_time() > 0.99);
/// ```
pub struct Headless {
    /// The engine.
    pub engine: Engine,
    running: Cell<bool>,
    started: bool,
    lag: f32,
    script_errors: Option<ScriptErrors>,
    /// For an engine with no [`Stagehand`], which has its own.
    load_failures: LoadFailures,
    /// What plugins are told of the keys.
    pub(crate) input_state: InputState,
}

/// Holds a plugin's place in the engine while the plugin is called.
#[derive(Visit, Reflect, Debug, Clone)]
struct StandIn;

impl Plugin for StandIn {}

impl Default for Headless {
    fn default() -> Self {
        let task_pool = Arc::new(TaskPool::new());
        let engine = Engine::new(EngineInitParams {
            graphics_context_params: Default::default(),
            resource_manager: ResourceManager::new(Arc::new(FsResourceIo), task_pool.clone()),
            serialization_context: Arc::new(SerializationContext::new()),
            widget_constructors: Arc::new(new_widget_constructor_container()),
            dyn_type_constructors: Default::default(),
            task_pool,
        });
        Self {
            engine: engine.expect("an engine with no graphics has nothing that can fail"),
            running: Cell::new(true),
            started: false,
            lag: 0.0,
            script_errors: Some(ScriptErrors::default()),
            load_failures: LoadFailures::default(),
            input_state: InputState::default(),
        }
    }
}

impl Headless {
    /// Adds a plugin. The kit goes before the game's own.
    #[must_use]
    pub fn with_plugin(mut self, plugin: impl Plugin + 'static) -> Self {
        self.engine.add_plugin(plugin);
        self
    }

    /// Leaves scripts as they are, and so their errors unlogged. It is for benchmarks: catching the
    /// errors costs a little for each script, which a game in a window does not pay.
    #[must_use]
    pub fn without_script_errors(mut self) -> Self {
        self.script_errors = None;
        self
    }

    /// Like [`Self::open_project`], but the registry and new `.meta` files are kept only in memory.
    pub fn open_project_read_only(&self) {
        file_guard::install_read_only(&self.engine.resource_manager);
        self.open_project();
    }

    /// Scans `data/` in the working directory, so that its files can be loaded. Plugins come first,
    /// as they may add kinds of file.
    pub fn open_project(&self) {
        if let Some(errors) = &self.script_errors {
            errors.wrap_constructors(&self.engine.serialization_context);
        }
        self.engine.resource_manager.update_or_load_registry();
    }

    /// Reads a scene or prefab of the open project, and waits for all that it uses.
    pub fn read_scene(&self, path: impl AsRef<Path>) -> Result<Scene, String> {
        let engine = &self.engine;
        let (scripts, types) = (&engine.serialization_context, &engine.dyn_type_constructors);
        SceneRead::start(path.as_ref(), &engine.resource_manager, scripts, types).wait()
    }

    /// Like [`Self::read_scene`], for a prefab that is to be spawned or [audited](super::audit_prefab).
    pub fn read_prefab(&self, path: impl AsRef<Path>) -> Result<ModelResource, String> {
        Ok(ModelResource::new_embedded(Model::new(NodeMapping::UseHandles, self.read_scene(path)?)))
    }

    /// Whether no plugin has asked to exit.
    pub fn is_running(&self) -> bool {
        self.running.get()
    }

    /// Gives the plugins an event of the system, such as [`Event::LoopExiting`].
    pub fn send_os_event(&mut self, event: &Event<()>) {
        self.each_plugin(STEP, |plugin, ctx| plugin.on_os_event(event, ctx));
    }

    /// Runs one frame of [`STEP`] seconds. The first call initialises the plugins.
    pub fn step(&mut self) {
        self.step_by(STEP);
    }

    /// Runs this many frames of [`STEP`] seconds.
    pub fn steps(&mut self, count: u32) {
        (0..count).for_each(|_| self.step());
    }

    /// Runs one frame of `dt` seconds.
    pub fn step_by(&mut self, dt: f32) {
        if !std::mem::replace(&mut self.started, true) {
            self.each_plugin(0.0, |plugin, ctx| plugin.init(None, ctx));
        }
        let scenes: Vec<Handle<Scene>> = self.engine.scenes.pair_iter().map(|(h, _)| h).collect();
        for scene in scenes {
            if !self.engine.has_scripted_scene(scene) {
                self.engine.register_scripted_scene(scene);
            }
        }
        // As in the executor, a plugin gets extra updates by adding to the lag.
        loop {
            self.lag = 0.0;
            self.update(dt);
            if self.lag <= 0.0 {
                return;
            }
        }
    }

    fn update(&mut self, dt: f32) {
        self.each_plugin(dt, |plugin, mut ctx| plugin.update(&mut ctx));
        let uis: Vec<_> = self.engine.user_interfaces.pair_iter().map(|(h, _)| h).collect();
        for ui in uis {
            while let Some(message) =
                (self.engine.user_interfaces.try_get_mut(ui).ok()).and_then(|ui| ui.poll_message())
            {
                self.each_plugin(dt, |plugin, mut ctx| {
                    plugin.on_ui_message(&mut ctx, &message, ui)
                });
            }
        }
        if !self.engine.plugins().iter().any(|plugin| plugin.cast::<Stagehand>().is_some()) {
            self.load_failures.report(&self.engine.resource_manager);
        }
        if let Some(errors) = &self.script_errors {
            errors.wrap_new(&mut self.engine.scenes);
        }
        let running = &self.running;
        let controller = ApplicationLoopController::Headless { running };
        self.engine.update(dt, controller, &mut self.lag, Default::default());
        if let Some(errors) = &mut self.script_errors {
            errors.note_late(&self.engine.scenes);
        }
        self.each_plugin(dt, |plugin, mut ctx| plugin.post_update(&mut ctx));
    }

    fn each_plugin(
        &mut self,
        dt: f32,
        mut call: impl FnMut(&mut dyn Plugin, PluginContext) -> GameResult,
    ) {
        let engine = &mut self.engine;
        for index in 0..engine.plugins().len() {
            let stand_in = PluginContainer::Static(Box::new(StandIn));
            let mut plugin = std::mem::replace(&mut engine.plugins_mut()[index], stand_in);
            let ctx = PluginContext {
                elapsed_time: engine.elapsed_time(),
                scenes: &mut engine.scenes,
                resource_manager: &engine.resource_manager,
                user_interfaces: &mut engine.user_interfaces,
                graphics_context: &mut engine.graphics_context,
                dt,
                lag: &mut self.lag,
                serialization_context: &engine.serialization_context,
                widget_constructors: &engine.widget_constructors,
                dyn_type_constructors: &engine.dyn_type_constructors,
                performance_statistics: &Default::default(),
                script_processor: &engine.script_processor,
                loop_controller: ApplicationLoopController::Headless { running: &self.running },
                task_pool: &mut engine.task_pool,
                input_state: &self.input_state,
            };
            if let Err(error) = call(&mut *plugin, ctx) {
                Log::err(error.kind.to_string());
            }
            engine.plugins_mut()[index] = plugin;
        }
    }
}

impl Drop for Headless {
    fn drop(&mut self) {
        if self.started && !std::thread::panicking() {
            self.each_plugin(0.0, |plugin, ctx| plugin.on_deinit(ctx));
        }
    }
}

#[cfg(all(test, feature = "time"))]
mod tests {
    use crate::{testing::Headless, Stagehand};
    use fyrox::{
        core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
        keyboard::KeyCode,
        plugin::error::GameResult,
        scene::Scene,
        script::{ScriptContext, ScriptTrait},
    };

    #[derive(Visit, Reflect, Debug, Clone, Default, TypeUuidProvider, ComponentProvider)]
    #[type_uuid(id = "7b1d2c60-0d0e-4c52-8d7e-0000000000b2")]
    struct Jumper {
        jumps: u32,
    }

    impl ScriptTrait for Jumper {
        fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
            self.jumps += u32::from(ctx.input_state.is_key_pressed(KeyCode::Space));
            Ok(())
        }
    }

    /// It is here because no test outside the crate can make the event of a key.
    #[test]
    fn a_key_pressed_between_steps_is_seen_once_and_one_pressed_in_a_pause_is_not() {
        for (paused, expected) in [(false, 1), (true, 0)] {
            let (kit, mut scene) = (Stagehand::default(), Scene::new());
            let root = scene.graph.get_root();
            scene.graph[root].add_script(Jumper::default());
            let mut run = Headless::default().with_plugin(kit.clone());
            let scene = run.engine.scenes.add(scene);
            kit.clock.set_scale(0.1);
            kit.clock.set_paused(paused);
            run.input_state.keyboard.pressed_keys.insert(KeyCode::Space.into());
            run.step();
            run.input_state.keyboard.pressed_keys.clear();
            kit.clock.set_paused(false);
            run.steps(40);
            let jumper = run.engine.scenes[scene].graph[root].try_get_script::<Jumper>();
            assert_eq!(jumper.map(|jumper| jumper.jumps), Some(expected));
        }
    }
}
