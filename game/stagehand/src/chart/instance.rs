//! The chart of one Chart script, at work in a scene.

use super::{
    program::Program,
    run::{Run, Stepper},
    stage::Stage,
    Chart, ChartResource, ChartSnapshot, Charts, InstanceId, Order, Variable,
};
use crate::{
    context::{service, Caller, Context},
    manager::node_name,
    pool::PoolAccess,
    Random,
};
use fyrox::{core::pool::Handle, graph::SceneGraph, rand::RngCore, scene::node::Node};
use std::sync::{atomic::Ordering::Relaxed, Arc};

#[derive(Debug, Clone)]
pub(super) struct Instance {
    pub program: Arc<Program>,
    pub run: Run,
    resource: ChartResource,
    overrides: Vec<Variable>,
    animations: Handle<Node>,
    /// What it was told while it could not act.
    pub orders: Vec<Order>,
    /// It has stopped, and its node goes with the script's next update.
    pub is_leaving: bool,
}

impl Instance {
    /// It has not started. `caller` is the Chart script.
    pub fn new(chart: &Chart, program: Arc<Program>, caller: &mut Caller) -> Option<Self> {
        // One that is restored has dice of its own, and must leave the stream as it was saved.
        let mut stream = service::<Random>(caller.plugins).stream("charts");
        let seed = if chart.progress.is_to_be_restored() { 0 } else { stream.next_u64() };
        let mut instance = Self {
            run: Run::default(),
            program,
            resource: (*chart.chart).clone()?,
            overrides: chart.variables.to_vec(),
            animations: *chart.animations,
            orders: Vec::new(),
            is_leaving: false,
        };
        instance.run = instance.fresh_run(seed);
        // Any other pool makes the script anew.
        let (node, mut pools) = (caller.node, caller.pools());
        if pools.lease_of(node).is_some_and(|lease| pools.keeps_state(lease)) {
            pools.on_release(node, "chart", move |graph| {
                if let Ok(node) = graph.try_get_node_mut(node) {
                    node.try_get_scripts_mut::<Chart>().for_each(Chart::reset);
                }
            });
        }
        Some(instance)
    }

    fn fresh_run(&self, seed: u64) -> Run {
        let mut run = Run::new(&self.program, seed);
        for Variable { name, value } in &self.overrides {
            let result = run.set(name, value.clone(), &self.program);
            run.errors.extend(result.err().map(|cause| format!("field Variables: {cause}")));
        }
        run
    }

    /// Catches up with the file and with its orders, and does `act`. `caller` is the Chart script, and
    /// `now` its time. Returns `None` if an action has released the node.
    #[inline]
    pub fn drive<R>(
        &mut self,
        now: f64,
        caller: Caller,
        act: impl FnOnce(&mut Stepper) -> R,
    ) -> Option<R> {
        let mut stage = Stage {
            caller,
            animations: self.animations,
            errors: Vec::new(),
            has_called_game: false,
        };
        self.run.sleep_until(now);
        if self.program.is_outdated.load(Relaxed) {
            self.follow_file(&mut stage);
        }
        for order in std::mem::take(&mut self.orders) {
            self.obey(order, &mut stage);
        }
        let mut stepper = Stepper { program: &self.program, run: &mut self.run, host: &mut stage };
        let result = act(&mut stepper);
        if stepper.run.wants_release && !self.is_leaving {
            stepper.stop();
            self.is_leaving = true;
        }
        if !self.run.errors.is_empty() || !stage.errors.is_empty() || self.run.breakpoint.is_some()
        {
            self.report(&mut stage);
        }
        let node = stage.caller.node;
        (!stage.has_called_game || stage.caller.pools().is_in_play(node)).then_some(result)
    }

    fn obey(&mut self, order: Order, stage: &mut Stage) {
        match order {
            Order::Send(event) => {
                Stepper { program: &self.program, run: &mut self.run, host: stage }.send(&event)
            }
            Order::Set(variable, value) => {
                stage.errors.extend(self.run.set(&variable, value, &self.program).err())
            }
            Order::Ready => self.run.end_holds(),
            Order::Restore(saved) => self.replace(&self.program.clone(), &saved, stage),
        }
    }

    /// Goes on in the edited chart. A variable whose start was edited takes the new value.
    fn follow_file(&mut self, stage: &mut Stage) {
        let charts: Charts = service(stage.caller.plugins);
        let Some(new) = charts.program(&self.resource, stage.caller.resources) else { return };
        let old = std::mem::replace(&mut self.program, new);
        let mut saved = self.run.snapshot(&old);
        for edited in
            self.program.variables.iter().filter(|variable| !old.variables.contains(variable))
        {
            saved.forget_variable(&edited.name);
        }
        self.replace(&old, &saved, stage);
        self.run.stir();
    }

    fn replace(&mut self, old: &Program, saved: &ChartSnapshot, stage: &mut Stage) {
        let fresh = self.fresh_run(0);
        Stepper { program: &self.program, run: &mut self.run, host: stage }
            .replace(fresh, old, saved);
    }

    fn report(&mut self, stage: &mut Stage) {
        let caller = stage.caller.caller();
        let charts: Charts = service(caller.plugins);
        let node = node_name(&caller.scene.graph, caller.node);
        for error in self.run.errors.drain(..).chain(stage.errors.drain(..)) {
            charts.log_once(format!("{} on node \"{node}\": {error}", self.program.file));
        }
        if let Some(state) = self.run.breakpoint.take() {
            let id = InstanceId::new(caller.scene_handle, caller.node, caller.script);
            charts.note_breakpoint(id, &self.program.states[state].name);
        }
    }

    /// The time until which its script can sleep.
    pub fn sleeps_until(&self) -> f64 {
        if self.is_leaving {
            return 0.0;
        }
        self.run.sleeps_until()
    }
}
