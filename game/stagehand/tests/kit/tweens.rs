use crate::{parts, support::*};
use fyrox::{
    core::{
        algebra::UnitQuaternion,
        color::Color,
        math::curve::{Curve, CurveKey, CurveKeyKind},
    },
    gui::{border::BorderBuilder, brush::Brush, widget::WidgetBuilder, UserInterface},
    scene::{
        dim2::rectangle::RectangleBuilder,
        light::{point::PointLightBuilder, BaseLightBuilder},
        rigidbody::RigidBodyType,
    },
};
use fyrox_stagehand::{
    pool::{PoolRow, Reset},
    prelude::*,
    testing::scene_mistakes,
    tween::{Ease, Repeat, Tween, TweenHandle, TweenTarget, Tweener},
};
use proptest::prelude::*;

script! {
    /// Has fields to tween, and notes what it sees of one.
    Gauge "7b1d2c60-0d0e-4c52-8d7e-0000000020a1" {
        /// A number.
        level: f32 = 1.0,
        /// A whole number.
        score: u32,
        /// A list.
        corners: Vec<Vector2<f32>> = vec![Vector2::zeros(); 2],
    }
    running {
        seen: f32,
    }
}

impl ScriptTrait for Gauge {
    fn on_update(&mut self, _: &mut ScriptContext) -> GameResult {
        self.seen = *self.level;
        Ok(())
    }
}

fn second(tween: Tween) -> Tween {
    tween.seconds(1.0).ease(Ease::Linear)
}

fn play(stage: &mut Stage, target: impl Into<TweenTarget>, tweens: &[Tween]) -> Vec<TweenHandle> {
    let (target, tweens) = (target.into(), tweens.to_vec());
    stage.act(move |ctx| {
        tweens.into_iter().map(|it| ctx.tweens().play(target.clone(), it)).collect()
    })
}

fn rectangle(stage: &mut Stage) -> Handle<Node> {
    RectangleBuilder::new(named("Box")).build(stage.graph()).to_base()
}

fn position(stage: &mut Stage, node: Handle<Node>) -> Vector3<f32> {
    **stage.graph()[node].local_transform().position()
}

#[track_caller]
fn assert_near(found: f32, expected: f32) {
    assert!((found - expected).abs() < 1e-3, "{found} is not {expected}");
}

#[test]
fn numbers_vectors_rotations_and_colours_of_nodes_and_scripts_arrive_exactly() {
    let mut stage = Stage::bare();
    let light = BaseLightBuilder::new(named("Lamp").with_script(Gauge::default()));
    let lamp = PointLightBuilder::new(light).build(stage.graph()).to_base();
    let turn = UnitQuaternion::from_euler_angles(0.3, 2.5, -1.0);
    let tweens = [
        Tween::to("position", Vector3::new(2.0, 4.0, 6.0)),
        Tween::to("rotation", turn),
        Tween::to("Scale", 3.0),
        Tween::to("color", Color::opaque(1, 101, 201)),
        Tween::to("Intensity", 5.0),
        Tween::to("radius", 2.0),
        Tween::to("Gauge.level", 0.1),
        Tween::by("score", 7.0),
        Tween::to("corners[1].y", 8.0),
    ];
    play(&mut stage, lamp, &tweens.map(second));
    stage.steps(30);
    assert_near(stage.graph()[lamp].global_position().y, 2.0);
    assert_near(stage.graph()[lamp].try_get_script::<Gauge>().unwrap().seen, 0.55);
    stage.steps(30);
    assert_eq!(stage.kit.tweens.playing(), 0);
    let node = &stage.graph()[lamp];
    assert_eq!(node.global_position(), Vector3::new(2.0, 4.0, 6.0));
    assert!(node.local_transform().rotation().angle_to(&turn) < 1e-3);
    assert_eq!(**node.local_transform().scale(), Vector3::repeat(3.0));
    let (light, gauge) = (node.as_point_light(), node.try_get_script::<Gauge>().unwrap());
    assert_eq!(light.base_light_ref().color(), Color::opaque(1, 101, 201));
    assert_eq!((light.base_light_ref().intensity(), light.radius()), (5.0, 2.0));
    assert_eq!((*gauge.level, *gauge.score, gauge.corners[1]), (0.1, 7, Vector2::new(0.0, 8.0)));
}

