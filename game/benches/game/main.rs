//! Sixfold's benchmarks: whole frames of the real game, headless.

mod arena;
mod galaxy;
#[allow(dead_code)]
#[path = "../../stagehand/benches/kit/heap.rs"]
mod heap;
#[allow(dead_code)]
#[path = "../../stagehand/benches/kit/meter.rs"]
mod meter;
#[allow(dead_code)]
#[path = "../../tests/game/play.rs"]
mod play;
mod soak;

use std::time::Instant;

const GROUPS: [(&str, fn()); 6] = [
    ("arena", arena::crowds),
    ("loading", galaxy::streaming),
    ("systems", galaxy::systems),
    ("flight", galaxy::flight),
    ("trips", galaxy::round_trips),
    ("soak", soak::an_hour_of_each_mode),
];

/// The milliseconds of one frame.
fn timed_step(play: &mut play::Play) -> f64 {
    let start = Instant::now();
    play.steps(1);
    start.elapsed().as_secs_f64() * 1000.0
}

fn main() {
    let wanted = std::env::args().skip(1).find(|word| !word.starts_with('-'));
    let chosen = GROUPS.iter().filter(|(name, _)| wanted.as_ref().is_none_or(|word| word == name));
    chosen.for_each(|(_, group)| group());
}
