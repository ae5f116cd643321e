//! The service that loads levels, and keeps the scene of lasting services.

use crate::{
    clock::{Clock, ClockWatch},
    pool::PoolPlugin,
    scene_file::SceneRead,
    shared::shared_plugin,
};
use fyrox::{
    asset::manager::ResourceManager,
    core::{log::Log, pool::Handle, reflect::prelude::*, uuid::Uuid, visitor::prelude::*},
    plugin::{error::GameResult, Plugin, PluginContext},
    resource::texture::{TextureResource, TextureResourceExtension},
    scene::{graph::Graph, node::Node, Scene},
};
use std::path::{Path, PathBuf};

shared_plugin! {
    /// Loads one level at a time, beside a scene of lasting services that runs on real time.
    ///
    /// ```
    /// use fyrox_stagehand::{level::LevelState, prelude::*};
    ///
    /// fn go_through_door(ctx: &mut ScriptContext) {
    ///     if ctx.levels().state() == LevelState::Ready {
    ///         ctx.levels().load("data/cave.rgs");
    ///     }
    /// }
    /// ```
    Levels(State)
}

/// How the last request to [`Levels`] stands.
#[derive(Debug, Clone, Default, PartialEq)]
pub enum LevelState {
    /// No level was asked for, or it was unloaded.
    #[default]
    Empty,
    /// Assets are loading, pools are filling, or a script holds the level. The number rises from 0 to 1.
    Loading(f32),
    /// The level is running.
    Ready,
    /// The level did not load, for this cause. If it never started, the level before it goes on.
    Failed(String),
}

enum Stage {
    Asked(PathBuf),
    Reading(SceneRead),
    Filling(Handle<Scene>),
}

#[derive(Default)]
struct State {
    pools: PoolPlugin,
    clock: Clock,
    clock_watch: ClockWatch,
    boot: Option<Stage>,
    boot_path: Option<PathBuf>,
    boot_is_optional: bool,
    boot_failure: Option<String>,
    lasting: Handle<Scene>,
    /// Nodes that go into the lasting scene in the next update.
    arriving: Vec<Graph>,
    next: Option<Stage>,
    last_path: Option<PathBuf>,
    current: Handle<Scene>,
    current_path: Option<PathBuf>,
    discarded: Vec<Handle<Scene>>,
    level: LevelState,
    /// The level has started, and its scripts may be holding it.
    starting: bool,
    held: Option<f32>,
    /// The loads and unloads that have been asked for.
    requests: u64,
    delays_start: bool,
    /// Whether the starting level stands still in this update, and if so whether it looks ready.
    still: Option<bool>,
}

impl Levels {
    /// A service that waits for these pools to fill, and keeps its lasting scene off this clock.
    pub fn new(pools: &PoolPlugin, clock: &Clock) -> Self {
        let levels = Self::default();
        let mut state = levels.state.borrow_mut();
        (state.pools, state.clock) = (pools.clone(), clock.clone());
        drop(state);
        levels
    }

    /// Loads a level in place of the current one, which is suspended until the new one is ready. A saved
    /// level is found as it was left, unless it is the current one, which starts again.
    pub fn load(&self, path: impl AsRef<Path>) {
        let mut state = self.state.borrow_mut();
        state.abandon_next();
        state.next = Some(Stage::Asked(path.as_ref().to_owned()));
        state.last_path = Some(path.as_ref().to_owned());
        state.level = LevelState::Loading(0.0);
        state.publish();
    }

    /// Removes the current level, and abandons one that is loading.
    pub fn unload(&self) {
        let state = &mut *self.state.borrow_mut();
        state.abandon_next();
        state.discarded.push(std::mem::take(&mut state.current));
        state.level = LevelState::Empty;
        state.publish();
    }

    /// Keeps a level that has just started in the Loading state for one more frame. A script with work
    /// of its own, such as generating terrain, calls it each frame with its progress from 0 to 1.
    pub fn hold(&self, progress: f32) {
        let held = &mut self.state.borrow_mut().held;
        *held = Some(held.unwrap_or(1.0).min(progress).max(0.0));
    }

    /// Removes the current level, whose scripts have found that it cannot be played.
    pub fn fail(&self, cause: impl Into<String>) {
        let cause = cause.into();
        Log::err(&cause);
        self.unload();
        self.state.borrow_mut().level = LevelState::Failed(cause);
    }

    /// How the last request stands.
    pub fn state(&self) -> LevelState {
        self.state.borrow().level.clone()
    }

    /// The scene of the current level, or [`Handle::NONE`].
    pub fn current(&self) -> Handle<Scene> {
        self.state.borrow().current
    }

