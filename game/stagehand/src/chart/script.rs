//! The script that runs a chart on a node.

use super::{
    animation, instance::Instance, Action, ChartResource, ChartSnapshot, Charts, Order, Variable,
    MAX_WAITING,
};
use crate::{
    context::{required, Caller, Context},
    deadline::reached,
    macros::derives::*,
    manager::node_name,
    pool::PoolAccess,
    saved_fields::InSavedGame,
};
use fyrox::{
    core::{log::Log, pool::Handle},
    plugin::error::GameResult,
    scene::{graph::Graph, node::Node},
    script::{ScriptContext, ScriptTrait},
};

/// Runs a statechart on its node. It starts in its first update, or when a script first asks it.
#[derive(Visit, Reflect, Debug, Clone, Default, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f0c6f0e-51b7-4b53-9a55-6f1d0a7cb000")]
#[visit(optional)]
#[non_exhaustive]
pub struct Chart {
    /// The .chart or .scxml file.
    #[reflect(tag = "start")]
    pub chart: InheritableVariable<Option<ChartResource>>,
    /// Variables of the chart that start with another value on this node.
    #[reflect(tag = "start")]
    pub variables: InheritableVariable<Vec<Variable>>,
    /// The animation player that Animate uses. With none, it is the first at or below this node, or else one beside it.
    pub animations: InheritableVariable<Handle<Node>>,
    #[reflect(hidden)]
    pub(super) progress: Progress,
}

/// How far the chart has got. A saved scene holds it.
#[derive(Debug, Clone, Default)]
pub(super) struct Progress {
    /// Seconds of the chart's own time.
    pub now: f64,
    /// Until then an update has nothing to do.
    pub wake_at: f64,
    /// `None` before its start, and while it is at work.
    pub instance: Option<Box<Instance>>,
    /// What it was told before it had an instance.
    orders: Vec<Order>,
    /// It had stopped when it was saved, and its node was about to go.
    was_leaving: bool,
}

impl Chart {
    /// A script that runs `chart`.
    pub fn new(chart: ChartResource) -> Self {
        Self { chart: Some(chart).into(), ..Self::default() }
    }

    /// The script, with another start for one of the chart's variables.
    #[must_use]
    pub fn with_variable(mut self, name: &str, value: impl Into<super::Value>) -> Self {
        self.variables.push(Variable::new(name, value));
        self
    }

    /// The active states that have none inside them. Before its start there are none.
    pub fn current(&self) -> Vec<&str> {
        self.progress.instance.as_ref().map(|it| it.run.leaves(&it.program)).unwrap_or_default()
    }

    /// Forgets how far it has got, with no exit actions, so that it starts again.
    pub fn reset(&mut self) {
        self.progress = Progress::default();
    }

    /// Leaves an order for the next time that the chart can act.
    pub(super) fn tell_later(&mut self, order: Order) {
        let progress = &mut self.progress;
        let orders = progress
            .instance
            .as_mut()
            .map_or(&mut progress.orders, |instance| &mut instance.orders);
        orders.extend((orders.len() < MAX_WAITING).then_some(order));
        progress.wake_at = 0.0;
    }

    /// Makes its instance, if its file can run. `caller` is this script.
    pub(super) fn instantiate(&mut self, caller: &mut Caller) -> Option<Box<Instance>> {
        // A released instance's scripts may run until the frame ends, and must not start it again.
        let node = caller.node;
        if !caller.pools().is_in_play(node) {
            return None;
        }
        let charts = required::<Charts>(caller.plugins)?;
        let Some(resource) = &*self.chart else {
            let node = node_name(&caller.scene.graph, node);
            charts.log_once(format!("Node \"{node}\": {NO_CHART}"));
            return None;
        };
        let program = charts.program(resource, caller.resources)?;
        let mut instance = Instance::new(self, program, caller)?;
        instance.orders = std::mem::take(&mut self.progress.orders);
        Some(Box::new(instance))
    }

    pub(super) fn put_back(&mut self, instance: Box<Instance>) {
        self.progress.now = instance.run.now();
        self.progress.wake_at = instance.sleeps_until();
        self.progress.instance = Some(instance);
    }

