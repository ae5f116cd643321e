use super::*;
use crate::{effects, project::Project};
use fyrox::{
    core::{color::Color, math::Matrix4Ext},
    gui::draw::{RenderData, Vertex},
    scene::{
        decal::{self, DecalBuilder},
        dim2::rectangle::RectangleBuilder,
        rigidbody::RigidBodyType,
    },
};
use fyrox_stagehand::{
    chart::{Chart, Statechart},
    feel::{Feedback, Shaker},
};

fn drawn(stage: &Stage) -> &RenderData {
    &stage.run.engine.user_interfaces[stage.kit.screens.ui()].drawing_context.render_data
}

fn middle(vertices: &[Vertex]) -> Vector2<f32> {
    vertices.iter().map(|vertex| vertex.pos).sum::<Vector2<f32>>() / vertices.len() as f32
}

#[test]
fn a_squash_keeps_the_volume_and_a_mirror_and_grows_with_the_intensity() {
    for (intensity, along_impact, axis) in [(1.0, false, 1), (2.0, false, 1), (1.0, true, 0)] {
        let (mut stage, target) = stage();
        stage.graph()[target].local_transform_mut().set_scale(Vector3::new(-1.0, 1.0, 1.0));
        play_at(
            &mut stage,
            &[kind!(Squash { seconds: 1e4, along_impact: along_impact })],
            blow(target),
            intensity,
        );
        stage.steps(1);
        let transform = stage.graph()[target].global_transform();
        assert_near(transform[(axis, axis)].abs(), 1.0 - 0.3 * intensity);
        assert_near(transform.determinant(), -1.0);
    }
}

#[test]
fn a_knockback_slides_a_target_with_no_body_which_the_short_list_leaves_alone() {
    let (mut stage, target) = stage();
    let body =
        parts::body_2d(stage.graph(), named("Body"), RigidBodyType::KinematicVelocityBased, 0.0);
    stage.act(move |ctx| {
        ctx.feel().play(&[Feedback::Knockback { speed: 8.0, lift: 0.0 }], blow(target))
    });
    for node in [target, body] {
        play(&mut stage, &[kind!(Knockback { speed: 8.0, lift: 4.0, seconds: 0.5 })], node);
    }
    stage.steps(14);
    assert_near(stage.graph()[target].global_position().y, 0.5);
    stage.steps(20);
    assert!((stage.graph()[target].global_position() - Vector3::x() * 2.0).norm() < 1e-4);
    assert_eq!(stage.graph()[body].as_rigid_body2d().lin_vel(), Vector2::new(8.0, 4.0));
}

#[test]
fn a_shake_has_its_frequency_roll_channel_and_the_players_setting() {
    let (mut stage, target) = stage();
    let camera = parts::camera(stage.graph(), true);
    let mut shaker = Shaker::default();
    *shaker.channel = "props".into();
    let prop = stage.add(named("Prop").with_script(shaker));
    stage.kit.feel.set_shake(0.5);
    play(
        &mut stage,
        &[kind!(Shake { strength: 2.0, rotation: 20.0, frequency: 5.0, seconds: 1e4 })],
        target,
    );
    let mut swings = Vec::new();
    for _ in 0..60 {
        stage.steps(1);
        let eye = stage.graph()[camera].as_camera().view_matrix().try_inverse().unwrap();
        swings.push((eye.position().x, eye.up().x.asin().to_degrees().abs()));
    }
    assert_eq!(
        swings.windows(2).filter(|pair| (pair[0].0 > 0.01) != (pair[1].0 > 0.01)).count(),
        10
    );
    assert_near(swings[11].0, 1.0);
    assert!(swings.iter().any(|swing| (9.9..=10.0).contains(&swing.1)));
    assert_eq!(stage.graph()[prop].global_position().x, 0.0);

    play(&mut stage, &[kind!(Shake { channel: "props".into(), seconds: 1.0 })], target);
    stage.steps(1);
    assert_ne!(stage.graph()[prop].global_position().x, 0.0);
}

#[test]
fn a_zoom_enlarges_a_2d_or_3d_view_and_leaves_it_as_it_was() {
    for is_flat in [true, false] {
        let (mut stage, target) = stage();
        let camera = parts::camera(stage.graph(), is_flat);
        play(&mut stage, &[kind!(Zoom { factor: 2.0, seconds: 1.0 })], target);
        let mut size_after = |steps: u32| {
            stage.steps(steps);
            stage.graph()[camera].as_camera().projection_matrix()[(1, 1)]
        };
        let sizes = [0, 30, 31].map(&mut size_after);
        assert_near(sizes[1] / sizes[0], 2.0);
        assert_eq!(sizes[2], sizes[0]);
    }
}

