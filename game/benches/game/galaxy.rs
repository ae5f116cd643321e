//! Galaxy: loading, the size of the galaxy, and flights between systems.

use crate::{heap::live_bytes, meter::percentile, play::Play, timed_step};
use cubeworld::space::Reference;
use sixfold::{
    galaxy::CubePlanet,
    input::{Action, InputEvent},
};
use std::time::{Duration, Instant};

/// Sleeps out the rest of a frame at 60 Hz, which gives the workers the time that they have in play.
fn keep_pace(milliseconds: f64) {
    std::thread::sleep(Duration::from_secs_f64((1.0 / 60.0 - milliseconds / 1000.0).max(0.0)));
}

/// The frames in which the first system's chunks arrive, at 60 a second, over several loads.
pub fn streaming() {
    let (mut play, mut times) = (Play::menu(), Vec::new());
    for _ in 0..10 {
        play.run.kit.levels.load("data/scenes/galaxy.rgs");
        let mut chunks = 0;
        while play.run.kit.levels.is_busy() {
            let start = Instant::now();
            play.run.headless.step();
            let time = start.elapsed().as_secs_f64() * 1000.0;
            let level = play.run.headless.engine.scenes.try_get(play.run.kit.levels.current());
            let now = level.map_or(0, |level| {
                level.graph.linear_iter().filter(|node| node.name() == "Chunk").count()
            });
            times.extend((now > std::mem::replace(&mut chunks, now)).then_some(time));
            keep_pace(time);
        }
        play.run.kit.levels.unload();
        play.steps(2);
    }
    let [p50, p99] = [50, 99].map(|percent| percentile(&mut times, percent));
    println!(
        "{} frames of loading: p50 {p50:.2} ms, p99 {p99:.2} ms ({:.2}x)",
        times.len(),
        p99 / p50
    );
}

fn with_systems(systems: u32) -> Play {
    let mut play = Play::galaxy();
    play.run.kit.levels.load("data/scenes/galaxy.rgs");
    let old = play.run.kit.levels.current();
    // The new level's fields can be set while its pools fill.
    while play.run.kit.levels.current() == old {
        let scenes = play.run.headless.engine.scenes.iter_mut();
        let nodes =
            scenes.flat_map(|scene| fyrox::graph::SceneGraph::linear_iter_mut(&mut scene.graph));
        nodes
            .filter_map(|node| node.try_get_script_mut::<CubePlanet>())
            .for_each(|script| script.galaxy.systems = systems);
        play.run.headless.step();
    }
    play.steps(2);
    let bodies = play.run.galaxy()["bodies"].take();
    assert_eq!(bodies.as_array().unwrap().last().unwrap()["system"], systems - 1);
    play
}

/// Two games take turns at each frame: walking, then flying straight up into space.
pub fn systems() {
    let mut games = [3, 100].map(with_systems);
    for (doing, events) in [
        ("Walking", vec![InputEvent::Press(Action::Forward)]),
        ("Flying", vec![InputEvent::Look([0.0, 90.0]), InputEvent::Press(Action::Fly)]),
    ] {
        let mut times = [Vec::new(), Vec::new()];
        for frame in 0..1500 {
            for (play, times) in games.iter_mut().zip(&mut times) {
                events.iter().filter(|_| frame == 0).for_each(|event| play.run.send(event.clone()));
                times.push(timed_step(play));
            }
        }
        let [few, many] = times.map(|mut times| percentile(&mut times, 50) * 1000.0);
        println!(
            "{doing}: {few:.0} µs a frame with 3 systems, {many:.0} µs with 100 ({:.2}x)",
            many / few
        );
    }
}

/// The same flight three times, at 60 frames a second. What is slow in all three is the game's doing,
/// and what is slow in one is the machine's.
pub fn flight() {
    let flights = [(); 3].map(|()| {
        let (mut play, mut times) = (Play::galaxy(), Vec::new());
        while play.run.steer(Reference { system: 1, body: Some(1) }) {
            let time = timed_step(&mut play);
            times.push(time);
            keep_pace(time);
        }
        times
    });
    let best = (0..flights[0].len())
        .map(|at| flights.iter().map(|times| times[at]).fold(f64::MAX, f64::min));
    let rows = [("The least of three", best.collect())].into_iter();
    for (name, mut times) in rows.chain(flights.clone().map(|times| ("One flight", times))) {
        let (at, worst) =
            times.iter().copied().enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
        let [p50, p99] = [50, 99].map(|percent| percentile(&mut times, percent));
        println!(
            "{name}: p50 {p50:.3} ms, p99 {:.1}x, worst {worst:.2} ms ({:.1}x) in frame {at} of {}",
            p99 / p50,
            worst / p50,
            times.len()
        );
    }
}

pub fn round_trips() {
    let mut play = Play::galaxy();
    let heap = [(); 21].map(|()| {
        play.fly_to(1, 1);
        play.fly_to(0, 1);
        live_bytes() as f64 / 1e6
    });
    println!("Heap after each round trip to another system, in MB: {heap:.2?}");
}
