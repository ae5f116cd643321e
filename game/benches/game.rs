//! Sixfold's benchmarks: whole frames of the real game, headless.

#[allow(dead_code)]
#[path = "../tests/game/play.rs"]
mod play;

use play::Play;
use sixfold::input::{Action, InputEvent};
use std::time::{Duration, Instant};

/// The 50th and 99th percentiles.
fn percentiles(mut milliseconds: Vec<f64>) -> [f64; 2] {
    milliseconds.sort_by(f64::total_cmp);
    [50, 99].map(|percent| milliseconds[milliseconds.len() * percent / 100])
}

fn timed_step(play: &mut Play) -> f64 {
    let start = Instant::now();
    play.steps(1);
    start.elapsed().as_secs_f64() * 1000.0
}

/// A fight with this many enemies, none of which can die. Frames that a hit-stop holds are left out.
fn fight(enemies: u32) -> [f64; 2] {
    let mut play = Play::arena();
    *play.fighter().safe_time = 1e9;
    for at in 0..enemies {
        let kind = ["grunt", "slinger", "drone"][at as usize % 3];
        let enemy =
            play.spawn(&format!("enemies/{kind}"), at as f32 / enemies as f32 * 36.0 - 18.0, 0.0);
        *play.enemy(enemy).full_health = 1e9;
    }
    play.send(InputEvent::Press(Action::Shoot));
    let mut times = Vec::new();
    for frame in 0..4_000 {
        if frame % 45 == 0 {
            play.run.send(InputEvent::Press(Action::Light));
        }
        let time = timed_step(&mut play);
        times.extend((frame >= 600 && play.run.kit.clock.is_stepping()).then_some(time));
    }
    percentiles(times)
}

/// The frames in which the shipped planet's chunks arrive, at 60 a second, over several loads.
fn streaming() -> (usize, [f64; 2]) {
    let (mut play, mut times) = (Play::menu(), Vec::new());
    for _ in 0..30 {
        play.run.kit.levels.load("data/scenes/galaxy.rgs");
        let mut chunks = 0;
        while play.run.kit.levels.is_busy() {
            let start = Instant::now();
            play.run.headless.step();
            let time = start.elapsed();
            let level = play.run.headless.engine.scenes.try_get(play.run.kit.levels.current());
            let now = level.map_or(0, |level| {
                level.graph.linear_iter().filter(|node| node.name() == "Chunk").count()
            });
            times.extend(
                (now > std::mem::replace(&mut chunks, now)).then_some(time.as_secs_f64() * 1000.0),
            );
            std::thread::sleep(Duration::from_secs_f64(1.0 / 60.0).saturating_sub(time));
        }
        play.run.kit.levels.unload();
        play.steps(2);
    }
    (times.len(), percentiles(times))
}

fn main() {
    let wanted = |group: &str| {
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).all(|word| word == group)
    };
    if wanted("galaxy") {
        let (frames, [p50, p99]) = streaming();
        println!(
            "{frames} frames of streaming: p50 {p50:.2} ms, p99 {p99:.2} ms ({:.2}x)",
            p99 / p50
        );
    }
    if wanted("arena") {
        for enemies in [50, 150, 500] {
            let [p50, p99] = fight(enemies);
            let each = p50 * 1000.0 / f64::from(enemies);
            println!(
                "{enemies} enemies: p50 {p50:.2} ms ({each:.1} µs each), p99 {p99:.2} ms ({:.2}x)",
                p99 / p50
            );
        }
    }
}
