//! The plugin that loads charts, shares each among its instances, and follows its file.

use super::{
    compile::compile, program::Program, Action, Chart, ChartResource, ChartState, ChartTransition,
    Hold, InstanceId, Order, StateKind, Statechart, Value, Variable,
};
use crate::{
    log_once::LogOnce,
    register_rows,
    shared::shared_plugin,
    text_file::{self, ProjectFiles, Role, StructTypes},
};
use fyrox::{
    asset::{event::ResourceEvent, manager::ResourceManager},
    core::{pool::Handle, reflect::prelude::*, visitor::prelude::*},
    fxhash::FxHashMap,
    graph::SceneGraph,
    gui::inspector::editors::PropertyEditorDefinitionContainer,
    plugin::{error::GameResult, Plugin, PluginContext, PluginRegistrationContext},
    scene::{node::Node, Scene, SceneContainer},
};
use serde::{Deserialize, Serialize};
use std::{
    any::Any,
    collections::BTreeMap,
    rc::Rc,
    sync::{atomic::Ordering::Relaxed, mpsc, Arc},
};

shared_plugin! {
    /// Statecharts. Add it after the pools, the effects and the feel.
    Charts(State)
}

/// How often the parts of one chart have run, in all its instances together.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ChartCounts {
    /// The path of the chart.
    pub file: String,
    /// The times that each state was entered.
    pub states: BTreeMap<String, u64>,
    /// The times that each transition was taken, by its [label](ChartTransition::label).
    pub transitions: BTreeMap<String, u64>,
}

#[derive(Default)]
struct State {
    /// By the resource's key.
    loaded: FxHashMap<u64, Loaded>,
    /// Of the programs that a changed file has replaced.
    earlier_counts: BTreeMap<String, ChartCounts>,
    programs_made: u64,
    /// The game's actions and guards, by program and place. `None` if this build lacks the struct.
    own: FxHashMap<(u64, usize), Option<Rc<dyn Any>>>,
    /// The charts that are in a call of the game's code, each with what it has been told meanwhile.
    calls: Vec<(Handle<Scene>, Handle<Node>, Vec<Order>)>,
    file_events: Option<mpsc::Receiver<ResourceEvent>>,
    /// The debugger's breakpoints, as files and states, if one is attached.
    breakpoints: Option<Vec<(String, String)>>,
    stopped_at: Option<(InstanceId, String)>,
    log: LogOnce,
}

struct Loaded {
    resource: ChartResource,
    /// The last that had no mistakes.
    program: Option<Arc<Program>>,
}

impl Charts {
    /// The counts of every chart that has run, by file.
    pub fn counts(&self) -> Vec<ChartCounts> {
        let state = self.state.borrow();
        let mut counts = state.earlier_counts.clone();
        state.programs().for_each(|program| add_counts(program, &mut counts));
        counts.into_values().collect()
    }

    /// Has running charts follow a change that code has made to `chart`. A changed file needs no call.
    pub fn reload(
        &self,
        chart: &ChartResource,
        scenes: &mut SceneContainer,
        resources: &ResourceManager,
    ) {
        if self.state.borrow().loaded.contains_key(&chart.key()) {
            self.state.borrow_mut().load(chart, resources);
            for node in scenes.iter_mut().flat_map(|scene| scene.graph.linear_iter_mut()) {
                node.try_get_scripts_mut::<Chart>().for_each(|chart| chart.progress.wake_at = 0.0);
            }
        }
    }

    /// `None` while it is loading, or has never been free of mistakes.
    pub(super) fn program(
        &self,
        chart: &ChartResource,
        resources: &ResourceManager,
    ) -> Option<Arc<Program>> {
        let state = &mut *self.state.borrow_mut();
        if !state.loaded.contains_key(&chart.key()) {
            state.load(chart, resources);
        }
        state.loaded.get(&chart.key())?.program.clone()
    }

    pub(super) fn own(
        &self,
        program: &Program,
        at: usize,
        role: Role,
        resources: &ResourceManager,
    ) -> Option<Rc<dyn Any>> {
        let build = || StructTypes::of(resources).build(&program.own[at], role).map(Rc::from);
        self.state.borrow_mut().own.entry((program.serial, at)).or_insert_with(build).clone()
    }

    /// Drops what is made of code that is about to be unloaded.
    pub(crate) fn forget_own(&self) {
        let _old = std::mem::take(&mut self.state.borrow_mut().own);
    }

    pub(super) fn begin_call(&self, scene: Handle<Scene>, node: Handle<Node>) {
        self.state.borrow_mut().calls.push((scene, node, Vec::new()));
    }

    pub(super) fn end_call(&self) -> Vec<Order> {
        self.state.borrow_mut().calls.pop().map(|(.., orders)| orders).unwrap_or_default()
    }

    #[inline]
    pub(super) fn is_in_call(&self, scene: Handle<Scene>, node: Handle<Node>) -> bool {
        self.state.borrow().calls.iter().any(|call| (call.0, call.1) == (scene, node))
    }