#[test]
fn a_widgets_opacity_place_and_brush_are_tweened_and_a_passing_one_leaves_no_trace() {
    let mut stage = Stage::bare();
    let mut ui = UserInterface::new(Vector2::new(800.0, 600.0));
    let panel = WidgetBuilder::new().with_name("panel").with_width(50.0).with_height(50.0);
    let panel = panel.with_background(Brush::Solid(Color::BLACK).into());
    let panel = BorderBuilder::new(panel).build(&mut ui.build_ctx());
    let ui = stage.run.engine.user_interfaces.add(ui);
    let tweens = [
        Tween::from("opacity", 0.0),
        Tween::to("position.x", 100.0),
        Tween::to("background.r", 1.0),
    ];
    play(&mut stage, TweenTarget::widget_named("panel"), &tweens.map(second));
    stage.steps(30);
    let shown = &stage.run.engine.user_interfaces[ui];
    assert_near(shown[panel].screen_position().x, 50.0);
    assert_near(shown.drawing_context.render_data.command_buffer[0].opacity, 0.5);
    stage.steps(31);
    let panel = &stage.run.engine.user_interfaces[ui][panel];
    assert_eq!((panel.opacity(), panel.background()), (None, Brush::Solid(Color::RED)));
}

#[test]
fn a_sequence_loops_and_goes_back_and_is_the_same_at_any_rate() {
    let curve = Curve::from(
        [(0.0, 0.0), (0.5, 2.0), (1.0, 1.0)]
            .map(|(x, y)| CurveKey::new(x, y, CurveKeyKind::Linear))
            .to_vec(),
    );
    let trace = |rate: u32| {
        let mut stage = Stage::bare();
        let node = rectangle(&mut stage);
        let steps = [
            Tween::to("position.x", 2.0).seconds(0.37).ease(Ease::BackOut),
            Tween::by("position.y", 1.0).seconds(0.41).after(0.05).ease(curve.clone()),
        ];
        stage
            .act(move |ctx| ctx.tweens().play_all(node, &steps, Repeat::times(3).back_and_forth()));
        let mut sample = |_| {
            (0..rate / 6).for_each(|_| stage.run.step_by(1.0 / rate as f32));
            position(&mut stage, node)
        };
        (0..18).map(&mut sample).collect::<Vec<_>>()
    };
    let usual = trace(60);
    assert!(usual[3].y > 1.2, "the curve overshoots");
    assert!(usual[9].norm() < 0.2, "it has come back");
    assert!((usual[17] - Vector3::new(2.0, 1.0, 0.0)).norm() < 1e-5);
    for rate in [30, 144] {
        for (found, expected) in trace(rate).iter().zip(&usual) {
            assert!((found - expected).norm() < 1e-3, "{found} is not {expected} at {rate}");
        }
    }
}

#[test]
fn a_full_turn_loops_and_a_loop_of_no_length_does_not_hang() {
    let mut stage = Stage::bare();
    let node = rectangle(&mut stage);
    stage.act(move |ctx| {
        ctx.tweens().play_all(node, &[second(Tween::by("rotation.z", 360.0))], Repeat::FOREVER);
        ctx.tweens().play_all(node, &[Tween::to("scale", 2.0).seconds(0.0)], Repeat::FOREVER);
    });
    stage.steps(135);
    assert_near(
        stage.graph()[node].local_transform().rotation().scaled_axis().z.to_degrees(),
        90.0,
    );
    stage.act(move |ctx| ctx.tweens().stop_all_on(node));
    assert_eq!(stage.kit.tweens.playing(), 0);
}

proptest! {
    #![proptest_config(seeded(32))]

    /// The last To decides, and each By that began after it adds.
    #[test]
    fn overlapping_tweens_leave_the_value_where_one_after_another_would(
        tweens in prop::collection::vec((0..5u8, -5.0f32..5.0, 0.0f32..0.6, 0..12u32), 1..10),
    ) {
        let mut stage = Stage::bare();
        let (node, mut expected) = (rectangle(&mut stage), 0.0);
        for (kind, value, seconds, wait) in tweens {
            let make = [Tween::to, Tween::by, Tween::from, Tween::pulse, Tween::punch][kind as usize];
            expected = [value, expected + value, expected][kind.min(2) as usize];
            play(&mut stage, node, &[make("position.x", value).seconds(seconds).ease(Ease::ElasticOut)]);
            stage.steps(wait);
        }
        stage.steps(40);
        prop_assert!((stage.graph()[node].global_position().x - expected).abs() < 1e-4);
    }
}

#[test]
fn a_passing_pose_is_drawn_with_its_children_and_neither_scripts_nor_physics_see_it() {
    let run = |is_punched: bool| {
        let mut stage = Stage::bare();
        let trace = Trace::default();
        let seen = trace.clone();
        let spy = Hook::on_update(move |_, ctx| {
            seen.push(format!("{:?}", ctx.scene.graph[ctx.handle].global_transform()))
        });
        let hand = stage.add(at("Hand", 1.0, 0.0).with_script(spy));
        let body = parts::body_2d(
            stage.graph(),
            named("Body").with_child(hand),
            RigidBodyType::Dynamic,
            1.0,
        );
        let tweens = [Tween::pulse("scale", 3.0), Tween::pulse("position.z", 2.0)].map(second);
        play(&mut stage, body, &tweens[..if is_punched { 2 } else { 0 }]);
        stage.steps(30);
        let reach = stage.graph()[hand].global_position() - stage.graph()[body].global_position();
        let depth = stage.graph()[hand].global_position().z;
        stage.steps(40);
        (reach.x, depth, trace.take())
    };
    let (punched, plain) = (run(true), run(false));
    assert_near(punched.0, 3.0);
    assert_near(punched.1, 2.0);
    assert_eq!(punched.2, plain.2);
}