#[test]
fn texts_merge_on_one_target_and_all_are_one_draw_call_with_outlines() {
    let (mut stage, target) = stage();
    parts::camera(stage.graph(), true);
    let others: Vec<_> = (0..300).map(|_| stage.add(named("Other"))).collect();
    let text = [kind!(Text { text: "-{0}".into(), color: Color::RED })];
    for wait in [10, 10, 20, 0] {
        play(&mut stage, &text, target);
        stage.steps(wait);
    }
    assert_eq!(stage.kit.feel.floating_texts(stage.scene), ["-15", "-5"]);
    stage.act(move |ctx| others.iter().for_each(|&node| ctx.feel().show_number(node, 120.0)));
    assert_eq!(drawn(&stage).command_buffer.len(), 1);
    let count = |color: Color| {
        drawn(&stage).vertex_buffer.iter().filter(|it| it.color == color).count() / 4
    };
    assert_eq!((count(Color::RED), count(Color::WHITE)), (5, 900));
    assert_eq!(drawn(&stage).vertex_buffer.len() / 4, 9 * 905);
    stage.steps(50);
    assert!(drawn(&stage).command_buffer.is_empty());
}

#[test]
fn a_text_is_over_its_point_in_the_same_frame_and_not_behind_the_camera() {
    for is_flat in [true, false] {
        let (mut stage, target) = stage();
        let camera = parts::camera(stage.graph(), is_flat);
        play(&mut stage, &[kind!(Text { rise: 0.0, spread: 0.0, seconds: 9.0 })], target);
        assert!((middle(&drawn(&stage).vertex_buffer) - Vector2::new(400.0, 300.0)).norm() < 6.0);
        stage.graph()[camera].set_position_xyz(2.0, -2.0, -10.0);
        stage.steps(1);
        let moved = middle(&drawn(&stage).vertex_buffer);
        assert!(moved.x > 480.0 && moved.y < 250.0, "{moved}");
        stage.graph()[camera].set_position_xyz(0.0, 0.0, 10.0);
        stage.steps(1);
        assert!(drawn(&stage).vertex_buffer.is_empty());
    }
}

#[test]
fn a_fade_covers_the_picture_and_outlasts_its_scene() {
    let (mut stage, target) = stage();
    play(
        &mut stage,
        &[kind!(ScreenFlash { color: Color::BLACK, fade_in: 1.0, hold: 1.0, fade_out: 1.0 })],
        target,
    );
    stage.steps(30);
    let corner = &drawn(&stage).vertex_buffer[2];
    assert_eq!((corner.pos, corner.color.a), (Vector2::new(800.0, 600.0), 127));
    stage.run.engine.scenes.remove(stage.scene);
    stage.steps(60);
    assert_eq!(drawn(&stage).vertex_buffer[0].color, Color::BLACK);
    stage.steps(91);
    assert!(drawn(&stage).vertex_buffer.is_empty());
}

#[test]
fn a_decal_is_cast_along_the_blow_fades_and_goes_back_to_its_pool() {
    let mark = prefab_of("Mark", |scene| {
        DecalBuilder::new(named("Mark")).build(&mut scene.graph).to_base()
    });
    let (mut stage, _) = effects::stage_with(vec![effects::row(&mark)], 9);
    stage.steps(1);
    let handle = play(
        &mut stage,
        &[kind!(Decal { prefab: Some(mark), seconds: 3.0, fade: 1.0 })],
        Handle::NONE,
    );
    let mut look_after = |steps: u32| {
        stage.steps(steps);
        let decal = stage.graph().linear_iter().find_map(|node| node.cast::<decal::Decal>());
        decal.map(|decal| (decal.color().a, decal.up_vector().x.round()))
    };
    assert_eq!([100, 50].map(&mut look_after), [Some((255, -1.0)), Some((127, -1.0))]);
    assert!(stage.act(move |ctx| ctx.feel().is_playing(handle)));
    stage.steps(31);
    assert_eq!(stage.counts().active, 0);
    assert!(!stage.act(move |ctx| ctx.feel().is_playing(handle)));
}

#[test]
fn a_late_entry_reaches_a_named_part_and_a_chart_which_plays_a_file() {
    let project = Project::new();
    project.write(
        "a.chart",
        r#"(states: [(name: "Calm", transitions: [(on: "ouch", to: "Angry")]), (name: "Angry", on_enter: [Play("~/roar.feedback")])])"#,
    );
    project.write("roar.feedback", r#"(cues: [(kind: Text(text: "Grr"))])"#);
    let mut stage = project.open();
    let chart = Chart::new(project.load::<Statechart>(&stage, "a.chart"));
    project.load::<fyrox_stagehand::feel::CueList>(&stage, "roar.feedback");
    let head = RectangleBuilder::new(named("Head")).build(stage.graph());
    let target = stage.add(named("Ogre").with_script(chart).with_child(head));
    let cues = [
        kind!(ChartEvent { event: "ouch".into() }).after(0.1),
        kind!(Flash { on: Subject::Part("Head".into()), seconds: 1e4 }).after(0.1),
    ];
    play(&mut stage, &cues, target);
    stage.steps(6);
    assert_eq!(stage.graph()[head].color(), Color::RED);
    assert!(stage.act(move |ctx| ctx.chart_of(target).is_in("Angry")));
    assert_eq!(
        format!("{:?}", stage.kit.feel.counts()),
        r#"{"chart-event": 1, "flash": 1, "shared": 1, "text": 1}"#
    );
}
