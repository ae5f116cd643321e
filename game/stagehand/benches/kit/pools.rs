//! Pools against the engine's instantiate and remove, and against a pool with no reset.

use crate::{
    heap::{allocations, live_bytes},
    meter::{in_turns, measure, percentile},
    support::plain,
    ways::{bullet, prefabs, skinned, Spawner, Way},
};
use criterion::Criterion;
use fyrox::{graph::SceneGraph, scene::node::Node};
use std::time::Instant;

/// Instances spawned and released in each timed cycle.
const BATCH: u32 = 100;

pub fn spawn(c: &mut Criterion) -> Vec<String> {
    let line = |(name, prefab)| {
        let spawners = [Way::Engine, Way::Full, Way::Bare, Way::RootOnly].map(|way| {
            let mut spawner = Spawner::new(way, &prefab, BATCH);
            measure(c, &format!("spawn/{name}/{way:?}"), || spawner.cycle(BATCH));
            spawner
        });
        let [engine, full, bare, narrowed] =
            in_turns(spawners.map(|mut it| move || it.cycle(BATCH)))
                .map(|cycle| cycle / f64::from(BATCH));
        format!(
            "{name}: engine {engine:.0} ns, full {full:.0} ns ({:.1}x faster); bare {bare:.0} ns, narrowed {narrowed:.0} ns ({:.2}x)",
            engine / full,
            narrowed / bare,
        )
    };
    prefabs().into_iter().chain([("skinned, 60 tracks", skinned(60))]).map(line).collect()
}

/// The engine's share is counted by making the same engine calls with no pool: cloning each node,
/// adding it, placing it and taking it out.
pub fn heap(_: &mut Criterion) -> Vec<String> {
    const ROUNDS: u32 = 31 * BATCH;
    let line = |(name, prefab)| {
        let [engine, full, narrowed] = [Way::Engine, Way::Full, Way::RootOnly].map(|way| {
            let mut spawner = Spawner::new(way, &prefab, ROUNDS);
            (0..2).for_each(|_| spawner.cycle(ROUNDS));
            let spawning = allocations(|| spawner.spawn(ROUNDS));
            spawner.stage.steps(1);
            (spawning + allocations(|| spawner.release(ROUNDS))) as f64 / f64::from(ROUNDS)
        });
        let share = engines_share(&mut Spawner::new(Way::Full, &prefab, 1), ROUNDS);
        format!(
            "{name}: allocations a spawn and release: instantiate {engine:.1}, narrowed {narrowed:.2}, full {full:.2}, of which the engine's {share:.2}"
        )
    };
    prefabs().map(line).into()
}

fn engines_share(spawner: &mut Spawner, rounds: u32) -> f64 {
    spawner.spawn(1);
    let graph = spawner.stage.graph();
    let root = graph.find_from_root(&mut |node| node.is_resource_instance_root()).unwrap().0;
    let order: Vec<_> = graph.traverse_handle_iter(root).collect();
    let parents: Vec<_> =
        order.iter().map(|&h| order.iter().position(|&p| p == graph[h].parent())).collect();
    order.iter().rev().for_each(|&handle| graph.isolate_node(handle));
    let originals: Vec<Node> = order.iter().map(|&handle| graph[handle].clone()).collect();
    let (scene_root, mut handles) = (graph.root(), Vec::with_capacity(order.len()));
    let total = allocations(|| {
        for _ in 0..rounds {
            for (node, parent) in originals.iter().zip(&parents) {
                graph.set_root(parent.map_or(scene_root, |at| handles[at]));
                handles.push(graph.add_node(node.clone()));
            }
            graph.set_root(scene_root);
            graph[handles[0]].set_position(Default::default());
            graph.remove_node(handles[0]);
            handles.clear();
        }
    });
    // Less the box of each node, which the pool keeps.
    total as f64 / f64::from(rounds) - originals.len() as f64
}

pub fn scale(c: &mut Criterion) -> Vec<String> {
    let thing = plain("1 node");
    let line = |size: u32| {
        let mut spawner = Spawner::new(Way::Full, &thing, size);
        let idle =
            measure(c, &format!("scale/idle/{size}"), || spawner.cycle(BATCH)) / f64::from(BATCH);
        spawner.spawn(size);
        let mut turns = 0;
        let in_use = measure(c, &format!("scale/in use/{size}"), || {
            spawner.release(1);
            spawner.spawn(1);
            turns += 1;
            // A frame after each instance has been replaced once.
            if turns % size == 0 {
                spawner.stage.steps(1);
            }
        });
        format!("pool of {size}: {idle:.0} ns a spawn with the rest idle, {in_use:.0} ns with all in use")
    };
    [100, 1_000, 10_000, 100_000].map(line).into()
}

pub fn idle(c: &mut Criterion) -> Vec<String> {
    let thing = plain("1 node");
    let mut frame = |name: &str, way, size, used| {
        let mut spawner = Spawner::new(way, &thing, size);
        spawner.cycle(used);
        measure(c, &format!("idle/{name}"), || spawner.stage.steps(1)) / 1000.0
    };
    let empty = frame("none", Way::Full, 0, 0);
    let disabled = frame("disabled", Way::Bare, 10_000, 0) - empty;
    [("100 at a time", BATCH), ("all at once", 10_000)]
        .map(|(name, used)| {
            let added = frame(name, Way::Full, 10_000, used) - empty;
            format!("10,000 idle, used {name}: {added:+.1} µs a frame; disabled nodes +{disabled:.0} µs ({:.3}x)", added / disabled)
        })
        .into()
}

/// 18 bullets a frame, each living a second.
pub fn stress(_: &mut Criterion) -> Vec<String> {
    let line = |(way, frames): (Way, usize)| {
        let mut spawner = Spawner::new(way, &bullet(), 1_100);
        let mut times = Vec::with_capacity(frames);
        let mut warm = 0;
        for frame in 0..frames + 5_000 {
            let start = Instant::now();
            spawner.release(if frame < 60 { 0 } else { 18 });
            spawner.spawn(18);
            spawner.stage.steps(1);
            match frame {
                ..5_000 => warm = live_bytes(),
                _ => times.push(start.elapsed().as_secs_f64() * 1000.0),
            }
        }
        let growth = live_bytes().wrapping_sub(warm) as isize;
        let [p50, p99] = [50, 99].map(|percent| percentile(&mut times, percent));
        format!("1,080 bullets a second, {way:?}: p50 {p50:.2} ms, p99 {p99:.2} ms; heap {growth:+} bytes over {frames} frames")
    };
    [(Way::Engine, 10_000), (Way::Full, 100_000)].map(line).into()
}
