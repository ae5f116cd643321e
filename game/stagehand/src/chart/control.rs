//! How a script reaches a chart.

use super::{
    instance::Instance,
    run::{state_number, Stepper},
    Chart, ChartSnapshot, Charts, Order, StateChange, Value,
};
use crate::{
    context::{plugin, service, Caller, Context},
    manager::node_name,
    pool::PoolAccess,
};
use fyrox::{core::pool::Handle, graph::SceneGraph, scene::node::Node};

/// One running chart. Get it from [`Services::chart`](crate::Services::chart) or
/// [`chart_of`](crate::Services::chart_of). A missing chart, state or variable is logged once.
///
/// ```
/// use fyrox_stagehand::prelude::*;
///
/// fn count_jumps(jumps: &mut u32, ctx: &mut ScriptContext) {
///     for change in ctx.chart().changes() {
///         if change.entered() == Some("Jump") {
///             *jumps += 1;
///         }
///     }
/// }
/// ```
pub struct ChartControl<'a> {
    caller: Caller<'a>,
    asked_at: Handle<Node>,
    place: Place,
}

#[derive(Clone, Copy)]
enum Place {
    /// A node, and the script's place on it.
    Script(Handle<Node>, usize),
    /// The chart of this node is in one of the game's own actions.
    Busy(Handle<Node>),
    Nowhere,
}

impl<'a> ChartControl<'a> {
    pub(crate) fn near(node: Handle<Node>, caller: Caller<'a>) -> Self {
        let graph = &caller.scene.graph;
        let children = graph.try_get_node(node).map_or(&[][..], |node| node.children());
        let parent = |&below: &Handle<Node>| Some(graph.try_get_node(below).ok()?.parent());
        let above = std::iter::successors(parent(&node), parent);
        let charts = plugin::<Charts>(caller.plugins);
        let place_on = |node: Handle<Node>| {
            if charts.is_some_and(|charts| charts.is_in_call(caller.scene_handle, node)) {
                return Some(Place::Busy(node));
            }
            let holder = graph.try_get_node(node).ok()?;
            let is_chart = |&at: &usize| {
                holder.script(at).is_some_and(|script| script.cast::<Chart>().is_some())
            };
            Some(Place::Script(node, (0..holder.script_count()).find(is_chart)?))
        };
        let place =
            [node].into_iter().chain(children.iter().copied()).chain(above).find_map(place_on);
        Self { caller, asked_at: node, place: place.unwrap_or(Place::Nowhere) }
    }

    /// The node of the Chart script, if there is one. It logs nothing.
    pub fn node(&self) -> Option<Handle<Node>> {
        match self.place {
            Place::Script(node, _) | Place::Busy(node) => Some(node),
            Place::Nowhere => None,
        }
    }

    /// Sends an event. Every transition that follows from it is taken before this returns.
    pub fn send(&mut self, event: &str) {
        if self.drive(|stepper| stepper.send(event)).is_none() {
            self.tell_later(Order::Send(event.to_owned()));
        }
    }

    /// Sets a variable. Guards see it at the next event, question or update, so several can be set together.
    pub fn set(&mut self, variable: &str, value: impl Into<Value>) {
        let value = value.into();
        let done = self.drive(|stepper| {
            let result = stepper.run.set(variable, value.clone(), stepper.program);
            stepper.run.errors.extend(result.err());
        });
        if done.is_none() {
            self.tell_later(Order::Set(variable.to_owned(), value));
        }
    }

    /// Ends the hold of every state that holds. A transition that was waiting for it is taken.
    pub fn ready(&mut self) {
        let done = self.ask(|stepper| {
            stepper.run.end_holds();
            stepper.settle();
            Ok(())
        });
        if done.is_none() {
            self.tell_later(Order::Ready);
        }
    }

    /// The value of a variable.
    pub fn get(&mut self, variable: &str) -> Option<Value> {
        self.ask(|stepper| stepper.run.get(variable, stepper.program).cloned())
    }

    /// The value of a `Number` or a `Whole`, or else 0.
    pub fn number(&mut self, variable: &str) -> f32 {
        self.get(variable).and_then(|value| value.as_number()).unwrap_or(0.0) as f32
    }

    /// Whether a state is active.
    pub fn is_in(&mut self, state: &str) -> bool {
        self.time_in(state).is_some()
    }

