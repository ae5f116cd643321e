//! The plugin that steps every scene's swarms, before its scripts, and keeps the hits for them.

use super::{
    step::Stepper,
    target::{nearest_target, TargetNodes},
    AtScenery, AtTarget, Facing, HitRules, Look, Motion, Pattern, PatternKind, Space, Swarm,
    SwarmControl, SwarmEmitter, SwarmError, SwarmHit, SwarmHits, SwarmStats, SwarmTarget,
    TargetShape, Vector,
};
use crate::{
    clock::{Clock, ClockWatch},
    log_once::LogOnce,
    manager::node_name,
    shared::shared_plugin,
    vfx::{Effects, VfxPlugin},
    Random,
};
use fyrox::{
    core::{pool::Handle, reflect::prelude::*, visitor::prelude::*},
    fxhash::FxHashMap,
    graph::SceneGraph,
    gui::inspector::editors::PropertyEditorDefinitionContainer,
    plugin::{error::GameResult, Plugin, PluginContext, PluginRegistrationContext},
    scene::{graph::Graph, node::Node, Scene},
    script::ScriptMessageSender,
};
use std::{collections::BTreeMap, rc::Rc, sync::Arc};

/// Effects that one swarm asks for in a step. The manager's budget would drop more anyway.
const MOST_EFFECTS_A_STEP: usize = 64;

shared_plugin! {
    /// Swarms. Add it after its clock.
    Swarms(State)
}

#[derive(Default)]
struct State {
    clock: Clock,
    clock_watch: ClockWatch,
    effects: VfxPlugin,
    random: Random,
    scenes: FxHashMap<Handle<Scene>, SceneSwarms>,
    stepper: Stepper,
    /// The swarms of the step in hand.
    due: Vec<Handle<Node>>,
    log: LogOnce,
}

#[derive(Default)]
struct SceneSwarms {
    /// Those that have been fired into, by their index.
    swarms: BTreeMap<u32, Handle<Node>>,
    targets: TargetNodes,
    hits: Rc<Vec<SwarmHit>>,
    /// Whether it has been searched for what was in flight when it was saved.
    is_searched: bool,
}

impl Swarms {
    /// A plugin that follows this clock, plays these effects, and takes chances from this seed.
    pub fn new(clock: &Clock, effects: &VfxPlugin, random: &Random) -> Self {
        let swarms = Self::default();
        let mut state = swarms.state.borrow_mut();
        state.clock = clock.clone();
        state.effects = effects.clone();
        state.random = random.clone();
        drop(state);
        swarms
    }

    /// The swarm on `node`, for code that is not a script.
    pub fn in_scene<'a>(
        &self,
        scene_handle: Handle<Scene>,
        scene: &'a mut Scene,
        node: Handle<Node>,
    ) -> SwarmControl<'a> {
        let state = &mut *self.state.borrow_mut();
        let mistake = usable(node, &mut scene.graph, &mut state.log).err();
        let swarm = scene.graph.try_get_mut_of_type::<Swarm>(node).ok();
        if swarm.is_some() {
            state.scenes.entry(scene_handle).or_default().swarms.insert(node.index(), node);
        }
        SwarmControl { swarm, mistake, caller: Handle::NONE, seed: state.random.seed() }
    }

    /// Every hit of a scene's last step, node by node.
    pub fn hits(&self, scene: Handle<Scene>) -> SwarmHits {
        let state = self.state.borrow();
        state.scenes.get(&scene).map(|scene| SwarmHits::all(&scene.hits)).unwrap_or_default()
    }

    /// What each swarm of a scene has counted.
    pub fn stats(scene: &Scene) -> Vec<SwarmStats> {
        scene.graph.linear_iter().filter_map(|node| node.cast()).map(Swarm::stats).collect()
    }

    pub(super) fn add_target(&self, scene: Handle<Scene>, node: Handle<Node>) {
        self.state.borrow_mut().scenes.entry(scene).or_default().targets.add(node);
    }

    pub(super) fn nearest_target(
        &self,
        scene: Handle<Scene>,
        graph: &Graph,
        layers: u32,
        point: Vector,
        except: Handle<Node>,
    ) -> Option<Vector> {
        let state = self.state.borrow();
        nearest_target(state.scenes.get(&scene)?.targets.placed(graph), layers, point, except)
    }

    pub(super) fn log_once(&self, node: &str, mistake: &str) {
        self.state.borrow_mut().log.error(format!("Node \"{node}\": {mistake}"));
    }
}

/// The swarm on `node`, unless there is none or it has a mistake. A mistake is logged.
fn usable<'a>(
    node: Handle<Node>,
    graph: &'a mut Graph,
    log: &mut LogOnce,
) -> Result<&'a mut Swarm, SwarmError> {
    let swarm = graph.try_get_mut_of_type::<Swarm>(node).map_err(|_| SwarmError::NotASwarm)?;
    if let Err(mistake) = swarm.check_numbers().into_result() {
        log.error(format!("Node \"{}\": {mistake}", swarm.name()));
        return Err(mistake);
    }
    Ok(swarm)
}

