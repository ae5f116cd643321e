use crate::{parts::*, support::*};
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        color::Color,
        math::Rect,
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{
        animation::AnimationPlayer,
        camera::CameraBuilder,
        dim2::rectangle::RectangleBuilder,
        mesh::{
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
            MeshBuilder,
        },
        node::Node,
        rigidbody::RigidBodyType,
        sprite::SpriteBuilder,
        Scene,
    },
};
use fyrox_stagehand::{
    feel::{Afterimage, AfterimageTrail, Feedback, Impact},
    pool::{PoolRow, Reset, WhenEmpty},
    Services,
};
use proptest::prelude::*;

fn play(stage: &mut Stage, list: Vec<Feedback>, impact: Impact) {
    stage.act(move |ctx| ctx.feel().play(&list, impact));
}

fn stop(frames: u32) -> Feedback {
    Feedback::HitStop { frames }
}

/// Which of the next frames have a step of game time.
fn steps(stage: &mut Stage, frames: u32) -> String {
    let step = |_| {
        stage.steps(1);
        if stage.kit.clock.is_stepping() {
            '#'
        } else {
            '.'
        }
    };
    (0..frames).map(step).collect()
}

#[test]
fn a_short_stop_inside_a_long_one_does_not_cut_it_short() {
    let mut stage = Stage::bare();
    stage.kit.clock.run_on_real_time(stage.scene);
    play(&mut stage, vec![stop(6)], Impact::default());
    play(&mut stage, vec![stop(2)], Impact::default());
    assert_eq!(steps(&mut stage, 7), ".....##");
}

#[test]
fn a_stop_keeps_a_pause_and_a_slow_motion() {
    let mut stage = Stage::bare();
    play(&mut stage, vec![stop(3)], Impact::default());
    stage.kit.clock.set_paused(true);
    assert_eq!(steps(&mut stage, 6), "......");
    stage.kit.clock.set_paused(false);
    play(&mut stage, vec![stop(3)], Impact::default());
    stage.kit.clock.set_scale(0.5);
    assert_eq!(steps(&mut stage, 9), "....#.#.#");
}

#[test]
fn the_attackers_animation_ends_when_it_would_have_with_no_stop() {
    let frames = [0, 4, 9].map(|frames| {
        let mut stage = Stage::bare();
        let limb = stage.add(named("Limb"));
        let attacker = animation(stage.graph(), limb, 0.49);
        stage.steps(5);
        play(&mut stage, vec![stop(frames)], Impact { attacker, ..Impact::default() });
        stage.steps_until(|stage| {
            stage.graph()[attacker]
                .cast::<AnimationPlayer>()
                .unwrap()
                .animations()
                .iter()
                .all(|a| a.has_ended())
        })
    });
    assert_eq!(frames, [24; 3]);
}

#[test]
fn time_runs_on_when_the_attacker_or_the_scene_goes_in_mid_stop() {
    let mut stage = Stage::bare();
    let limb = stage.add(named("Limb"));
    let attacker = animation(stage.graph(), limb, 1.0);
    play(&mut stage, vec![stop(3)], Impact { attacker, ..Impact::default() });
    stage.graph().remove_node(attacker);
    assert_eq!(steps(&mut stage, 5), "...##");
    play(&mut stage, vec![stop(3)], Impact::default());
    stage.steps(1);
    stage.run.engine.scenes.remove(stage.scene);
    stage.scene = stage.run.engine.scenes.add(Scene::new());
    assert_eq!(steps(&mut stage, 4), "..##");
    assert!(stage.act(|_| true));
}

fn shake(strength: f32, radius: f32) -> Feedback {
    Feedback::Shake { strength, seconds: 0.4, radius }
}

/// How far the camera swings at most after `list` is played `x` metres from it.
fn swing(list: Vec<Feedback>, x: f32, setting: f32) -> Vector3<f32> {
    let mut stage = Stage::bare();
    stage.kit.feel.set_shake(setting);
    let camera = CameraBuilder::new(named("Camera")).build(stage.graph());
    play(
        &mut stage,
        list,
        Impact { at: Vector3::x() * x, direction: Vector3::y(), ..Impact::default() },
    );
    (0..30).fold(Vector3::zeros(), |most, _| {
        stage.steps(1);
        most.sup(&stage.graph()[camera].global_position().abs())
    })
}