    #[inline(never)]
    fn wake(&mut self, ctx: &mut ScriptContext) {
        if self.progress.was_leaving {
            self.reset();
            return ctx.pools().release_self();
        }
        let instance =
            self.progress.instance.take().or_else(|| self.instantiate(&mut ctx.caller()));
        let Some(mut instance) = instance else { return };
        let (dt, was_leaving) = (f64::from(ctx.dt), instance.is_leaving);
        let stepped = instance.drive(self.progress.now, ctx.caller(), |stepper| {
            stepper.advance_to(stepper.run.now() + dt)
        });
        // Scripts that listen get a frame to hear the exits in.
        let leaves = instance.is_leaving && (was_leaving || instance.run.listeners.is_empty());
        if stepped.is_some() && !leaves {
            return self.put_back(instance);
        }
        self.reset();
        if stepped.is_some() {
            ctx.pools().release_self();
        }
    }

    pub(crate) fn mistakes(&self, node: Handle<Node>, graph: &Graph) -> Vec<String> {
        let Some(resource) = &*self.chart else { return vec![NO_CHART.to_owned()] };
        let state = resource.state();
        let Some(chart) = state.data_ref() else { return Vec::new() };
        let mut mistakes = Vec::new();
        for Variable { name, value } in self.variables.iter() {
            let cause = match chart.variables.iter().find(|known| known.name == *name) {
                Some(known) => known.value.accept(value.clone()).err(),
                None => Some("the chart has no such variable".to_owned()),
            };
            mistakes
                .extend(cause.map(|cause| format!("Chart field Variables, \"{name}\": {cause}.")));
        }
        let player = animation::player_of(*self.animations, node, graph);
        for action in chart.actions() {
            let Action::Animate { animation } = action else { continue };
            let (name, line) =
                (animation.trim(), format!("Chart: {}", animation::lacking(animation.trim())));
            if !name.is_empty() && !animation::has(name, player, graph) && !mistakes.contains(&line)
            {
                mistakes.push(line);
            }
        }
        mistakes
    }
}

const NO_CHART: &str = "Chart field Chart is not set. Choose a file.";

impl ScriptTrait for Chart {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let then = self.progress.now + f64::from(ctx.dt);
        if reached(then, self.progress.wake_at) {
            self.wake(ctx);
        } else {
            self.progress.now = then;
        }
        Ok(())
    }
}

impl Progress {
    pub fn is_to_be_restored(&self) -> bool {
        matches!(self.orders.first(), Some(Order::Restore(_)))
    }

    fn snapshot(&mut self, in_saved_game: bool) -> Option<ChartSnapshot> {
        let orders = self.instance.as_ref().map_or(&self.orders, |instance| &instance.orders);
        if let Some(Order::Restore(saved)) = orders.first() {
            return Some(saved.as_ref().clone());
        }
        let instance = self.instance.as_mut()?;
        instance.run.sleep_until(self.now);
        let mut snapshot = instance.run.snapshot(&instance.program);
        snapshot.listeners = in_saved_game.then(|| instance.run.listeners.save());
        Some(snapshot)
    }
}

impl Visit for Progress {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let in_saved_game = visitor.blackboard.get::<InSavedGame>().is_some();
        let saved = self.snapshot(in_saved_game).filter(|_| !visitor.is_reading());
        let mut text =
            saved.and_then(|saved| serde_json::to_string(&saved).ok()).unwrap_or_default();
        text.visit(name, visitor)?;
        if visitor.is_reading() && !text.is_empty() {
            match serde_json::from_str(&text) {
                Ok(saved) => {
                    *self = Self { orders: vec![Order::Restore(saved)], ..Self::default() }
                }
                Err(cause) => Log::err(format!(
                    "A saved Chart starts again, as its progress is damaged: {cause}."
                )),
            }
        }
        if in_saved_game {
            self.was_leaving |= self.instance.as_ref().is_some_and(|instance| instance.is_leaving);
            self.was_leaving.visit("IsLeaving", visitor)?;
        }
        Ok(())
    }
}
