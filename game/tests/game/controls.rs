use crate::play::Play;
use fyrox::{core::algebra::Vector3, graph::SceneGraph, gui::text::Text};
use serde_json::{json, Value};

fn send(play: &mut Play, line: Value) {
    play.run.kit.controls.send(line).unwrap();
    play.steps(1);
}

fn tap(play: &mut Play, controls: &str) {
    for control in controls.split(' ') {
        for down in [true, false] {
            send(play, json!({"control": control, "down": down}));
        }
        play.steps(4);
    }
}

/// Metres walked in a fifth of a second, once up to speed.
fn walked(mut play: Play, value: [f32; 2], position: fn(&mut Play) -> Vector3<f32>) -> f32 {
    play.steps(60);
    send(&mut play, json!({"axis": "move", "value": value}));
    play.steps(10);
    let start = position(&mut play);
    play.steps(12);
    (position(&mut play) - start).xz().norm()
}

#[test]
fn half_a_stick_walks_at_half_speed_in_both_modes() {
    let of_fighter = |play: &mut Play| {
        let fighter = play.node("Fighter");
        play.graph()[fighter].global_position()
    };
    let of_explorer = |play: &mut Play| {
        let position = play.run.galaxy()["player"]["position"].clone();
        serde_json::from_value::<[f32; 3]>(position).unwrap().into()
    };
    let arena = [0.5, 1.0].map(|share| walked(Play::arena(), [share, 0.0], of_fighter));
    let galaxy = [0.5, 1.0].map(|share| walked(Play::galaxy(), [0.0, share], of_explorer));
    for [half, full] in [arena, galaxy] {
        assert!(full > 0.5 && (half / full - 0.5).abs() < 0.02, "{half} of {full}");
    }
}

#[test]
fn the_hints_follow_the_bindings_and_the_device() {
    let mut play = Play::arena();
    let hint = |play: &mut Play| {
        let help = play.widget("help").unwrap().handle();
        let texts = play.ui().traverse_iter(help).filter_map(|(_, widget)| widget.cast::<Text>());
        let mut texts: Vec<String> = texts.map(Text::text).collect();
        texts.reverse();
        texts.join("|")
    };
    assert!(hint(&mut play).starts_with("A D|Run|Space|Jump|Shift|Dash"));
    play.run.kit.controls.rebind("jump", "KeyZ").unwrap();
    play.steps(2);
    assert!(hint(&mut play).starts_with("A D|Run|Z|Jump"));
    tap(&mut play, "West");
    assert!(hint(&mut play).starts_with("Stick|Run|(A)|Jump|(B)|Dash"));
}

#[test]
fn a_gamepad_alone_goes_from_launch_through_the_bag_and_back_to_the_menu() {
    let mut play = Play::launch();
    tap(&mut play, "South South South South");
    assert_eq!(play.status(), "Game");
    play.give("log", 1);
    tap(&mut play, "Select South DPadRight South");
    assert_eq!((play.status().as_str(), play.slots().as_str()), ("Game+Bag", "1:log:1"));
    tap(&mut play, "East");
    assert_eq!(play.status(), "Game");
    tap(&mut play, "Start DPadDown DPadDown South");
    assert_eq!(play.status(), "Menu");
}

#[test]
fn escape_closes_the_bag_and_returns_to_play() {
    let mut play = Play::galaxy();
    tap(&mut play, "KeyE");
    assert_eq!(play.status(), "Game+Bag");
    tap(&mut play, "Escape");
    assert!(play.status() == "Game" && play.run.kit.clock.is_stepping());
}
