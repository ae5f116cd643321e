//! What a debugger sees of a running chart, and what it can tell one.

use super::{
    instance::Instance,
    run::{Cause, Record},
    Chart, ChartSnapshot, Value,
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{node::Node, Scene, SceneContainer},
};
use serde::{Deserialize, Serialize};

/// A script in a running game.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct InstanceId {
    scene: [u32; 2],
    node: [u32; 2],
    script: usize,
}

/// Something that a chart is told.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Order {
    /// An event.
    Send(String),
    /// A variable's new value.
    Set(String, Value),
    /// The end of its holds.
    Ready,
    /// Where to go on from.
    Restore(Box<ChartSnapshot>),
}

/// One running chart, in full.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct InstanceView {
    /// The path of its chart.
    pub file: String,
    /// Each active state, with its seconds and whether it holds.
    pub active: Vec<(String, f64, bool)>,
    /// Its variables.
    pub variables: Vec<(String, Value)>,
    /// Its last transitions with their causes, the latest first.
    pub history: Vec<String>,
    /// The label of the latest.
    pub last_transition: Option<String>,
}

impl InstanceId {
    pub(crate) fn new(scene: Handle<Scene>, node: Handle<Node>, script: usize) -> Self {
        Self {
            scene: [scene.index(), scene.generation()],
            node: [node.index(), node.generation()],
            script,
        }
    }

    fn chart(self, scenes: &mut SceneContainer) -> Option<&mut Chart> {
        let scene = scenes.try_get_mut(Handle::new(self.scene[0], self.scene[1])).ok()?;
        let node = scene.graph.try_get_node_mut(Handle::new(self.node[0], self.node[1])).ok()?;
        node.script_mut(self.script)?.cast_mut()
    }
}

impl Chart {
    /// The path of the chart that it is running.
    pub(crate) fn running_file(&self) -> Option<&str> {
        Some(&self.progress.instance.as_ref()?.program.file)
    }
}

/// A variable changes at once, also in a pause. Anything else waits for the chart's next update.
pub(crate) fn tell(id: InstanceId, order: Order, scenes: &mut SceneContainer) {
    let Some(chart) = id.chart(scenes) else { return };
    if let (Order::Set(variable, value), Some(instance)) = (&order, &mut chart.progress.instance) {
        let result = instance.run.set(variable, value.clone(), &instance.program);
        instance.run.errors.extend(result.err());
        chart.progress.wake_at = 0.0;
    } else {
        chart.tell_later(order);
    }
}

pub(crate) fn view_of(id: InstanceId, scenes: &mut SceneContainer) -> Option<InstanceView> {
    let progress = &mut id.chart(scenes)?.progress;
    let instance = progress.instance.as_mut()?;
    instance.run.sleep_until(progress.now);
    let Instance { program, run, .. } = &**instance;
    let active = |at: usize| {
        (program.states[at].name.to_string(), run.time_in(at).unwrap_or(0.0), run.is_held(at))
    };
    let names = program.variables.iter().map(|variable| variable.name.clone());
    Some(InstanceView {
        file: program.file.clone(),
        active: run.active().map(active).collect(),
        variables: names.zip(run.values().iter().cloned()).collect(),
        history: run.history.iter().rev().map(|record| explain(record, instance)).collect(),
        last_transition: run
            .history
            .back()
            .map(|record| program.transitions[record.transition].label.clone()),
    })
}

fn explain(record: &Record, Instance { program, .. }: &Instance) -> String {
    let transition = &program.transitions[record.transition];
    let mut causes = Vec::new();
    match record.cause {
        Cause::Event(event) if event != 0 => {
            causes.push(format!("got {}", program.events.name(event)))
        }
        Cause::HoldEnded => causes.push("the hold ended".to_owned()),
        _ => (),
    }
    for (&variable, value) in transition.guard_inputs.variables.iter().zip(&record.values) {
        let value = if let Value::Number(number) = value {
            format!("{number:.2}")
        } else {
            value.to_string()
        };
        causes.push(format!("{} was {value}", program.variables[variable].name));
    }
    let causes = if causes.is_empty() { String::new() } else { format!(": {}", causes.join(", ")) };
    format!("{:.2} s  {}{causes}", record.time, transition.label)
}
