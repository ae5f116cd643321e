//! A swarm against pooled bodies, pooled sprites and a bare loop, among 200 moving targets.
//!
//! A figure is for one projectile and frame: a whole frame of the engine, less one of the same scene
//! with a single projectile. What that single one costs is given apart, as the targets' share.

mod bare;
mod field;
mod nodes;

use crate::{heap::allocations, meter::percentile};
use bare::Bare;
use criterion::Criterion;
use field::{Field, Kind};
use fyrox_stagehand::swarm::Space;
use std::time::Instant;

const COUNT: usize = 100_000;
const NODES: usize = 5_000;

/// Runs one frame, with its render data or without.
type Frame<'a> = Box<dyn FnMut(bool) + 'a>;

/// The median nanoseconds of a frame of each, undrawn and drawn. They take turns, so that a machine
/// whose speed wanders slows them all alike.
fn drawn_and_not<const N: usize>(mut frames: [Frame; N]) -> [[f64; 2]; N] {
    let mut samples = [(); N].map(|()| [Vec::new(), Vec::new()]);
    for _ in 0..25 {
        for (frame, samples) in frames.iter_mut().zip(&mut samples) {
            for (is_drawn, samples) in [false, true].into_iter().zip(samples) {
                // The first frames warm the cache.
                (0..2).for_each(|_| frame(is_drawn));
                let start = Instant::now();
                (0..6).for_each(|_| frame(is_drawn));
                samples.push(start.elapsed().as_nanos() as f64 / 6.0);
            }
        }
    }
    samples.map(|pair| pair.map(|mut samples| percentile(&mut samples, 50)))
}

fn frame_of(space: Space, kind: Kind, count: usize) -> Frame<'static> {
    let mut field = Field::new(space, kind, count);
    Box::new(move |is_drawn| field.frame(is_drawn))
}

fn bare_frame(space: Space, count: usize) -> Frame<'static> {
    let mut bare = Bare::new(space, count);
    Box::new(move |is_drawn| bare.frame(is_drawn))
}

fn each(frame: [f64; 2], base: [f64; 2], count: usize) -> [f64; 2] {
    [0, 1].map(|at| (frame[at] - base[at]) / count as f64)
}

pub fn swarm(_: &mut Criterion) -> Vec<String> {
    [Space::TwoD, Space::ThreeD]
        .into_iter()
        .flat_map(|space| [side_by_side(space), sizes(space)])
        .flatten()
        .collect()
}

fn side_by_side(space: Space) -> Vec<String> {
    let [empty, base, swarm, threaded, walled, bare_base, bare, sprites, bodies] = drawn_and_not([
        frame_of(space, Kind::Swarm, 0),
        frame_of(space, Kind::Swarm, 1),
        frame_of(space, Kind::Swarm, COUNT),
        frame_of(space, Kind::Threads, COUNT),
        frame_of(space, Kind::Scenery, COUNT / 10),
        bare_frame(space, 1),
        bare_frame(space, COUNT),
        frame_of(space, Kind::Sprites, NODES),
        frame_of(space, Kind::Bodies, NODES),
    ]);
    let ([ours, drawn], [_, threaded]) = (each(swarm, base, COUNT), each(threaded, base, COUNT));
    let (bare, walled) = (each(bare, bare_base, COUNT), each(walled, base, COUNT / 10)[1]);
    let (sprites, bodies) = (each(sprites, empty, NODES), each(bodies, empty, NODES));
    let fit = |each: f64| (16.6e6 - base[1]) / each;
    let against = |name: &str, [plain, shown]: [f64; 2]| {
        format!(
            "  {name}: {shown:.1} ns ({:.2}x the swarm), undrawn {plain:.1} ns ({:.2}x)",
            shown / drawn,
            plain / ours
        )
    };
    vec![
        format!(
            "{space:?} swarm: {drawn:.1} ns, undrawn {ours:.1} ns; {:.0} fit in 16.6 ms",
            fit(drawn)
        ),
        format!("  with threads: {threaded:.1} ns; {:.0} fit", fit(threaded)),
        format!("  with scenery: {walled:.0} ns; {:.0} fit", fit(walled)),
        format!("  the 200 targets' share: {:.0} µs a frame", (base[1] - empty[1]) / 1e3),
        against("bare loop", bare),
        against("pooled sprite", sprites),
        against("pooled body", bodies),
    ]
}

fn sizes(space: Space) -> Vec<String> {
    const SIZES: [usize; 5] = [1, 1_000, 10_000, 100_000, 500_000];
    let frames = drawn_and_not(SIZES.map(|count| frame_of(space, Kind::Swarm, count)));
    let costs: Vec<String> = (1..SIZES.len())
        .map(|at| format!("{} {:.1} ns", SIZES[at], each(frames[at], frames[0], SIZES[at])[1]))
        .collect();
    let heap = |kind: Kind, count: usize| {
        let mut field = Field::new(space, kind, count);
        (0..600).for_each(|_| field.frame(true));
        allocations(|| (0..600).for_each(|_| field.frame(true))) as i64
    };
    let extra = [Kind::Swarm, Kind::Threads].map(|kind| heap(kind, COUNT) - heap(kind, 1));
    vec![
        format!("  by size: {}", costs.join(", ")),
        format!("  allocations in 600 warm frames, beyond those with one projectile: {}, with threads {}", extra[0], extra[1]),
    ]
}
