//! Charts: a transition against `statig` on the states of `machine.rs`, charts that wait against
//! empty scripts, and the debugger.

use crate::{
    heap::allocations,
    machine::theirs,
    meter::{in_turns, measure},
    support::*,
};
use criterion::Criterion;
use fyrox_stagehand::{
    chart::{Chart, ChartResource, ChartTrace, Statechart},
    monitor::{DebugReport, DebugRequest, Link},
    prelude::*,
};
use statig::prelude::IntoStateMachineExt;
use std::hint::black_box;

const ENTITIES: usize = 1_000;

const ENEMY: &str = r#"(states: [
    (name: "Alive"),
    (name: "Calm", parent: "Alive"),
    (name: "Idle", parent: "Calm", transitions: [(on: "change", to: "Attack")]),
    (name: "Fight", parent: "Alive"),
    (name: "Attack", parent: "Fight", transitions: [(on: "change", to: "Idle")]),
])"#;
const SLEEPER: &str = r#"(states: [(name: "Asleep", transitions: [(after: 1e9, to: "Asleep")])])"#;
const BLINKER: &str = r#"(states: [
    (name: "On", transitions: [(after: "random(0.2, 1)", to: "Off")]),
    (name: "Off", transitions: [(after: "random(0.2, 1)", to: "On")]),
])"#;

script! {
    /// Does nothing.
    Empty "7b1d2c60-0d0e-4c52-8d7e-0000000000c9" {
        /// Nothing.
        unused: bool,
    }
}

impl ScriptTrait for Empty {}

script! {
/// Only counts its time, so the engine's call reaches its memory.
Timer "7b1d2c60-0d0e-4c52-8d7e-0000000000ca" {}
running {
seconds: f32,
}
}

impl ScriptTrait for Timer {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.seconds += ctx.dt;
        Ok(())
    }
}

pub fn chart(c: &mut Criterion) -> Vec<String> {
    [transition(c), waiting(), debugger(c)].concat()
}

fn script_of(text: &str) -> Chart {
    Chart::new(ChartResource::new_embedded(Statechart::from_text(text, None).unwrap()))
}

fn crowd(count: usize, script: &(impl ScriptTrait + Clone)) -> (Stage, Vec<Handle<Node>>) {
    let mut stage = Stage::bare();
    let nodes = (0..count).map(|_| stage.add(named("Enemy").with_script(script.clone()))).collect();
    stage.steps(2);
    (stage, nodes)
}

fn transition(c: &mut Criterion) -> Vec<String> {
    let mut traces =
        vec![ChartTrace::start(&Statechart::from_text(ENEMY, None).unwrap(), 0).unwrap(); ENTITIES];
    let mut work =
        || black_box(&mut traces).iter_mut().for_each(|trace| trace.send(black_box("change")));
    work();
    let heap = allocations(&mut work);
    let ours = measure(c, "chart/transition/stagehand", work) / ENTITIES as f64;

    let start = |_| theirs::Enemy::default().uninitialized_state_machine().init();
    let mut machines: Vec<_> = (0..ENTITIES).map(start).collect();
    let theirs = measure(c, "chart/transition/statig", || {
        black_box(&mut machines)
            .iter_mut()
            .for_each(|machine| machine.handle(black_box(&theirs::Event::Change)));
    }) / ENTITIES as f64;

    let (mut stage, nodes) = crowd(ENTITIES, &script_of(ENEMY));
    let quiet = measure(c, "chart/transition/no events", || stage.steps(1));
    let quiet_heap = allocations(&mut || stage.steps(1));
    stage.add(named("Sender").with_script(Hook::on_update(move |_, ctx| {
        nodes.iter().for_each(|&node| ctx.chart_of(node).send(black_box("change")));
    })));
    let in_scene =
        (measure(c, "chart/transition/from a script", || stage.steps(1)) - quiet) / ENTITIES as f64;
    let scene_heap = allocations(&mut || stage.steps(1)).saturating_sub(quiet_heap);
    vec![
        format!("chart transition: {ours:.1} ns, statig {theirs:.1} ns ({:.2}x); {heap} allocations", ours / theirs),
        format!("chart transition from a script, with finding the node's chart: {in_scene:.1} ns; {scene_heap} allocations"),
    ]
}

fn waiting() -> Vec<String> {
    let stages = [
        crowd(10_000, &Empty::default()),
        crowd(10_000, &Timer::default()),
        crowd(10_000, &script_of(ENEMY)),
        crowd(10_000, &script_of(SLEEPER)),
    ];
    let [empty, timer, event, delay] =
        in_turns(stages.map(|(mut stage, _)| move || stage.steps(1)));
    vec![format!("a frame with 10,000 empty scripts: {:.0} µs; with timers {:.2}x, with charts that wait for an event {:.2}x, for a delay {:.2}x", empty / 1e3, timer / empty, event / empty, delay / empty)]
}

fn debugger(c: &mut Criterion) -> Vec<String> {
    let (mut stage, _) = crowd(ENTITIES, &script_of(BLINKER));
    let alone = measure(c, "chart/debugger/without", || stage.steps(12));
    let folder = tempfile::tempdir().unwrap();
    let (mut editor, mut request) = (Link::debugger(folder.path()), DebugRequest::default());
    stage.kit.monitor.connect(folder.path());
    stage.steps(1);
    request.watched = editor.receive::<DebugReport>().map(|report| report.instances[0].0);
    editor.send(&request).unwrap();
    let linked = measure(c, "chart/debugger/with", || {
        // Connecting makes the next frame talk at once.
        stage.kit.monitor.connect(folder.path());
        stage.steps(12);
    });
    let cost = (linked - alone) / 12.0 / 1000.0;
    vec![format!(
        "the debugger with 1,000 charts: {cost:.1} µs a frame, {:.2}% of a frame at 60 Hz",
        cost / 166.67
    )]
}
