//! Routines, filling pools behind a loading screen, and the link to the editor.

use crate::{
    meter::{in_turns, measure, percentile},
    support::*,
    ways::prefabs,
};
use criterion::Criterion;
use fyrox::script::ScriptContext;
use fyrox_stagehand::{pool::PoolRow, Services};
use std::time::Instant;

/// Each scene has the same 10,000 nodes, so a figure is what the routines or the scripts add to those.
pub fn routines(_: &mut Criterion) -> Vec<String> {
    let scene = |has_scripts: bool, start: fn(&mut ScriptContext)| {
        let mut stage = Stage::bare();
        for _ in 0..10_000 {
            let base = named("Timer");
            stage.add(if has_scripts { base.with_script(Hook::default()) } else { base });
        }
        stage.act(move |ctx| (0..10_000).for_each(|_| start(ctx)));
        stage.steps(3);
        stage
    };
    let empty = scene(false, |_| ());
    let polling = scene(true, |_| ());
    let waiting = scene(false, |ctx| {
        ctx.routines().start(|routine| async move { routine.seconds(1e9).await });
    });
    let waking = scene(false, |ctx| {
        ctx.routines().start(|routine| async move {
            loop {
                routine.frame().await;
            }
        });
    });
    let [empty, polling, waiting, waking] =
        in_turns([empty, polling, waiting, waking].map(|mut stage| move || stage.steps(1)))
            .map(|frame| frame / 1e3);
    let [polling, waiting, waking] = [polling, waiting, waking].map(|frame| frame - empty);
    vec![format!("10,000 nodes take {empty:.0} µs a frame; a script on each {polling:+.0} µs, as many waiting routines {waiting:+.0} µs, waking ones {waking:+.0} µs ({:.2}x the scripts)", waking / polling)]
}

pub fn filling(_: &mut Criterion) -> Vec<String> {
    let mut stage =
        Stage::new(prefabs().iter().map(|(_, prefab)| PoolRow::new(prefab, 20_000)).collect());
    *stage.manager().fill_budget_ms = 4.0;
    let mut frames = Vec::new();
    let mut full = false;
    while !full {
        let start = Instant::now();
        stage.steps(1);
        full = stage.pools().progress() == 1.0;
        frames.push(start.elapsed().as_secs_f64() * 1000.0);
    }
    let (p50, count) = (percentile(&mut frames, 50), frames.len());
    vec![format!(
        "filling 60,000 instances at 4 ms a frame: {count} frames, p50 {p50:.2} ms, worst {:.2} ms",
        frames[count - 1]
    )]
}

/// The game talks five times a second, so at 60 frames a second one frame in twelve pays.
pub fn link(c: &mut Criterion) -> Vec<String> {
    let mut stage =
        Stage::new((0..100).map(|at| PoolRow::new(&plain(&format!("Prefab {at}")), 10)).collect());
    let folder = tempfile::tempdir().unwrap();
    let alone = measure(c, "link/alone", || stage.steps(12));
    let linked = measure(c, "link/linked", || {
        // Connecting makes the next frame talk at once.
        stage.kit.monitor.connect(folder.path());
        stage.steps(12);
    });
    let cost = (linked - alone) / 12.0 / 1000.0;
    vec![format!(
        "the editor link with 100 pools: {cost:.1} µs a frame, {:.2}% of a frame at 60 Hz",
        cost / 166.67
    )]
}