    /// The level that was last asked for. Load it again to restart it.
    pub fn last_path(&self) -> Option<PathBuf> {
        self.state.borrow().last_path.clone()
    }

    /// Whether the boot scene or a level is loading.
    pub fn is_busy(&self) -> bool {
        self.state.borrow().is_busy()
    }

    /// Why the boot scene did not load, if it did not.
    pub fn boot_failure(&self) -> Option<String> {
        self.state.borrow().boot_failure.clone()
    }

    /// The path of the boot scene, if there is one.
    pub fn boot_scene(&self) -> Option<PathBuf> {
        self.state.borrow().boot_path.clone()
    }

    pub(crate) fn set_boot_scene(&self, path: PathBuf) {
        let mut state = self.state.borrow_mut();
        (state.boot, state.boot_path) = (Some(Stage::Asked(path.clone())), Some(path));
    }

    pub(crate) fn make_boot_scene_optional(&self) {
        self.state.borrow_mut().boot_is_optional = true;
    }

    /// The UUID of the file that `scene` was loaded from, if this service has loaded it.
    pub(crate) fn file_of(
        &self,
        scene: Handle<Scene>,
        resources: &ResourceManager,
    ) -> Option<Uuid> {
        let state = self.state.borrow();
        let is_filling =
            |stage: &Option<Stage>| matches!(stage, Some(Stage::Filling(it)) if *it == scene);
        let path = if scene.is_none() {
            &None
        } else if scene == state.current {
            &state.current_path
        } else if is_filling(&state.next) {
            &state.last_path
        } else if scene == state.lasting || is_filling(&state.boot) {
            &state.boot_path
        } else {
            &None
        };
        let path = resources.resource_io().canonicalize_path(path.as_ref()?).ok()?;
        let registry = resources.state().resource_registry.clone();
        let id = registry.lock().path_to_uuid(&path);
        id
    }

    pub(crate) fn forget_boot_scene(&self) {
        self.state.borrow_mut().boot = None;
    }

    pub(crate) fn requests(&self) -> u64 {
        self.state.borrow().requests
    }

    /// The level that has been read, and has yet to start.
    pub(crate) fn incoming(&self) -> Option<Handle<Scene>> {
        match self.state.borrow().next {
            Some(Stage::Filling(scene)) => Some(scene),
            _ => None,
        }
    }

    /// Keeps that level from starting in the next update.
    pub(crate) fn delay_start(&self) {
        self.state.borrow_mut().delays_start = true;
    }

    /// Whether a script has called [`Self::hold`] since the last update.
    pub(crate) fn is_held(&self) -> bool {
        self.state.borrow().held.is_some()
    }

    /// Keeps the level that is starting from running in the next update.
    pub(crate) fn keep_still(&self, looks_ready: bool) {
        self.state.borrow_mut().still = Some(looks_ready);
    }

    /// Whether `scene` is the one that outlasts the levels.
    pub(crate) fn is_lasting(&self, scene: Handle<Scene>) -> bool {
        self.state.borrow().lasting == scene
    }

    /// Adds the nodes of `graph` to the lasting scene, in the next update.
    pub(crate) fn add_lasting(&self, graph: Graph) {
        self.state.borrow_mut().arriving.push(graph);
    }
}

/// A load's progress once its assets are read, and once its pools are filled. The rest is its scripts'.
const READ: f32 = 0.5;
const FILLED: f32 = 0.75;

impl State {
    fn is_busy(&self) -> bool {
        self.boot.is_some() || self.next.is_some() || self.starting
    }

    /// Tells the lower systems which level is current, and whether one is loading.
    fn publish(&self) {
        self.clock.pace().set_level(self.current, self.is_busy());
    }

    fn abandon_next(&mut self) {
        self.requests += 1;
        self.starting = false;
        if let Some(Stage::Filling(scene)) = self.next.take() {
            self.discarded.push(scene);
        }
    }

    /// Takes a load one step on. Returns its progress, or how it ended.
    fn advance(
        stage: &mut Stage,
        pools: &PoolPlugin,
        ctx: &mut PluginContext,
    ) -> Result<Progress, String> {
        Ok(match stage {
            Stage::Asked(path) => {
                let (scripts, types) = (ctx.serialization_context, ctx.dyn_type_constructors);
                *stage =
                    Stage::Reading(SceneRead::start(path, ctx.resource_manager, scripts, types));
                Progress::Part(0.0)
            }
            Stage::Reading(read) => match read.poll().transpose()? {
                None => Progress::Part(read.progress() * READ),
                Some(mut scene) => {
                    // It is neither run nor drawn until it is handed to the game.
                    scene.enabled.set_value_silent(false);
                    *stage = Stage::Filling(ctx.scenes.add(scene));
                    Progress::Part(READ)
                }
            },
            &mut Stage::Filling(handle) => {
                let scene = ctx
                    .scenes
                    .try_get_mut(handle)
                    .map_err(|_| "The level was removed while it loaded.")?;
                let filled = pools.in_scene(handle, scene, ctx.resource_manager).progress();
                // Until the executor has registered a scene, its physics would run without its scripts.
                let scripted =
                    ctx.script_processor.scripted_scenes.iter().any(|s| s.handle == handle);
                if filled < 1.0 || !scripted {
                    return Ok(Progress::Part(READ + filled * (FILLED - READ)));
                }
                scene.enabled.set_value_silent(true);
                Progress::Done(handle)
            }
        })
    }