impl SceneSwarms {
    /// A scene's scripts start after its first step, which must already know its targets.
    fn search(&mut self, graph: &Graph) {
        for (handle, node) in graph.pair_iter() {
            if node.cast::<Swarm>().is_some() {
                self.swarms.insert(handle.index(), handle);
            }
            if node.has_script::<SwarmTarget>() {
                self.targets.add(handle);
            }
        }
        self.is_searched = true;
    }
}

impl State {
    fn step_scene(
        &mut self,
        scene: Handle<Scene>,
        graph: &mut Graph,
        dt: f32,
        sender: Option<&ScriptMessageSender>,
    ) {
        let known = self.scenes.entry(scene).or_default();
        if !known.is_searched {
            known.search(graph);
        }
        // A script may still hold the last ones.
        let hits = Rc::make_mut(&mut known.hits);
        hits.clear();
        known.swarms.retain(|_, node| graph.is_valid_handle(*node));
        self.due.clear();
        self.due.extend(known.swarms.values().filter(|&&node| {
            graph[node].is_globally_enabled()
                && graph[node].cast::<Swarm>().is_some_and(|it| it.live() > 0)
        }));
        if self.due.is_empty() {
            return;
        }
        known.targets.forget_removed(graph);
        self.stepper.targets.clear();
        self.stepper.targets.extend(known.targets.placed(graph));

        for &node in &self.due {
            let Ok(swarm) = usable(node, graph, &mut self.log) else { continue };
            let (effect, before) = (swarm.hits.effect.clone(), hits.len());
            self.stepper.step(node, dt, graph, hits);
            if !self.stepper.deaths.is_empty() {
                let fired_into =
                    fire_on_death(node, &self.stepper, self.random.seed(), graph, &mut self.log);
                known.swarms.extend(fired_into.map(|node| (node.index(), node)));
            }
            if effect.is_some() && hits.len() > before {
                let sender = sender.filter(|_| self.effects.has_manager(scene, graph));
                let effects = Effects { plugin: Some(&self.effects), scene, sender };
                for hit in hits[before..].iter().take(MOST_EFFECTS_A_STEP) {
                    effects.play(&effect).at(hit.projectile.position);
                }
            }
        }
        SwarmHits::sort(hits);
    }
}

/// Returns the swarm that the fragments went into.
fn fire_on_death(
    node: Handle<Node>,
    stepper: &Stepper,
    seed: u64,
    graph: &mut Graph,
    log: &mut LogOnce,
) -> Option<Handle<Node>> {
    let swarm = graph.try_get_of_type::<Swarm>(node).ok()?;
    let (pattern, goal) = ((*swarm.on_death).clone(), stepper.goal_of(swarm, graph));
    let into = if swarm.death_swarm.is_some() { *swarm.death_swarm } else { node };
    for mistake in swarm.mistakes(graph) {
        log.error(format!("Node \"{}\": {mistake}", node_name(graph, node)));
    }
    usable(into, graph, log).ok()?.add_fragments(
        &pattern,
        &stepper.deaths,
        into == node,
        goal,
        seed,
    );
    Some(into)
}

impl Plugin for Swarms {
    fn register(&self, ctx: PluginRegistrationContext) -> GameResult {
        ctx.serialization_context.node_constructors.add::<Swarm>();
        let scripts = &ctx.serialization_context.script_constructors;
        scripts.add::<SwarmTarget>("Swarm Target").add::<SwarmEmitter>("Swarm Emitter");
        Ok(())
    }

    fn register_property_editors(&self, editors: Arc<PropertyEditorDefinitionContainer>) {
        crate::register_rows!(editors: Look, Motion, HitRules, Pattern);
        editors.register_inheritable_enum::<Space, _>();
        editors.register_inheritable_enum::<Facing, _>();
        editors.register_inheritable_enum::<AtTarget, _>();
        editors.register_inheritable_enum::<AtScenery, _>();
        editors.register_inheritable_enum::<PatternKind, _>();
        editors.register_inheritable_enum::<TargetShape, _>();
    }

    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        let state = &mut *self.state.borrow_mut();
        state.scenes.retain(|&scene, _| ctx.scenes.is_valid_handle(scene));
        if !state.clock_watch.check(&state.clock, "Swarms") {
            return Ok(());
        }
        for (handle, scene) in ctx.scenes.pair_iter_mut().filter(|(_, scene)| *scene.enabled) {
            let Some(dt) = state.clock.step_of(handle) else { continue };
            let scripted =
                ctx.script_processor.scripted_scenes.iter().find(|it| it.handle == handle);
            state.step_scene(handle, &mut scene.graph, dt, scripted.map(|it| &it.message_sender));
        }
        Ok(())
    }
}
