use crate::{parts, support::*};
use fyrox::core::visitor::Visitor;
use fyrox_stagehand::{
    pool::{PoolRow, Reset},
    prelude::*,
    trail::Trail,
};

/// Flies along X at 6 m/s, and leaves a trail of 0.3 s.
fn comet(name: &str) -> fyrox::scene::base::BaseBuilder {
    let fly = Hook::on_update(|_, ctx| {
        ctx.scene.graph[ctx.handle].local_transform_mut().offset(Vector3::x() * 6.0 * ctx.dt);
    });
    named(name).with_script(fly).with_script(Trail::default())
}

fn vertices(stage: &mut Stage, camera: Handle<Node>) -> Vec<Vector3<f32>> {
    parts::draw_calls(stage.graph(), camera).concat()
}

fn extent(vertices: &[Vector3<f32>], axis: usize) -> f32 {
    let along = || vertices.iter().map(|vertex| vertex[axis]);
    along().reduce(f32::max).unwrap_or(0.0) - along().reduce(f32::min).unwrap_or(0.0)
}

#[test]
fn a_ribbon_faces_a_2d_or_3d_camera_narrows_and_is_as_long_at_any_rate() {
    for (is_flat, rate) in [(true, 30), (true, 60), (false, 60), (false, 144)] {
        let mut stage = Stage::bare();
        let camera = parts::camera(stage.graph(), is_flat);
        stage.add(comet("Comet"));
        (0..rate).for_each(|_| stage.run.step_by(1.0 / rate as f32));
        let drawn = vertices(&mut stage, camera);
        assert!((extent(&drawn, 0) - 1.8).abs() < 1e-3, "{} at {rate}", extent(&drawn, 0));
        assert!((extent(&drawn[..2], 1) - 0.2).abs() < 1e-3);
        assert!(extent(&drawn[drawn.len() - 2..], 1) < 1e-3 && extent(&drawn, 2) < 1e-3);
    }
}

#[test]
fn a_reused_instance_never_streaks_and_its_old_ribbon_fades_where_it_was() {
    for reset in [Reset::default(), Reset::RootOnly] {
        let prefab = prefab("Comet", comet("Comet"));
        let mut stage = Stage::new(vec![PoolRow { reset, ..PoolRow::new(&prefab, 1) }]);
        let camera = parts::camera(stage.graph(), true);
        stage.steps(1);
        let first = stage.spawn(&prefab);
        stage.steps(30);
        stage.pools().release(first).unwrap();
        stage.pools().spawn(&prefab).at(Vector3::y() * 3.0).go().unwrap();
        stage.steps(9);
        let (old, new): (Vec<_>, Vec<_>) =
            vertices(&mut stage, camera).iter().partition(|it| it.y < 1.0);
        assert_eq!(stage.kit.trails.count(stage.scene), 2);
        assert!((extent(&old, 0) - 0.9).abs() < 0.01 && extent(&old, 1) <= 0.2);
        assert!((extent(&new, 0) - 0.8).abs() < 0.01 && extent(&new, 1) <= 0.201);
        stage.steps(10);
        assert_eq!(stage.kit.trails.count(stage.scene), 1);
    }
}

#[test]
fn a_jump_or_a_break_in_emitting_leaves_a_gap_and_a_pause_holds_the_ribbon() {
    let mut stage = Stage::bare();
    let (camera, node) = (parts::camera(stage.graph(), true), stage.add(comet("Comet")));
    stage.steps(10);
    stage.graph()[node].set_position_xyz(0.0, 50.0, 0.0);
    stage.steps(4);
    for emitting in [false, true] {
        *stage.graph().try_get_script_of_mut::<Trail>(node).unwrap().emitting = emitting;
        stage.steps(3);
    }
    assert_eq!(stage.kit.trails.count(stage.scene), 3);
    let before = vertices(&mut stage, camera);
    stage.kit.clock.set_paused(true);
    stage.steps(60);
    assert_eq!(vertices(&mut stage, camera), before);
    stage.kit.clock.set_paused(false);
    stage.steps(30);
    assert_eq!(stage.kit.trails.count(stage.scene), 1);
}

#[test]
fn many_trails_are_one_draw_call_and_a_saved_scene_has_none() {
    let mut stage = Stage::bare();
    let camera = parts::camera(stage.graph(), false);
    (0..200).for_each(|_| _ = stage.add(comet("Comet")));
    stage.steps(5);
    assert_eq!(parts::draw_calls(stage.graph(), camera).len(), 1);
    let mut visitor = Visitor::new();
    stage.pools().save_scene("Scene", &mut visitor).unwrap();
    assert!(!visitor.save_ascii_to_string().contains("\"Trails\""));
    stage.steps(1);
    assert_eq!(parts::draw_calls(stage.graph(), camera).len(), 1);
}

#[test]
fn a_trail_with_a_wrong_number_is_logged_once_and_not_drawn() {
    let (mut stage, mut trail) = (Stage::bare(), Trail::default());
    *trail.width = f32::NAN;
    stage.add(named("Odd comet").with_script(trail));
    stage.steps(3);
    assert_eq!(stage.logged("Odd comet").len(), 1);
    assert_eq!(stage.kit.trails.count(stage.scene), 0);
}