    fn load_boot(&mut self, ctx: &mut PluginContext) {
        match self.boot.as_mut().map(|stage| Self::advance(stage, &self.pools, ctx)) {
            None | Some(Ok(Progress::Part(_))) => return,
            Some(Ok(Progress::Done(scene))) => self.set_lasting(scene, ctx),
            Some(Err(cause)) => {
                Log::err(&cause);
                self.boot_failure = Some(cause);
            }
        }
        self.boot = None;
    }

    fn set_lasting(&mut self, scene: Handle<Scene>, ctx: &mut PluginContext) {
        if !ctx.scenes[scene].graph.linear_iter().any(Node::is_camera) {
            // The engine would paint the empty picture of this scene over the level's.
            let unseen = TextureResource::new_render_target(1, 1);
            ctx.scenes[scene].rendering_options.render_target = Some(unseen);
        }
        self.lasting = scene;
        self.clock.run_on_real_time(scene);
    }

    fn load_level(&mut self, ctx: &mut PluginContext) {
        let clock_runs = self.clock_watch.check(&self.clock, "Levels");
        let has_run = !clock_runs || self.clock.has_stepped_starting_level();
        match self.held.take() {
            _ if !self.starting => (),
            _ if self.still == Some(true) => self.level = LevelState::Ready,
            _ if self.still == Some(false) => (),
            Some(done) => self.level = LevelState::Loading(FILLED + done * (1.0 - FILLED)),
            None if has_run => (self.starting, self.level) = (false, LevelState::Ready),
            None => (),
        }
        if std::mem::take(&mut self.delays_start) {
            return;
        }
        let Some(result) = self.next.as_mut().map(|stage| Self::advance(stage, &self.pools, ctx))
        else {
            return;
        };
        self.level = match (result, &self.level) {
            (Ok(Progress::Part(now)), &LevelState::Loading(before)) => {
                LevelState::Loading(now.max(before))
            }
            (Ok(Progress::Part(now)), _) => LevelState::Loading(now),
            (Ok(Progress::Done(scene)), _) => {
                self.next = None;
                self.current_path.clone_from(&self.last_path);
                self.discarded.push(std::mem::replace(&mut self.current, scene));
                self.starting = true;
                LevelState::Loading(FILLED)
            }
            (Err(cause), _) => {
                self.next = None;
                Log::err(&cause);
                LevelState::Failed(cause)
            }
        };
    }

    fn add_arrivals(&mut self, ctx: &mut PluginContext) {
        for graph in std::mem::take(&mut self.arriving) {
            if !ctx.scenes.is_valid_handle(self.lasting) {
                self.set_lasting(ctx.scenes.add(Scene::new()), ctx);
            }
            graph.copy_node(
                graph.get_root(),
                &mut ctx.scenes[self.lasting].graph,
                false,
                &mut |_, _| true,
                &mut |_, _| (),
                &mut |_, _, _| (),
            );
        }
    }
}

enum Progress {
    Part(f32),
    Done(Handle<Scene>),
}

impl Plugin for Levels {
    fn init(&mut self, _: Option<&str>, ctx: PluginContext) -> GameResult {
        let mut state = self.state.borrow_mut();
        let is_missing = |path: &PathBuf| !ctx.resource_manager.resource_io().exists_sync(path);
        if state.boot_is_optional && state.boot_path.as_ref().is_some_and(is_missing) {
            state.boot = None;
            state.boot_path = None;
        }
        Ok(())
    }

    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        let state = &mut *self.state.borrow_mut();
        state.load_boot(ctx);
        if state.boot.is_none() {
            state.add_arrivals(ctx);
            state.load_level(ctx);
        }
        let is_waiting = state.still.take().is_some() || state.next.is_some();
        state.clock.suspend(if is_waiting { state.current } else { Handle::NONE });
        state.clock.set_level_is_starting(state.starting);
        state.publish();
        for scene in state.discarded.drain(..) {
            if ctx.scenes.is_valid_handle(scene) {
                ctx.scenes.remove(scene);
            }
        }
        Ok(())
    }
}
