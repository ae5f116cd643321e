use crate::support::*;
use fyrox::{core::algebra::Vector3, graph::SceneGraph};
use fyrox_stagehand::{
    clock::Routine,
    pool::{PoolRow, Reset},
    Services,
};

/// The frame in which each line reached `trace`.
fn frames(stage: &mut Stage, trace: &Trace, count: u32) -> Vec<String> {
    let lines = |frame| {
        stage.steps(1);
        trace.take().into_iter().map(move |line| format!("{frame} {line}"))
    };
    (1..=count).flat_map(lines).collect()
}

#[test]
fn a_routine_reads_top_to_bottom_and_touches_the_scene_between_waits() {
    let thing = plain("Thing");
    let mut stage = Stage::new(vec![PoolRow::new(&thing, 1)]);
    let trace = Trace::default();
    let log = trace.clone();
    stage.act(move |ctx| {
        let other = ctx.routines().start(|r| async move { r.real_seconds(2.0).await });
        ctx.routines().start(|r| async move {
            log.push("start");
            r.frame().await;
            log.push("frame");
            r.with(|world| world.clock().set_scale(0.5));
            r.step().await;
            log.push("step");
            r.seconds(0.25).await;
            log.push("game");
            r.real_seconds(0.25).await;
            log.push("real");
            let lease = r.with(|world| world.pools().spawn(&thing).for_seconds(0.1).go().unwrap());
            r.with(|world| world.scene.graph[lease.node()].set_position(Vector3::x()));
            r.until(|world| !world.pools().is_live(lease)).await;
            log.push("until");
            r.join(other).await;
            log.push("join");
        });
    });
    let expected = ["1 start", "2 frame", "4 step", "34 game", "49 real", "61 until", "122 join"];
    assert_eq!(frames(&mut stage, &trace, 130), expected);
}

struct Dropped(Trace);

impl Drop for Dropped {
    fn drop(&mut self) {
        self.0.push("dropped");
    }
}

async fn wait_a_second(r: Routine, trace: Trace) {
    let guard = Dropped(trace);
    r.seconds(1.0).await;
    guard.0.push("resumed");
}

fn owner(trace: &Trace) -> Hook {
    let trace = trace.clone();
    Hook::default().and_start(move |_, ctx| {
        ctx.routines().start(|r| wait_a_second(r, trace.clone()));
    })
}

#[test]
fn a_routine_ends_with_its_owner_or_its_scene() {
    let (mut stage, trace) = (Stage::bare(), Trace::default());
    let node = stage.add(named("One").with_script(owner(&trace)));
    stage.add(named("Two").with_script(owner(&trace)));
    stage.steps(5);
    stage.graph().remove_node(node);
    assert_eq!(frames(&mut stage, &trace, 5), ["1 dropped"]);
    stage.run.engine.scenes.remove(stage.scene);
    assert_eq!(frames(&mut stage, &trace, 90), ["1 dropped"]);
}

#[test]
fn a_routine_ends_with_its_lease_and_never_resumes_on_the_next_use() {
    for (reset, later) in [
        (Reset::Full, &["1 dropped", "62 resumed", "62 dropped"][..]),
        (Reset::RootOnly, &["1 dropped"]),
    ] {
        let trace = Trace::default();
        let thing = prefab("Thing", named("").with_script(owner(&trace)));
        let mut stage = Stage::new(vec![PoolRow { reset, ..PoolRow::new(&thing, 1) }]);
        let lease = stage.spawn(&thing);
        stage.steps(30);
        stage.pools().release(lease).unwrap();
        stage.spawn(&thing);
        assert_eq!(frames(&mut stage, &trace, 120), later);
    }
}

#[test]
fn a_cancelled_routine_ends_at_once_and_frees_those_that_wait_for_it() {
    let (mut stage, trace) = (Stage::bare(), Trace::default());
    let log = trace.clone();
    let routine = stage.act(move |ctx| {
        let routine = ctx.routines().start(|r| wait_a_second(r, log.clone()));
        ctx.routines().start(|r| async move {
            r.join(routine).await;
            log.push("joined");
            r.with(|world| world.routines().cancel_all());
            r.frame().await;
            log.push("went on after cancelling itself");
        });
        routine
    });
    stage.steps(5);
    let cancels = stage.act(move |ctx| [(); 2].map(|()| ctx.routines().cancel(routine)));
    assert_eq!((cancels, trace.take()), ([true, false], vec!["dropped".to_owned()]));
    assert_eq!(frames(&mut stage, &trace, 90), ["1 joined"]);
}

#[test]
fn a_loop_of_empty_waits_takes_a_frame_a_turn() {
    let (mut stage, trace) = (Stage::bare(), Trace::default());
    let log = trace.clone();
    stage.act(move |ctx| {
        ctx.routines().start(|r| async move {
            for seconds in [0.0, -1.0, f32::NAN] {
                r.seconds(seconds).await;
                log.push("turn");
            }
        })
    });
    assert_eq!(frames(&mut stage, &trace, 9), ["2 turn", "3 turn", "4 turn"]);
}
