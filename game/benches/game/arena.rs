//! Arena with a crowd.

use crate::{meter::percentile, play::Play, timed_step};
use sixfold::input::{Action, InputEvent};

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
    [50, 99].map(|percent| percentile(&mut times, percent))
}

pub fn crowds() {
    for enemies in [50, 150, 500] {
        let [p50, p99] = fight(enemies);
        let each = p50 * 1000.0 / f64::from(enemies);
        println!(
            "{enemies} enemies: p50 {p50:.2} ms ({each:.1} µs each), p99 {p99:.2} ms ({:.2}x)",
            p99 / p50
        );
    }
}
