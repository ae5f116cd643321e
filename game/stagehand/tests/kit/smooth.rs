//! With smooth time everything moves in every frame, and ends where it would have.

use crate::{parts::*, support::*};
use fyrox::{
    core::{algebra::Vector3, visitor::Visitor},
    graph::SceneGraph,
    resource::model::ModelResourceExtension,
    scene::{dim2::rectangle::RectangleBuilder, rigidbody::RigidBodyType},
};
use fyrox_stagehand::{
    feel::{Afterimage, AfterimageTrail},
    pool::PoolRow,
    testing::Snapshot,
    Services,
};
use std::sync::Mutex;

fn mover() -> Hook {
    Hook::on_update(|_, ctx| {
        ctx.scene.graph[ctx.handle].local_transform_mut().offset(Vector3::x() * ctx.dt);
    })
}

/// One thing of each kind that moves with game time.
fn world(smooth: bool, scale: f32, fixed_physics: bool) -> Stage {
    let shot = prefab("Shot", named("").with_script(mover()));
    let (to_spawn, inner) =
        (Mutex::new(shot.clone()), Mutex::new(prefab("Inner", named("").with_script(mover()))));
    let outer = prefab(
        "Outer",
        named("").with_script(Hook::on_update(move |hook, ctx| {
            if hook.updates == 1 {
                inner.lock().unwrap().instantiate(ctx.scene);
            }
        })),
    );
    let mut stage = Stage::new(vec![PoolRow::new(&shot, 1)]);
    stage.kit.clock.set_smooth(smooth);
    stage.kit.clock.set_scale(scale);
    let graph = stage.graph();
    graph.physics.integration_parameters.dt = fixed_physics.then_some(1.0 / 60.0);
    body_2d(graph, named("Flat"), RigidBodyType::Dynamic, 0.0);
    body_3d(graph, named("Solid"));
    let sparks = particles(graph, false);
    let sparks = graph[sparks].as_particle_system_mut();
    sparks.emitters[0]
        .set_life_time_range(9.0..9.1)
        .set_spawn_rate(60_000)
        .set_max_particles(Some(1));
    let animated = stage.add(named("Animated"));
    animation(stage.graph(), animated, 9.0);
    stage.add(named("Scripted").with_script(mover()));
    let outer = Mutex::new(outer);
    stage.add(named("Routine").with_script(Hook::on_update(move |hook, ctx| {
        if hook.updates > 1 {
            return;
        }
        ctx.pools().spawn(&*to_spawn.lock().unwrap()).for_seconds(1.5).go().unwrap();
        outer.lock().unwrap().instantiate(ctx.scene);
        let first = ctx.dt;
        ctx.scene.graph[ctx.handle].set_position(Vector3::x() * first);
        ctx.routines().start(|r| async move {
            loop {
                r.with(|world| {
                    let step = Vector3::x() * world.clock().dt();
                    world.scene.graph[world.handle].local_transform_mut().offset(step);
                });
                r.step().await;
            }
        });
    })));
    stage
}

fn distances(stage: &mut Stage) -> Vec<f32> {
    let graph = stage.graph();
    let node = |name| graph.find_by_name_from_root(name).unwrap().1;
    let names = ["Flat", "Solid", "Animated", "Scripted", "Routine", "Shot", "Inner"];
    let mut all: Vec<f32> =
        names.iter().map(|name| node(name).local_transform().position().norm()).collect();
    // An animation shows the pose of the step before.
    let player = node("Player").cast::<fyrox::scene::animation::AnimationPlayer>().unwrap();
    all[2] = player.animations().iter().next().unwrap().time_position();
    all.push(-node("Particles").as_particle_system().particles()[0].position.y);
    all
}

#[test]
fn at_any_scale_everything_moves_in_every_frame_and_ends_within_one_percent() {
    for (scale, frames, fixed) in
        [(0.1, 600, false), (0.1, 600, true), (0.75, 80, false), (1.5, 40, true), (4.0, 15, false)]
    {
        let (mut scaled, mut normal) = (world(true, scale, fixed), world(false, 1.0, fixed));
        normal.steps(60);
        scaled.steps(1);
        for frame in 1..frames {
            let before = distances(&mut scaled);
            scaled.steps(1);
            let moved =
                before.iter().zip(distances(&mut scaled)).all(|(before, after)| *before != after);
            assert!(moved, "something stood still in frame {frame} at {scale}: {before:?}");
        }
        let (found, expected) = (distances(&mut scaled), distances(&mut normal));
        let is_near = found
            .iter()
            .zip(&expected)
            .all(|(found, expected)| (found / expected - 1.0).abs() < 0.01);
        assert!(is_near, "at {scale}: {found:?}, not {expected:?}");
        let left = scaled.steps_until(|stage| stage.counts().active == 0);
        assert!((left as f32 * scale - 30.0).abs() <= scale.max(1.0), "{left} frames at {scale}");
    }
}

#[test]
fn at_full_speed_smooth_time_changes_no_bit() {
    let [smooth, whole] = [true, false].map(|smooth| {
        let mut stage = world(smooth, 1.0, false);
        stage.steps(80);
        distances(&mut stage)
    });
    assert_eq!(smooth, whole);
}

#[test]
fn slow_frames_leave_no_trace_in_the_scene() {
    let mut stage = Stage::bare();
    let root = stage.graph().get_root();
    stage.graph().physics.integration_parameters.dt = Some(0.02);
    let look = |stage: &mut Stage| {
        let mut file = Visitor::new();
        stage.run.engine.scenes[stage.scene].save("Scene", &mut file).unwrap();
        (Snapshot::of(stage.graph(), root), file.save_ascii_to_string())
    };
    stage.steps(1);
    let before = look(&mut stage);
    stage.kit.clock.set_smooth(true);
    stage.kit.clock.set_scale(0.3);
    stage.steps(5);
    assert!(look(&mut stage) == before);
    assert!(stage.act(|ctx| ctx.scene.enabled.set_value_silent(false)));
    stage.steps(2);
    assert!(!*stage.run.engine.scenes[stage.scene].enabled);
}

#[test]
fn particles_and_afterimages_do_not_pile_up_in_slow_motion() {
    let base = named("").with_script(Afterimage::default());
    let ghost =
        prefab_of("Ghost", |scene| RectangleBuilder::new(base).build(&mut scene.graph).to_base());
    let mut stage = Stage::new(vec![PoolRow::new(&ghost, 10)]);
    let trail =
        AfterimageTrail { prefab: Some(ghost).into(), emitting: true.into(), ..Default::default() };
    RectangleBuilder::new(named("Hero").with_script(trail)).build(stage.graph());
    let smoke = particles(stage.graph(), true);
    stage.kit.clock.set_smooth(true);
    stage.kit.clock.set_scale(0.25);
    stage.steps(1200);
    assert_eq!(stage.counts().spawns, 300);
    // Half a second's worth, of the five seconds that have passed.
    assert!((1..=310).contains(&stage.graph()[smoke].as_particle_system().particles().len()));
}