#[test]
fn shakes_are_directed_add_up_fall_off_and_follow_the_players_setting() {
    let one = swing(vec![shake(1.0, 10.0)], 0.0, 1.0);
    assert!(one.y > 0.5 && one.x == 0.0 && one.z == 0.0, "{one}");
    assert_eq!(swing(vec![shake(1.0, 0.0); 2], 0.0, 1.0), swing(vec![shake(2.0, 0.0)], 0.0, 1.0));
    assert!((swing(vec![shake(1.0, 10.0)], 5.0, 1.0).y / one.y - 0.5).abs() < 0.05);
    assert_eq!(swing(vec![shake(1.0, 10.0)], 11.0, 1.0), Vector3::zeros());
    assert_eq!(swing(vec![shake(1.0, 10.0)], 0.0, 0.0), Vector3::zeros());
    assert_eq!(
        swing(vec![stop(60), shake(1.0, 0.0)], 0.0, 1.0),
        swing(vec![shake(1.0, 0.0)], 0.0, 1.0)
    );
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn after_any_shakes_a_following_camera_is_exactly_where_it_would_have_been(
        shakes in prop::collection::vec((0.0..3.0f32, -1.0..1.0f32, 0..20u32), 1..8),
    ) {
        let end = [0.0, 1.0].map(|setting| {
            let mut stage = Stage::bare();
            stage.kit.feel.set_shake(setting);
            let follow = Hook::on_update(|hook, ctx| {
                let camera = &mut ctx.scene.graph[ctx.handle];
                let next = camera.local_transform().position().lerp(&(Vector3::x() * hook.updates as f32), 0.1);
                camera.set_position(next);
            });
            let camera = CameraBuilder::new(named("Camera").with_script(follow)).build(stage.graph());
            for &(strength, x, wait) in &shakes {
                let direction = Vector3::new(x, 1.0, 0.3);
                play(&mut stage, vec![shake(strength, 0.0)], Impact { direction, ..Impact::default() });
                stage.steps(wait);
            }
            stage.steps(25);
            stage.graph()[camera].global_transform()
        });
        prop_assert_eq!(end[0], end[1]);
    }
}

fn flash(stage: &mut Stage, target: Handle<Node>) {
    let flash = Feedback::Flash { color: Color::RED, seconds: 1.0 };
    play(stage, vec![flash], Impact { target, ..Impact::default() });
}

#[test]
fn a_flash_tints_one_enemy_only_and_is_gone_when_that_is_reused() {
    let enemy = prefab_of("Enemy", |scene| {
        let cube = SurfaceResource::new_embedded(SurfaceData::make_cube(Default::default()));
        let mesh =
            MeshBuilder::new(named("Mesh")).with_surfaces(vec![SurfaceBuilder::new(cube).build()]);
        let mesh = mesh.build(&mut scene.graph);
        RectangleBuilder::new(named("").with_child(mesh)).build(&mut scene.graph).to_base()
    });
    let look = |stage: &mut Stage, root: Handle<Node>| {
        let graph = stage.graph();
        let material =
            graph[graph[root].children()[0]].as_mesh().surfaces()[0].material().data_ref();
        (graph[root].as_rectangle().color(), format!("{:?}", material.bindings()).contains("g: 0"))
    };
    for reset in [Reset::Full, Reset::RootOnly] {
        let mut stage = Stage::new(vec![PoolRow { reset, ..PoolRow::new(&enemy, 2) }]);
        let (hit, other) = (stage.spawn(&enemy), stage.spawn(&enemy));
        flash(&mut stage, hit.node());
        flash(&mut stage, hit.node());
        assert_eq!(look(&mut stage, hit.node()), (Color::RED, true));
        assert_eq!(look(&mut stage, other.node()), (Color::WHITE, false));
        stage.pools().release(hit).unwrap();
        stage.steps(1);
        let reused = stage.spawn(&enemy);
        assert_eq!(look(&mut stage, reused.node()), (Color::WHITE, false));
    }
}

#[test]
fn fades_and_stops_come_out_the_same_at_30_60_and_144_steps_a_second() {
    let results = [30, 60, 144].map(|rate| {
        let mut stage = Stage::bare();
        let run = |stage: &mut Stage, sixths| {
            (0..rate * sixths / 6).for_each(|_| stage.run.step_by(1.0 / rate as f32))
        };
        let sprite = SpriteBuilder::new(named("Sprite")).build(stage.graph());
        flash(&mut stage, sprite.to_base());
        let mut ghost = Afterimage::default();
        *ghost.active_time = 1.0;
        let ghost = RectangleBuilder::new(named("Ghost").with_script(ghost)).build(stage.graph());
        run(&mut stage, 2);
        let colors = (stage.graph()[sprite].color().g, stage.graph()[ghost].color().a);
        play(&mut stage, vec![stop(10)], Impact::default());
        run(&mut stage, 3);
        (colors, ((stage.kit.clock.real_time() - stage.kit.clock.game_time()) * 600.0).round())
    });
    assert_eq!(results, [((86, 136), 100.0); 3]);
}

