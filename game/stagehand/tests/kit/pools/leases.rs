use crate::{parts::body_2d, support::*};
use fyrox::{core::algebra::Vector3, graph::SceneGraph, scene::rigidbody::RigidBodyType};
use fyrox_stagehand::{
    pool::{
        self, PoolGroup, PoolManager, PoolRow, Released, Reset, SpawnError, Spawned, StaleLease,
        WhenEmpty,
    },
    Services,
};

#[test]
fn a_second_release_does_nothing_and_says_so() {
    let thing = plain("Thing");
    let mut stage = Stage::new(vec![PoolRow::new(&thing, 1)]);
    let old = stage.spawn(&thing);
    assert_eq!(stage.pools().release(old), Ok(()));
    assert_eq!(stage.pools().release(old), Err(StaleLease));
    let new = stage.spawn(&thing);
    assert_eq!(stage.pools().release(old), Err(StaleLease));
    assert_eq!(stage.pools().release_after(old, 0.0), Err(StaleLease));
    stage.steps(2);
    assert!(stage.pools().is_live(new));
    assert!(!stage.graph().is_valid_handle(old.node()));
}

#[test]
fn a_delayed_release_never_hits_the_next_user() {
    let thing = plain("Thing");
    let when_empty = WhenEmpty::RecycleOldest;
    let mut stage = Stage::new(vec![PoolRow { when_empty, ..PoolRow::new(&thing, 1) }]);
    let old = stage.pools().spawn(&thing).for_seconds(0.5).go().unwrap();
    let new = stage.spawn(&thing);
    stage.steps(120);
    assert!(!stage.pools().is_live(old) && stage.pools().is_live(new));
}

#[test]
fn a_delay_takes_the_same_time_at_any_step_rate() {
    let thing = plain("Thing");
    for rate in [30, 60, 144] {
        let mut stage = Stage::new(vec![PoolRow::new(&thing, 1)]);
        let lease = stage.spawn(&thing);
        stage.pools().release_after(lease, 0.5).unwrap();
        for _ in 0..rate / 2 {
            assert!(stage.pools().is_live(lease));
            stage.run.step_by(1.0 / rate as f32);
        }
        assert!(!stage.pools().is_live(lease), "{rate}");
    }
}

#[test]
fn an_instance_releases_itself_from_its_update_or_a_contact() {
    let on_contact = Hook::on_update(|_, ctx| {
        let graph = &ctx.scene.graph;
        let collider = graph[graph[ctx.handle].children()[0]].as_collider2d();
        if collider.active_contacts(&graph.physics2d).next().is_some() {
            ctx.pools().release_self();
            ctx.pools().release_self();
        }
    });
    for hook in [Hook::on_update(|_, ctx| ctx.pools().release_self()), on_contact] {
        let trace = Trace::default();
        let base = at("", 0.0, 1.2).with_script(hook.traced(&trace));
        let ball =
            prefab_of("Ball", |scene| body_2d(&mut scene.graph, base, RigidBodyType::Dynamic, 0.0));
        let mut stage = Stage::new(vec![PoolRow::new(&ball, 1)]);
        body_2d(stage.graph(), named("Floor"), RigidBodyType::Static, 0.0);
        let lives = [(); 2].map(|()| {
            stage.spawn(&ball);
            stage.steps(60);
            trace.take()
        });
        assert_eq!(lives[0].len(), 3, "{:?}", lives[0]);
        assert_eq!(lives[0], lives[1]);
        assert_eq!((stage.counts().active, stage.counts().instances), (0, 1));
    }
}

#[test]
fn releasing_itself_removes_a_node_that_is_not_pooled() {
    let mut stage = Stage::new(vec![]);
    let node = stage
        .add(named("Placed").with_script(Hook::on_update(|_, ctx| ctx.pools().release_self())));
    stage.steps(1);
    assert!(!stage.graph().is_valid_handle(node));
}

#[test]
fn scripts_that_care_get_one_spawn_and_one_release_notice_a_use() {
    for reset in [Reset::Full, Reset::RootOnly] {
        let trace = Trace::default();
        let log = trace.clone();
        let hook = Hook::default().and_start(|_, ctx| pool::subscribe(ctx)).and_message(
            move |notice, ctx| {
                log.push(format!(
                    "{notice:?} at {}",
                    ctx.scene.graph[ctx.handle].global_position().x
                ));
            },
        );
        let thing = prefab("Thing", named("").with_script(hook));
        let mut stage = Stage::new(vec![PoolRow { reset, ..PoolRow::new(&thing, 1) }]);
        for x in [1.0, 2.0] {
            stage.pools().spawn(&thing).at(Vector3::x() * x).for_seconds(0.1).go().unwrap();
            stage.steps(6);
            assert_eq!(trace.take(), [format!("Spawned at {x}"), format!("Released at {x}")]);
            assert_eq!((stage.counts().active, stage.counts().instances), (0, 1));
        }
    }
}

#[test]
fn a_notice_may_spawn() {
    let spark = plain("Spark");
    let to_spawn = std::sync::Mutex::new(spark.clone());
    let hook =
        Hook::default().and_start(|_, ctx| pool::subscribe(ctx)).and_message(move |notice, ctx| {
            assert!(
                notice.downcast_ref::<Spawned>().is_some()
                    || notice.downcast_ref::<Released>().is_some()
            );
            ctx.pools().spawn(&*to_spawn.lock().unwrap()).go().unwrap();
        });
    let shell = prefab("Shell", named("").with_script(hook));
    let mut stage = Stage::new(vec![PoolRow::new(&spark, 0), PoolRow::new(&shell, 1)]);
    let lease = stage.spawn(&shell);
    stage.steps(1);
    assert_eq!(stage.counts().active, 1);
    stage.pools().release(lease).unwrap();
    stage.steps(1);
    assert_eq!(stage.counts().active, 2);
    assert!(!stage.graph().is_valid_handle(lease.node()));
}

#[test]
fn a_pool_a_group_or_a_scene_is_released_at_once() {
    let [a, b, c] = ["A", "B", "C"].map(plain);
    let group = |name: &str, pools| PoolGroup { name: name.to_owned(), pools };
    let mut stage = Stage::with(PoolManager::new(vec![
        group("One", vec![PoolRow::new(&a, 2), PoolRow::new(&b, 2)]),
        group("Two", vec![PoolRow::new(&c, 2)]),
    ]));
    for prefab in [&a, &b, &b, &c, &c, &c] {
        stage.spawn(prefab);
    }
    assert_eq!(stage.pools().release_pool(&a), 1);
    assert_eq!(stage.pools().release_group("One"), 2);
    assert_eq!(stage.pools().release_all(), 3);
}

#[test]
fn an_instance_goes_with_the_instance_it_was_spawned_below() {
    let thing = plain("Thing");
    let when_empty = WhenEmpty::RecycleOldest;
    let mut stage = Stage::new(vec![PoolRow { when_empty, ..PoolRow::new(&thing, 2) }]);
    let outer = stage.spawn(&thing);
    let inner = stage.pools().spawn(&thing).below(outer.node()).go().unwrap();
    assert_eq!(stage.pools().lease_of(inner.node()), Some(inner));
    let orphan = stage.pools().spawn(&thing).below(outer.node()).go();
    assert_eq!(orphan, Err(SpawnError::NoParent("Thing".into())));
    assert!(!stage.pools().is_live(inner));
    stage.steps(1);
    assert_eq!((stage.counts().active, stage.counts().instances), (0, 2));
}
