//! A real engine with the kit in it, and scripts that run a test's closures.

use fyrox::{
    core::{
        algebra::Vector3,
        log::{Log, LogMessage},
        pool::Handle,
        reflect::prelude::*,
        type_traits::prelude::*,
        visitor::prelude::*,
    },
    graph::{NodeMapping, SceneGraph},
    plugin::error::GameResult,
    resource::model::{Model, ModelResource},
    scene::{
        base::BaseBuilder, graph::Graph, node::Node, pivot::PivotBuilder,
        transform::TransformBuilder, Scene,
    },
    script::{
        ScriptContext, ScriptDeinitContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait,
    },
};
use fyrox_stagehand::{
    pool::{Lease, PoolCounts, PoolGroup, PoolManager, PoolRow, Pools},
    testing::Headless,
    Stagehand,
};
use std::sync::{mpsc, Arc, Mutex};

pub struct Stage {
    pub run: Headless,
    pub kit: Stagehand,
    pub scene: Handle<Scene>,
    pub manager: Handle<Node>,
    log: mpsc::Receiver<LogMessage>,
    logged: Vec<String>,
}

impl Stage {
    pub fn new(rows: Vec<PoolRow>) -> Self {
        let name = "Test".to_owned();
        Self::with(PoolManager::new(vec![PoolGroup { name, pools: rows }]))
    }

    pub fn with(manager: PoolManager) -> Self {
        let mut stage = Self::bare();
        stage.manager = stage.add(named("Pools").with_script(manager));
        stage
    }

    /// The kit and an empty scene.
    pub fn bare() -> Self {
        let kit = Stagehand::default();
        Self::of(crate::engine().with_plugin(kit.clone()), kit)
    }

    /// An empty scene in an engine that has its plugins.
    pub fn of(mut run: Headless, kit: Stagehand) -> Self {
        Log::set_log_info(false);
        Log::enable_writing_to_stdout(false);
        let (sender, log) = mpsc::channel();
        Log::add_listener(sender);
        let scene = run.engine.scenes.add(Scene::new());
        Self { run, kit, scene, manager: Handle::NONE, log, logged: Vec::new() }
    }

    pub fn graph(&mut self) -> &mut Graph {
        &mut self.run.engine.scenes[self.scene].graph
    }

    pub fn add(&mut self, base: BaseBuilder) -> Handle<Node> {
        PivotBuilder::new(base).build(self.graph()).to_base()
    }

    pub fn manager(&mut self) -> &mut PoolManager {
        let manager = self.manager;
        self.graph().try_get_script_of_mut(manager).unwrap()
    }

    pub fn pools(&mut self) -> Pools<'_> {
        let engine = &mut self.run.engine;
        (self.kit.pools).in_scene(
            self.scene,
            &mut engine.scenes[self.scene],
            &engine.resource_manager,
        )
    }

    pub fn spawn(&mut self, prefab: &ModelResource) -> Lease {
        self.pools().spawn(prefab).go().unwrap()
    }

    pub fn counts(&mut self) -> PoolCounts {
        self.pools().stats()[0].counts
    }

    pub fn steps(&mut self, count: u32) {
        self.run.steps(count);
    }

    /// Steps until `done`, and returns how many steps that took.
    pub fn steps_until(&mut self, mut done: impl FnMut(&mut Self) -> bool) -> u32 {
        let mut steps = 0;
        while !done(self) {
            self.run.step();
            steps += 1;
            assert!(steps < 200_000, "it never happened");
        }
        steps
    }

    /// Runs one frame in which a script of the scene calls `act`.
    pub fn act<R: Send + 'static>(
        &mut self,
        act: impl FnOnce(&mut ScriptContext) -> R + Send + 'static,
    ) -> R {
        let (sender, result) = mpsc::channel();
        let act = Mutex::new(Some(act));
        self.add(named("Actor").with_script(Hook::on_update(move |_, ctx| {
            if let Some(act) = act.lock().unwrap().take() {
                sender.send(act(ctx)).unwrap();
            }
        })));
        self.run.step();
        result.try_recv().expect("the script did not run")
    }

    /// The warnings and errors that contain `part`. Tests share the log, so `part` must be their own.
    pub fn logged(&mut self, part: &str) -> Vec<String> {
        self.logged.extend(self.log.try_iter().map(|message| message.content.trim().to_owned()));
        self.logged.iter().filter(|line| line.contains(part)).cloned().collect()
    }
}

pub fn named(name: &str) -> BaseBuilder {
    BaseBuilder::new().with_name(name)
}