#[test]
fn a_passing_change_of_a_script_is_seen_by_it_and_a_value_that_the_game_sets_stays() {
    let mut stage = Stage::bare();
    let node = stage.add(named("Gauge").with_script(Gauge::default()));
    play(&mut stage, node, &[second(Tween::pulse("level", 3.0))]);
    stage.steps(30);
    let gauge = stage.graph().try_get_script_of_mut::<Gauge>(node).unwrap();
    assert_near(gauge.seen, 3.0);
    *gauge.level = 7.0;
    stage.steps(31);
    assert_eq!(*stage.graph().try_get_script_of::<Gauge>(node).unwrap().level, 7.0);
}

#[test]
fn game_time_holds_a_tween_unless_it_is_on_real_time() {
    let mut stage = Stage::bare();
    stage.kit.clock.set_smooth(true);
    let node = rectangle(&mut stage);
    play(
        &mut stage,
        node,
        &[
            second(Tween::by("position.x", 1.0)),
            second(Tween::by("position.y", 1.0)).on_real_time(),
        ],
    );
    stage.kit.clock.set_scale(0.5);
    stage.steps(12);
    stage.kit.clock.set_paused(true);
    stage.steps(18);
    assert!((stage.graph()[node].global_position() - Vector3::new(0.1, 0.5, 0.0)).norm() < 1e-4);
}

#[test]
fn a_tween_ends_with_its_owner_and_with_its_targets_lease() {
    let thing = plain("Thing");
    let mut stage = Stage::new(vec![PoolRow { reset: Reset::RootOnly, ..PoolRow::new(&thing, 1) }]);
    stage.steps(1);
    let (first, wall) = (stage.spawn(&thing), rectangle(&mut stage));
    let slide = second(Tween::by("position.x", 1.0));
    play(&mut stage, first.node(), std::slice::from_ref(&slide));
    let start = Hook::default().and_start(move |_, ctx| _ = ctx.tweens().play(wall, slide.clone()));
    let owner = stage.add(named("Owner").with_script(start));
    stage.steps(31);
    stage.graph().remove_node(owner);
    stage.pools().release(first).unwrap();
    let again = stage.spawn(&thing);
    stage.steps(40);
    assert_eq!(again.node(), first.node());
    assert_eq!(position(&mut stage, again.node()).x, 0.0);
    assert_near(position(&mut stage, wall).x, 0.5);
}

#[test]
fn a_tweener_plays_for_each_use_of_its_instance_and_each_time_it_is_switched_on() {
    let thing = prefab("Riser", named("Riser").with_script(Tweener::default()));
    let mut stage = Stage::new(vec![PoolRow { reset: Reset::RootOnly, ..PoolRow::new(&thing, 1) }]);
    stage.steps(1);
    for _ in 0..2 {
        let lease = stage.spawn(&thing);
        stage.steps(70);
        assert_near(position(&mut stage, lease.node()).y, 1.0);
        for playing in [false, true] {
            *stage.graph().try_get_script_of_mut::<Tweener>(lease.node()).unwrap().playing =
                playing;
            stage.steps(70);
        }
        assert_near(position(&mut stage, lease.node()).y, 2.0);
        *stage.graph().try_get_script_of_mut::<Tweener>(lease.node()).unwrap().playing = true;
        stage.pools().release(lease).unwrap();
    }
}

#[test]
fn a_wrong_tween_is_logged_once_and_checked_and_changes_nothing() {
    let mut stage = Stage::bare();
    let mut tweener = Tweener::default();
    let wrong = [
        Tween::to("colour", 1.0),
        Tween::to("position.w", 1.0),
        Tween::to("scale", Color::RED),
        Tween::to("scale", f32::NAN),
    ];
    *tweener.tweens = wrong.to_vec();
    *tweener.playing = false;
    let node = stage.add(named("Wobbly sign").with_script(tweener));
    for _ in 0..2 {
        play(&mut stage, node, &wrong);
    }
    stage.steps(2);
    let lines = stage.logged("Wobbly sign");
    assert_eq!(lines.len(), 4);
    assert_eq!(lines[0], "The tween of \"colour\" on node \"Wobbly sign\" is not played: there is no number, vector, rotation or colour of that name.");
    assert_eq!(**stage.graph()[node].local_transform().scale(), Vector3::repeat(1.0));
    let engine = &stage.run.engine;
    let found =
        scene_mistakes(&engine.scenes[stage.scene], &engine.resource_manager, |_, _| Vec::new());
    assert_eq!(found.len(), 4);
    assert!(found[2]
        .1
        .ends_with("Tweener row 3 (\"scale\"): its Value must be a Vector or a Number."));
}