    /// Seconds since a state was entered, if it is active.
    pub fn time_in(&mut self, state: &str) -> Option<f32> {
        let seconds =
            self.ask(|stepper| Ok(stepper.run.time_in(state_number(state, stepper.program)?)))??;
        Some(seconds as f32)
    }

    /// The active states that have none inside them, in the chart's order.
    pub fn current(&mut self) -> Vec<String> {
        let names = |stepper: &mut Stepper| {
            Ok(stepper.run.leaves(stepper.program).into_iter().map(str::to_owned).collect())
        };
        self.ask(names).unwrap_or_default()
    }

    /// Whether it has reached an outermost final state.
    pub fn is_finished(&mut self) -> bool {
        self.ask(|stepper| Ok(stepper.run.is_finished())).unwrap_or(false)
    }

    /// The states that were entered and left since the calling script last asked, in order. The first
    /// call gives the entries of those that are active.
    pub fn changes(&mut self) -> Vec<StateChange> {
        let listener = (self.caller.node, self.caller.script);
        self.drive(|stepper| stepper.run.listen(listener, stepper.program));
        self.ask(|stepper| Ok(stepper.run.take_changes(listener))).unwrap_or_default()
    }

    /// All that the chart is at this moment, for a section of a save.
    pub fn snapshot(&mut self) -> Option<ChartSnapshot> {
        self.ask(|stepper| Ok(stepper.run.snapshot(stepper.program)))
    }

    /// Goes on from where `snapshot` was taken, with no entry or exit actions.
    pub fn restore(&mut self, snapshot: &ChartSnapshot) {
        self.tell_later(Order::Restore(Box::new(snapshot.clone())));
        self.drive(|_| ());
    }

    /// Asks a chart that is at rest. An error is logged.
    #[inline]
    fn ask<R>(&mut self, question: impl FnOnce(&mut Stepper) -> Result<R, String>) -> Option<R> {
        self.drive(|stepper| {
            if stepper.run.is_unsettled() {
                stepper.settle();
            }
            question(stepper).map_err(|cause| stepper.run.errors.push(cause)).ok()
        })?
    }

    /// `None` if the chart cannot act now.
    #[inline]
    fn drive<R>(&mut self, act: impl FnOnce(&mut Stepper) -> R) -> Option<R> {
        let Place::Script(node, script) = self.place else {
            self.complain();
            return None;
        };
        let progress = &mut self.script()?.progress;
        let (now, instance) = (progress.now, progress.instance.take());
        let mut instance = instance.or_else(|| self.instantiate(node, script))?;
        let result = instance.drive(now, Caller { node, script, ..self.caller.caller() }, act);
        match self.script() {
            Some(chart) if result.is_some() => chart.put_back(instance),
            // An action has released it, so nothing is left to tell.
            _ => self.place = Place::Busy(node),
        }
        result
    }

    fn instantiate(&mut self, node: Handle<Node>, script: usize) -> Option<Box<Instance>> {
        let mut chart = std::mem::take(self.script()?);
        let instance = chart.instantiate(&mut Caller { node, script, ..self.caller.caller() });
        *self.script()? = chart;
        instance
    }

    #[inline]
    fn script(&mut self) -> Option<&mut Chart> {
        let Place::Script(node, script) = self.place else { return None };
        self.caller.scene.graph.try_get_node_mut(node).ok()?.script_mut(script)?.cast_mut()
    }

    fn tell_later(&mut self, order: Order) {
        if let Place::Busy(node) = self.place {
            service::<Charts>(self.caller.plugins).tell_after_call(
                self.caller.scene_handle,
                node,
                order,
            );
        } else if let Place::Script(node, _) = self.place {
            // An order to a released instance would reach its next use.
            let is_in_play = self.caller.pools().is_in_play(node);
            if let Some(chart) = self.script().filter(|_| is_in_play) {
                chart.tell_later(order);
            }
        }
    }

    fn complain(&self) {
        // A node that has just been released is no mistake.
        if matches!(self.place, Place::Nowhere)
            && self.caller.scene.graph.is_valid_handle(self.asked_at)
        {
            let node = node_name(&self.caller.scene.graph, self.asked_at);
            service::<Charts>(self.caller.plugins).log_once(format!(
                "Node \"{node}\" has no Chart script, and nor has a child of it or a node above it. Add one."
            ));
        }
    }
}
