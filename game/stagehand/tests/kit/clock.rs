use crate::{effects, parts::*, support::*};
use fyrox::{graph::SceneGraph, scene::rigidbody::RigidBodyType};
use fyrox_stagehand::{clock::Clock, testing::Snapshot};

/// A scene with something of each kind that moves by itself.
fn busy_stage() -> Stage {
    let spark = plain("Spark");
    let (mut stage, _) = effects::stage_with(vec![effects::row(&spark)], 9);
    let target = stage.add(named("Animated"));
    animation(stage.graph(), target, 9.0);
    body_2d(stage.graph(), named("Flat"), RigidBodyType::Dynamic, 1.0);
    body_3d(stage.graph(), named("Solid"));
    particles(stage.graph(), true);
    stage.add(named("Brief").with_lifetime(1.5));
    stage.pools().spawn(&spark).for_seconds(1.0).go().unwrap();
    effects::play(&mut stage, &[(&spark, 0.0)]);
    stage.steps(9);
    stage
}

fn state(stage: &mut Stage) -> Vec<String> {
    let root = stage.graph().get_root();
    let all = Snapshot::of(stage.graph(), root)
        .differences(&Snapshot::of(stage.graph(), Default::default()));
    let moving = ["position", "lin_vel", "time_position", "particles", "lifetime", "updates"];
    let mut lines: Vec<_> = (all.into_iter())
        .filter(|line| {
            moving.iter().any(|field| {
                line.contains(&format!(".{field} is")) || line.contains("local_position is")
            })
        })
        .collect();
    lines.push(format!("{:?} {:?}", stage.counts(), effects::stats(stage)));
    lines
}

#[test]
fn a_pause_or_a_scale_of_zero_stops_everything_and_it_goes_on_from_exactly_there() {
    let stops: [fn(&Clock, bool); 2] =
        [Clock::set_paused, |clock, on| clock.set_scale(if on { 0.0 } else { 1.0 })];
    for stop in stops {
        let (mut stopped, mut unbroken) = (busy_stage(), busy_stage());
        let before = state(&mut stopped);
        stop(&stopped.kit.clock, true);
        for _ in 0..600 {
            stopped.steps(1);
            assert!(
                *stopped.run.engine.scenes[stopped.scene].enabled,
                "the scene would not be drawn"
            );
        }
        assert_eq!(state(&mut stopped), before);
        assert!(
            (stopped.kit.clock.real_time() - stopped.kit.clock.game_time() - 10.0).abs() < 1e-4
        );
        stop(&stopped.kit.clock, false);
        for _ in 0..13 {
            stopped.steps(10);
            unbroken.steps(10);
            assert_eq!(state(&mut stopped), state(&mut unbroken));
        }
        assert_ne!(state(&mut stopped), before);
        assert_eq!(stopped.counts().active, 0);
    }
}

#[test]
fn at_half_speed_everything_takes_twice_as_long_and_at_double_speed_half() {
    for (scale, frames) in [(0.5, 20), (2.0, 5)] {
        let (mut scaled, mut normal) = (busy_stage(), busy_stage());
        scaled.kit.clock.set_scale(scale);
        for _ in 0..13 {
            scaled.steps(frames);
            normal.steps(10);
            assert_eq!(state(&mut scaled), state(&mut normal));
        }
        assert!((scaled.kit.clock.real_time() - f64::from(10 + 13 * frames) / 60.0).abs() < 1e-4);
    }
}

#[test]
fn a_scene_on_real_time_runs_through_a_pause() {
    let mut stage = Stage::bare();
    let node = stage.add(named("Menu").with_script(Hook::default()));
    stage.kit.clock.run_on_real_time(stage.scene);
    stage.kit.clock.set_paused(true);
    stage.steps(5);
    assert_eq!(stage.graph().node(node).try_get_script::<Hook>().unwrap().updates, 5);
}