pub fn at(name: &str, x: f32, y: f32) -> BaseBuilder {
    let transform = TransformBuilder::new().with_local_position(Vector3::new(x, y, 0.0));
    named(name).with_local_transform(transform.build())
}

/// A prefab called `name`, whose root is the node that `build` returns.
pub fn prefab_of(name: &str, build: impl FnOnce(&mut Scene) -> Handle<Node>) -> ModelResource {
    let mut scene = Scene::new();
    let root = build(&mut scene);
    let old_root = scene.graph.get_root();
    scene.graph.isolate_node(root);
    scene.graph.set_root(root);
    scene.graph.remove_node(old_root);
    scene.graph[root].set_name(name);
    ModelResource::new_embedded(Model::new(NodeMapping::UseHandles, scene))
}

pub fn prefab(name: &str, base: BaseBuilder) -> ModelResource {
    prefab_of(name, |scene| PivotBuilder::new(base).build(&mut scene.graph).to_base())
}

pub fn plain(name: &str) -> ModelResource {
    prefab(name, BaseBuilder::new())
}

/// Lines that scripts write and a test reads.
#[derive(Debug, Clone, Default)]
pub struct Trace(Arc<Mutex<Vec<String>>>);

impl Trace {
    pub fn push(&self, line: impl Into<String>) {
        self.0.lock().unwrap().push(line.into());
    }

    pub fn take(&self) -> Vec<String> {
        std::mem::take(&mut self.0.lock().unwrap())
    }
}

type Call = Arc<dyn Fn(&mut Hook, &mut ScriptContext) + Send + Sync>;
type MessageCall = Arc<dyn Fn(&dyn ScriptMessagePayload, &mut ScriptMessageContext) + Send + Sync>;

#[derive(Clone, Default)]
struct Calls {
    start: Option<Call>,
    update: Option<Call>,
    message: Option<MessageCall>,
    trace: Option<Trace>,
}

impl std::fmt::Debug for Calls {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("Calls")
    }
}

/// A script made of closures, with a few fields of the kinds that real scripts have.
#[derive(Visit, Reflect, Debug, Clone, Default, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7b1d2c60-0d0e-4c52-8d7e-0000000000a1")]
pub struct Hook {
    pub updates: u32,
    pub friends: Vec<Handle<Node>>,
    /// Counts the copies of the script.
    #[visit(skip)]
    #[reflect(hidden)]
    pub keepsake: Option<Arc<()>>,
    #[visit(skip)]
    #[reflect(hidden)]
    calls: Calls,
}

impl Hook {
    pub fn on_update(call: impl Fn(&mut Hook, &mut ScriptContext) + Send + Sync + 'static) -> Self {
        let mut hook = Self::default();
        hook.calls.update = Some(Arc::new(call));
        hook
    }

    pub fn and_start(
        mut self,
        call: impl Fn(&mut Hook, &mut ScriptContext) + Send + Sync + 'static,
    ) -> Self {
        self.calls.start = Some(Arc::new(call));
        self
    }

    pub fn and_message(
        mut self,
        call: impl Fn(&dyn ScriptMessagePayload, &mut ScriptMessageContext) + Send + Sync + 'static,
    ) -> Self {
        self.calls.message = Some(Arc::new(call));
        self
    }

    /// Writes each callback but `on_update` to `trace`.
    pub fn traced(mut self, trace: &Trace) -> Self {
        self.calls.trace = Some(trace.clone());
        self
    }

    fn note(&self, callback: &str) {
        self.calls
            .trace
            .iter()
            .for_each(|trace| trace.push(format!("{callback} after {}", self.updates)));
    }
}

impl ScriptTrait for Hook {
    fn on_init(&mut self, _: &mut ScriptContext) -> GameResult {
        self.note("init");
        Ok(())
    }

    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.note("start");
        self.calls.start.clone().into_iter().for_each(|call| call(self, ctx));
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.updates += 1;
        self.calls.update.clone().into_iter().for_each(|call| call(self, ctx));
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        ctx: &mut ScriptMessageContext,
    ) -> GameResult {
        self.note(&format!("{message:?}"));
        self.calls.message.iter().for_each(|call| call(message, ctx));
        Ok(())
    }

    fn on_deinit(&mut self, _: &mut ScriptDeinitContext) -> GameResult {
        self.note("deinit");
        Ok(())
    }
}

pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        failure_persistence: None,
        rng_seed: proptest::test_runner::RngSeed::Fixed(6),
        ..Default::default()
    }
}
