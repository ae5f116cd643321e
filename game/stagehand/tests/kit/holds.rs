//! Pauses and slow motions compose, and end with their owners.

use crate::support::*;
use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    graph::SceneGraph,
    plugin::error::GameResult,
    script::ScriptContext,
};
use fyrox_stagehand::{
    clock::SlowMotion,
    pool::{PoolRow, Reset},
    status::{Status, StatusEntry, StatusManager},
    status_script, Services,
};

fn halver() -> Hook {
    Hook::default().and_start(|_, ctx| _ = ctx.time().slow(SlowMotion::to(0.5)))
}

#[test]
fn two_pauses_need_two_releases_and_the_flag_is_a_third() {
    let mut stage = Stage::bare();
    let clock = stage.kit.clock.clone();
    let [one, two] = stage.act(|ctx| [ctx.time().pause(), ctx.time().pause()]);
    clock.set_paused(true);
    let mut moves_after = |release: &dyn Fn()| {
        release();
        stage.steps(1);
        clock.is_stepping()
    };
    assert!(!moves_after(&|| assert!(clock.release(one) && !clock.release(one))));
    assert!(!moves_after(&|| clock.set_paused(false)));
    assert!(moves_after(&|| assert!(clock.release(two))));
}

#[test]
fn slow_motions_multiply_with_each_other_and_with_the_scale() {
    let stage = Stage::bare();
    let clock = &stage.kit.clock;
    clock.set_scale(2.0);
    let holds = [0.5, 0.2, f32::NAN].map(|scale| clock.slow(SlowMotion::to(scale)));
    assert_eq!((clock.speed(), clock.scale()), (0.2, 2.0));
    clock.release(holds[1]);
    assert_eq!(clock.speed(), 1.0);
    clock.slow(SlowMotion::to(f32::INFINITY));
    clock.slow(SlowMotion::to(9.0));
    assert_eq!(clock.speed(), 4.0);
}

#[test]
fn a_hold_ends_with_its_script_its_node_its_lease_or_its_scene() {
    let thing = prefab("Thing", named("").with_script(halver()));
    let mut stage = Stage::new(vec![PoolRow { reset: Reset::RootOnly, ..PoolRow::new(&thing, 1) }]);
    stage.kit.clock.set_smooth(true);
    let shared = stage.add(named("").with_script(Hook::default()).with_script(halver()));
    let alone = stage.add(named("").with_script(halver()));
    stage.add(named("").with_script(halver()));
    let lease = stage.spawn(&thing);
    let mut speed_after = |change: &dyn Fn(&mut Stage)| {
        change(&mut stage);
        stage.steps(2);
        stage.kit.clock.speed() * 16.0
    };
    assert_eq!(speed_after(&|_| ()), 1.0);
    assert_eq!(speed_after(&|stage| stage.graph()[shared].remove_script(0)), 1.0);
    assert_eq!(speed_after(&|stage| stage.graph()[shared].remove_script(0)), 2.0);
    assert_eq!(speed_after(&|stage| stage.graph().remove_node(alone)), 4.0);
    let reuse = |stage: &mut Stage| {
        stage.pools().release(lease).unwrap();
        stage.spawn(&thing);
    };
    assert_eq!(speed_after(&reuse), 8.0);
    assert_eq!(speed_after(&|stage| stage.run.engine.scenes.remove(stage.scene)), 16.0);
}

#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider)]
#[type_uuid(id = "7b1d2c60-0d0e-4c52-8d7e-0000000000a4")]
struct Menu {
    pauses: bool,
}

impl Status for Menu {
    fn create(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if self.pauses {
            ctx.time().pause();
        }
        Ok(())
    }
}

status_script!(Menu);

#[test]
fn a_statuss_pause_ends_with_it_and_leaves_the_one_below() {
    let mut stage = Stage::bare();
    let entries =
        [("Game", false), ("Pause", true), ("Bag", true)].map(|(name, pauses)| StatusEntry {
            name: name.to_owned(),
            node: stage.add(named(name).with_script(Menu { pauses })),
        });
    stage.add(named("").with_script(StatusManager::new(entries.to_vec(), "Game")));
    let statuses = stage.kit.statuses.clone();
    statuses.push("Pause");
    statuses.push("Bag");
    let paused = [(); 3].map(|()| {
        stage.steps(5);
        statuses.pop();
        stage.kit.clock.is_paused()
    });
    assert_eq!(paused, [true, true, false]);
}

#[test]
fn a_timed_slow_motion_eases_in_and_out_waits_for_a_pause_and_ends_by_itself() {
    let mut stage = Stage::bare();
    let clock = stage.kit.clock.clone();
    clock.set_smooth(true);
    let hold =
        stage.act(|ctx| ctx.time().slow(SlowMotion::to(0.2).for_seconds(1.0).easing(0.25, 0.25)));
    let mut speeds = Vec::new();
    for frame in 0..62 {
        if frame == 30 {
            clock.set_paused(true);
            stage.steps(100);
            clock.set_paused(false);
        }
        stage.steps(1);
        speeds.push((clock.dt() * 60_000.0).round() as u32);
    }
    assert!(speeds[0] > 980 && speeds[..15].windows(2).all(|pair| pair[0] > pair[1]), "{speeds:?}");
    assert_eq!(speeds[14..45], [200; 31]);
    assert!(speeds[44..60].windows(2).all(|pair| pair[0] < pair[1]), "{speeds:?}");
    assert_eq!((speeds[61], clock.is_held(hold)), (1000, false));
}

#[test]
fn a_slow_motion_with_an_easing_eases_out_from_its_release() {
    let mut stage = Stage::bare();
    let clock = stage.kit.clock.clone();
    clock.set_smooth(true);
    let hold = clock.slow(SlowMotion::to(0.2).easing(0.0, 0.25));
    stage.steps(40);
    assert!(clock.release(hold) && !clock.is_held(hold));
    let mut speeds = Vec::new();
    for _ in 0..17 {
        stage.steps(1);
        assert!(!clock.release(hold));
        speeds.push((clock.dt() * 60_000.0).round() as u32);
    }
    assert!(speeds[0] < 220 && speeds[..15].windows(2).all(|pair| pair[0] < pair[1]), "{speeds:?}");
    assert_eq!(speeds[15..], [1000; 2]);
}
