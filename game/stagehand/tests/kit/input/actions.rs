use super::*;
use fyrox::event::{DeviceEvent, MouseScrollDelta, TouchPhase};
use fyrox_stagehand::{
    input::{Action, Bindings, Control, Input},
    prelude::*,
};

actions! {
    Hero { Jump = "jump", Move = "move" }
}

#[test]
fn keys_make_typed_actions_and_a_round_axis() {
    let mut stage = stage();
    stage.control("Space", true);
    assert!(stage.player(0).pressed(Hero::Jump) && stage.player(0).pressed_now(Hero::Jump));
    stage.control("KeyD", true);
    assert!(stage.player(0).held(Hero::Jump) && !stage.player(0).pressed(Hero::Jump));
    assert_eq!(stage.player(0).vector(Hero::Move), Vector2::x());
    stage.control("KeyW", true);
    let diagonal = stage.player(0).vector(Hero::Move);
    assert!((diagonal.norm() - 1.0).abs() < 1e-6 && diagonal.x == diagonal.y);
}

#[test]
fn a_replays_axis_is_held_until_the_next_and_is_its_players_alone() {
    let mut stage = stage();
    stage.input(json!({"axis": "move", "value": [0.5, -0.25], "player": 1}));
    stage.steps(30);
    assert_eq!(stage.player(1).vector("move"), Vector2::new(0.5, -0.25));
    assert_eq!(stage.player(0).vector("move"), Vector2::zeros());
    stage.input(json!({"axis": "move", "value": [0, 0], "player": 1}));
    assert_eq!(stage.player(1).vector("move"), Vector2::zeros());
}

#[test]
fn the_longest_chord_wins_and_its_key_does_nothing_else_until_it_is_pressed_again() {
    let mut stage = stage();
    stage.control("ControlLeft", true);
    stage.control("KeyS", true);
    assert_eq!(stage.held(0), "save");
    stage.control("ControlLeft", false);
    assert_eq!(stage.held(0), "");
    stage.control("KeyS", false);
    stage.control("KeyS", true);
    assert_eq!(stage.held(0), "back");
}

#[test]
fn a_context_ends_with_its_node_and_a_held_key_presses_nothing_in_the_next() {
    let mut stage = stage();
    stage.control("Space", true);
    stage.control("KeyD", true);
    let driver =
        Hook::on_update(|_, _| ()).and_start(|_, ctx| ctx.controls().push_context("car", ctx));
    let car = stage.add(named("Car").with_script(driver));
    stage.steps(2);
    assert_eq!((stage.kit.controls.context().as_str(), stage.held(0).as_str()), ("car", "right"));
    stage.control("Space", false);
    stage.control("Space", true);
    assert_eq!(stage.held(0), "right honk");
    stage.graph().remove_node(car);
    stage.steps(1);
    assert_eq!((stage.kit.controls.context().as_str(), stage.held(0).as_str()), ("foot", "right"));
}

#[test]
fn a_tap_in_slow_motion_is_seen_once_and_one_in_a_pause_is_not() {
    for (paused, expected) in [(false, 1), (true, 0)] {
        let (mut stage, seen) = (stage(), Trace::default());
        let trace = seen.clone();
        stage.add(named("Hero").with_script(Hook::on_update(move |_, ctx| {
            if ctx.controls().player(0).pressed(Hero::Jump) {
                trace.push("jump");
            }
        })));
        stage.steps(2);
        stage.kit.clock.set_scale(0.1);
        stage.kit.clock.set_paused(paused);
        stage.steps(1);
        stage.tap("Space");
        stage.kit.clock.set_paused(false);
        stage.steps(40);
        assert_eq!(seen.take().len(), expected);
    }
}

#[test]
fn the_mouse_presses_scrolls_leans_and_looks() {
    let mut stage = stage();
    stage.mouse_button(MouseButton::Left, true);
    let (device_id, delta) = (DeviceId::dummy(), MouseScrollDelta::LineDelta(0.0, 1.0));
    stage.window_event(WindowEvent::MouseWheel { device_id, delta, phase: TouchPhase::Moved });
    stage.move_pointer(Vector2::new(200.0, 300.0));
    stage.steps(1);
    assert_eq!(stage.held(0), "zoom fire");
    assert_eq!(stage.kit.controls.pointer(), Vector2::new(0.25, 0.5));

    let motion =
        Event::DeviceEvent { device_id, event: DeviceEvent::MouseMotion { delta: (5.0, 0.0) } };
    for (context, degrees) in [("foot", 0.0), ("car", 1.2)] {
        stage.kit.controls.set_context(context);
        stage.kit.controls.set_look_speed(2.0);
        stage.run.send_os_event(&motion);
        stage.steps(1);
        assert_eq!(stage.player(0).axis("tilt"), 0.25);
        assert!((stage.player(0).look().x - degrees).abs() < 1e-5);
    }
    stage.steps(1);
    assert_eq!(stage.player(0).axis("tilt"), 0.0);
}

#[test]
fn a_misspelt_name_is_logged_once() {
    let mut stage = stage();
    for _ in 0..3 {
        assert!(!stage.player(0).held("jumpp") && stage.player(0).axis("moev") == 0.0);
    }
    assert_eq!(
        stage.logged("\"jumpp\""),
        ["The input map has no action \"jumpp\". Add it, or correct the name."]
    );
    assert_eq!(stage.logged("no axis \"moev\"").len(), 1);
}

#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
enum Coded {
    Jump,
    Slot(u8),
}

impl Action for Coded {
    const ALL: &'static [Self] = &[Self::Jump, Self::Slot(1)];
}

#[test]
fn bindings_in_code_work_beside_a_map_and_keep_a_held_key_across_a_change() {
    let mut stage = stage();
    let action = |control| {
        (control == Control::Key(fyrox::keyboard::KeyCode::KeyP)).then_some(Coded::Slot(1))
    };
    let input = Input::new(&stage.kit, Bindings { action, ..Bindings::default() });
    stage.run.engine.add_plugin(input.clone());
    stage.control("KeyP", true);
    stage.control("Space", true);
    input.set_bindings(Bindings::default());
    stage.steps(2);
    assert!(input.actions().held(Coded::Slot(1)) && input.actions().held(Coded::Jump));
    stage.control("KeyP", false);
    assert!(!input.actions().held(Coded::Slot(1)));
    stage.input(json!({"press": {"slot": 1}}));
    assert!(input.actions().pressed(Coded::Slot(1)));
}