    pub(super) fn tell_after_call(&self, scene: Handle<Scene>, node: Handle<Node>, order: Order) {
        let calls = &mut self.state.borrow_mut().calls;
        if let Some((.., orders)) = calls.iter_mut().find(|call| (call.0, call.1) == (scene, node))
        {
            orders.push(order);
        }
    }

    pub(super) fn log_once(&self, error: String) {
        self.state.borrow_mut().log.error(error);
    }

    /// Has every instance keep a history, and note when it enters one of these files' states.
    pub(crate) fn debug(&self, breakpoints: Vec<(String, String)>) {
        let state = &mut *self.state.borrow_mut();
        state.programs().for_each(|program| arm(program, &breakpoints));
        state.breakpoints = Some(breakpoints);
    }

    pub(super) fn note_breakpoint(&self, instance: InstanceId, state: &str) {
        self.state.borrow_mut().stopped_at.get_or_insert_with(|| (instance, state.to_owned()));
    }

    /// The first breakpoint that was entered since the last call.
    pub(crate) fn take_breakpoint(&self) -> Option<(InstanceId, String)> {
        self.state.borrow_mut().stopped_at.take()
    }
}

impl State {
    fn programs(&self) -> impl Iterator<Item = &Arc<Program>> {
        self.loaded.values().filter_map(|loaded| loaded.program.as_ref())
    }

    fn load(&mut self, resource: &ChartResource, resources: &ResourceManager) {
        // The loader has logged a file that cannot be read.
        let Some(chart) = resource.state().data_ref().cloned() else { return };
        let path = resources.resource_path(resource);
        let file = path.map_or("(embedded chart)".to_owned(), |path| {
            path.to_string_lossy().replace('\\', "/")
        });
        let (mut program, problems) = compile(&chart, Some(&ProjectFiles::loading(resources)));
        problems.iter().for_each(|problem| self.log.error(format!("{file}: {problem}")));
        let unloaded = || Loaded { resource: resource.clone(), program: None };
        let loaded = self.loaded.entry(resource.key()).or_insert_with(unloaded);
        if problems.iter().any(|problem| problem.is_mistake) {
            return;
        }
        self.programs_made += 1;
        (program.file, program.serial) = (file, self.programs_made);
        if let Some(breakpoints) = &self.breakpoints {
            arm(&program, breakpoints);
        }
        if let Some(old) = loaded.program.replace(Arc::new(program)) {
            old.is_outdated.store(true, Relaxed);
            add_counts(&old, &mut self.earlier_counts);
            self.own.retain(|&(serial, _), _| serial != old.serial);
        }
    }
}

fn arm(program: &Program, breakpoints: &[(String, String)]) {
    program.is_watched.store(true, Relaxed);
    for state in &program.states {
        let is_chosen =
            breakpoints.iter().any(|(file, name)| *file == program.file && *name == *state.name);
        state.is_breakpoint.store(is_chosen, Relaxed);
    }
}

fn add_counts(program: &Program, by_file: &mut BTreeMap<String, ChartCounts>) {
    let counts = by_file.entry(program.file.clone()).or_default();
    counts.file.clone_from(&program.file);
    for state in program.states.iter().skip(1) {
        *counts.states.entry(state.name.to_string()).or_default() += state.entered.get();
    }
    for transition in &program.transitions {
        *counts.transitions.entry(transition.label.clone()).or_default() += transition.taken.get();
    }
}

impl Plugin for Charts {
    fn register(&self, ctx: PluginRegistrationContext) -> GameResult {
        ctx.serialization_context.script_constructors.add::<Chart>("Chart");
        text_file::register::<Statechart>(ctx.resource_manager);
        StructTypes::of(ctx.resource_manager);
        Ok(())
    }

    fn register_property_editors(&self, editors: Arc<PropertyEditorDefinitionContainer>) {
        register_rows!(editors: Variable, ChartState, ChartTransition);
        editors.register_inheritable_enum::<Value, _>();
        editors.register_inheritable_enum::<StateKind, _>();
        editors.register_inheritable_enum::<Hold, _>();
        editors.register_inheritable_enum::<Action, _>();
        editors.register_inheritable_vec_collection::<Action>();
    }

    fn init(&mut self, _: Option<&str>, ctx: PluginContext) -> GameResult {
        let (sender, receiver) = mpsc::channel();
        ctx.resource_manager.state().event_broadcaster.add(sender);
        self.state.borrow_mut().file_events = Some(receiver);
        Ok(())
    }

    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        let state = self.state.borrow();
        let reloaded =
            state.file_events.iter().flat_map(mpsc::Receiver::try_iter).filter_map(|event| {
                match event {
                    ResourceEvent::Reloaded(file) => {
                        Some(state.loaded.get(&file.key())?.resource.clone())
                    }
                    _ => None,
                }
            });
        let reloaded: Vec<ChartResource> = reloaded.collect();
        drop(state);
        for chart in reloaded {
            self.reload(&chart, ctx.scenes, ctx.resource_manager);
        }
        Ok(())
    }

    fn on_deinit(&mut self, _: PluginContext) -> GameResult {
        self.forget_own();
        Ok(())
    }
}