#[test]
fn knockback_moves_2d_and_3d_bodies() {
    let mut stage = Stage::bare();
    let flat = body_2d(stage.graph(), named("Flat"), RigidBodyType::Dynamic, 0.0);
    let solid = body_3d(stage.graph(), named("Solid"));
    let velocities = stage.act(move |ctx| {
        for target in [flat, solid] {
            let impact = Impact { target, direction: Vector3::x() * -9.0, ..Impact::default() };
            ctx.feel().play(&[Feedback::Knockback { speed: 4.0, lift: 2.0 }], impact);
        }
        let graph = &ctx.scene.graph;
        (graph[flat].as_rigid_body2d().lin_vel(), graph[solid].as_rigid_body().lin_vel())
    });
    assert_eq!(velocities, (Vector2::new(-4.0, 2.0), Vector3::new(-4.0, 2.0, 0.0)));
}

#[test]
fn afterimages_keep_the_frame_and_facing_of_their_moment_fade_and_return() {
    let mut fade = Afterimage::default();
    *fade.active_time = 0.2;
    let ghost = prefab_of("Ghost", |scene| {
        RectangleBuilder::new(named("").with_script(fade)).build(&mut scene.graph).to_base()
    });
    let when_empty = WhenEmpty::Grow { step: 5 };
    let mut stage = Stage::new(vec![PoolRow { when_empty, ..PoolRow::new(&ghost, 10) }]);
    let trail =
        AfterimageTrail { prefab: Some(ghost).into(), emitting: true.into(), ..Default::default() };
    let hero = RectangleBuilder::new(named("Hero").with_script(trail)).build(stage.graph());
    for moment in 0..12 {
        let hero = &mut stage.graph()[hero];
        hero.set_position(Vector3::x() * moment as f32);
        hero.set_uv_rect(Rect::new(moment as f32, 0.0, 1.0, 1.0));
        hero.set_flip_x(moment % 2 == 1);
        stage.steps(1);
    }
    let ghosts =
        stage.graph().linear_iter().filter(|node| node.name() == "Ghost").map(Node::as_rectangle);
    let mut ghosts: Vec<_> = ghosts
        .map(|g| (g.global_position().x as u32, g.uv_rect().position.x, g.is_flip_x(), g.color()))
        .collect();
    ghosts.sort_by_key(|ghost| ghost.0);
    let alpha = |moment: u32| (f64::from(moment) * 17.0).round() as u8;
    let expected =
        (1..12).map(|m| (m, m as f32, m % 2 == 1, Color::from_rgba(128, 128, 255, alpha(m))));
    assert_eq!(ghosts, expected.collect::<Vec<_>>());
    assert_eq!((stage.counts().instances, stage.counts().grown), (15, 5));
    *stage.graph().try_get_script_of_mut::<AfterimageTrail>(hero).unwrap().emitting = false;
    stage.steps(11);
    assert_eq!(stage.counts().active, 0);
}

#[test]
fn afterimages_copy_3d_sprites_too() {
    let base = named("").with_script(Afterimage::default());
    let ghost =
        prefab_of("Ghost", |scene| SpriteBuilder::new(base).build(&mut scene.graph).to_base());
    let mut stage = Stage::new(vec![PoolRow::new(&ghost, 10)]);
    let trail =
        AfterimageTrail { prefab: Some(ghost).into(), emitting: true.into(), ..Default::default() };
    SpriteBuilder::new(at("Hero", 1.0, 2.0).with_script(trail)).with_size(3.0).build(stage.graph());
    stage.steps(1);
    let ghost = stage.graph().find_by_name_from_root("Ghost").unwrap().1.as_sprite();
    assert_eq!(
        (ghost.global_position().xy(), ghost.size(), ghost.color().b),
        (Vector2::new(1.0, 2.0), 3.0, 255)
    );
}

#[test]
fn the_built_in_afterimages_can_be_pooled_and_fade() {
    let mut stage = Stage::bare();
    for kind in ["2d", "3d"] {
        let path = format!("Stagehand afterimage_{kind}.rgs");
        let prefab = stage.run.engine.resource_manager.request(&path);
        assert_eq!(fyrox_stagehand::testing::audit_prefab(&mut stage.run, &prefab), Ok(vec![]));
        let mut stage = Stage::new(vec![PoolRow::new(&prefab, 1)]);
        let copy = stage.spawn(&prefab);
        assert_eq!(stage.steps_until(|stage| !stage.pools().is_live(copy)), 9);
    }
}
