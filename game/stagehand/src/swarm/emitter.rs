//! The script that fires a pattern again and again.

use super::{
    error::{Mistakes, LARGEST},
    Pattern, Space, Swarm, SwarmControl, SwarmError, Swarms, Vector,
};
use crate::{
    context::{required, Context},
    deadline::reached,
    macros::derives::*,
    manager::node_name,
    space::{current_position, current_rotation},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{graph::Graph, node::Node},
    script::{ScriptContext, ScriptTrait},
};

/// An emitter that has fallen further behind than this skips the rest.
const MOST_VOLLEYS_A_STEP: u64 = 64;

/// Fires a pattern from its node into a swarm: along the node's Y in 2D, and along its Z in 3D.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f0c6f0e-51b7-4b53-9a55-6f1d0a7cc00c")]
#[visit(optional)]
#[non_exhaustive]
pub struct SwarmEmitter {
    /// The swarm that it fires into. With none, that is this node or the nearest above it.
    pub swarm: InheritableVariable<Handle<Node>>,
    /// One volley.
    pub pattern: InheritableVariable<Pattern>,
    /// Seconds from one volley to the next.
    #[reflect(min_value = 0.001, max_value = 1000.0, step = 0.05)]
    pub interval: InheritableVariable<f32>,
    /// Seconds before the first volley.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub delay: InheritableVariable<f32>,
    /// Volleys after which it stops. With 0 it never does.
    pub volleys: InheritableVariable<u32>,
    /// What an Aimed pattern points at. With none, that is the nearest target that the swarm can hit.
    pub aim: InheritableVariable<Handle<Node>>,
    /// Whether it fires. Switching it off and on again starts it afresh.
    pub is_on: InheritableVariable<bool>,
    #[reflect(hidden)]
    progress: Progress,
}

#[derive(Visit, Debug, Clone, Copy, Default)]
struct Progress {
    /// Seconds since the last volley, or since the start.
    waited: f64,
    fired: u64,
}

impl Default for SwarmEmitter {
    fn default() -> Self {
        Self::new(Pattern::default(), 0.5)
    }
}

/// Where an emitter fires from in one step.
pub(super) struct Muzzle {
    position: Vector,
    direction: Vector,
    up: Vector,
}

impl SwarmEmitter {
    /// An emitter that fires `pattern` every `interval` seconds, into the swarm at or above its node.
    pub fn new(pattern: Pattern, interval: f32) -> Self {
        Self {
            swarm: Handle::NONE.into(),
            pattern: pattern.into(),
            interval: interval.into(),
            delay: 0.0.into(),
            volleys: 0.into(),
            aim: Handle::NONE.into(),
            is_on: true.into(),
            progress: Progress::default(),
        }
    }

    pub(super) fn swarm_in<'a>(&self, node: Handle<Node>, graph: &'a Graph) -> Option<&'a Swarm> {
        if self.swarm.is_some() {
            return graph.try_get_node(*self.swarm).ok()?.cast();
        }
        graph.find_up(node, &mut |above| above.cast::<Swarm>().is_some())?.1.cast()
    }

    pub(crate) fn mistakes(&self, node: Handle<Node>, graph: &Graph) -> Vec<String> {
        let mut mistakes = Mistakes::of("Swarm Emitter");
        self.pattern.check(&mut mistakes);
        mistakes.within("Interval", *self.interval, 0.001..=LARGEST);
        mistakes.not_negative("Delay", &[*self.delay]);
        if self.swarm.is_some() && self.swarm_in(node, graph).is_none() {
            mistakes.add("Swarm", "that node is not a Swarm");
        }
        mistakes.lines
    }

    pub(super) fn restart(&mut self) {
        self.progress = Progress::default();
    }

    pub(super) fn is_spent(&self) -> bool {
        *self.volleys > 0 && self.progress.fired >= u64::from(*self.volleys)
    }

    /// Lets time pass, and returns the numbers of the volleys that are due.
    pub(super) fn advance(&mut self, dt: f32) -> std::ops::Range<u64> {
        let first = self.progress.fired;
        // The first volley of a delay of 0 is at the start of this step, not at its end.
        while !self.is_spent() {
            let wait =
                f64::from(if self.progress.fired == 0 { *self.delay } else { *self.interval });
            if !reached(self.progress.waited, wait) {
                break;
            }
            self.progress.waited -= wait;
            self.progress.fired += 1;
            if self.progress.fired - first == MOST_VOLLEYS_A_STEP {
                self.progress.waited = 0.0;
                break;
            }
        }
        self.progress.waited += f64::from(dt);
        first..self.progress.fired
    }

    /// `nearest` finds the target that is nearest to a point.
    pub(super) fn muzzle(
        &self,
        node: Handle<Node>,
        space: Space,
        graph: &Graph,
        nearest: impl FnOnce(Vector) -> Option<Vector>,
    ) -> Muzzle {
        let position = current_position(graph, node).unwrap_or_default();
        let rotation = current_rotation(graph, node);
        let goal = match *self.aim {
            _ if !self.pattern.is_aimed() => None,
            aim if aim.is_some() => current_position(graph, aim),
            _ => nearest(position),
        };
        let direction = goal.map_or(rotation * space.forward(), |goal| goal - position);
        Muzzle { position, direction, up: rotation * Vector::y() }
    }

    pub(super) fn fire(
        &self,
        volleys: std::ops::Range<u64>,
        muzzle: &Muzzle,
        swarm: &mut SwarmControl,
    ) -> Result<(), SwarmError> {
        for volley in volleys {
            let mut shot = swarm.fire(muzzle.position, muzzle.direction);
            shot.up = muzzle.up;
            shot.in_pattern(&self.pattern, volley)?;
        }
        Ok(())
    }

    fn try_to_fire(&mut self, swarms: &Swarms, ctx: &mut ScriptContext) -> Result<(), String> {
        let (node, graph) = (ctx.handle, &ctx.scene.graph);
        if let Some(mistake) = self.mistakes(node, graph).into_iter().next() {
            return Err(mistake);
        }
        let volleys = self.advance(ctx.dt);
        if volleys.is_empty() {
            return Ok(());
        }
        let swarm = self.swarm_in(node, graph).ok_or(NO_SWARM)?;
        let nearest = |point: Vector| {
            swarms.nearest_target(ctx.scene_handle, graph, swarm.hits.layers.0, point, node)
        };
        let (muzzle, swarm) = (self.muzzle(node, *swarm.space, graph, nearest), swarm.handle());
        match &mut SwarmControl::of(swarm, ctx.caller()) {
            // The swarm has told of its own mistake.
            SwarmControl { swarm: None, .. } | SwarmControl { mistake: Some(_), .. } => Ok(()),
            control => self.fire(volleys, &muzzle, control).map_err(|cause| cause.to_string()),
        }
    }
}

/// A prefab may be spawned below a swarm, so only a running emitter can tell.
const NO_SWARM: &str =
    "Swarm Emitter field Swarm is not set, and there is no Swarm at or above this node.";

impl ScriptTrait for SwarmEmitter {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if !*self.is_on {
            self.restart();
        } else if let Some(swarms) = required::<Swarms>(&ctx.plugins).cloned() {
            if let Err(mistake) = self.try_to_fire(&swarms, ctx) {
                swarms.log_once(node_name(&ctx.scene.graph, ctx.handle), &mistake);
            }
        }
        Ok(())
    }
}
