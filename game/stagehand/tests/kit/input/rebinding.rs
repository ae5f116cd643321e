use super::*;
use fyrox_stagehand::input::{ChangedControls, DeviceKind, RebindError};
use proptest::prelude::*;

#[test]
fn the_next_control_is_bound_and_does_nothing_else() {
    let mut stage = stage();
    let controls = stage.kit.controls.clone();
    controls.listen_for("jump");
    stage.control("KeyZ", true);
    assert_eq!(controls.take_rebinding().unwrap().unwrap().control, "KeyZ");
    assert_eq!((stage.held(0).as_str(), controls.take_rebinding()), ("", None));
    stage.tap("KeyZ");
    stage.control("Space", true);
    assert_eq!(stage.held(0), "");
    stage.control("KeyZ", true);
    assert_eq!(stage.held(0), "jump");
    assert_eq!(json!(controls.changes()), json!({"jump": ["KeyZ", "South"]}));
    controls.rebind("jump", "Space").unwrap();
    assert!(controls.changes().is_empty(), "the default is no change");
}

#[test]
fn listening_ends_at_escape_at_start_and_by_itself() {
    let mut stage = stage();
    let controls = stage.kit.controls.clone();
    for control in ["Escape", "Start"] {
        controls.listen_for("jump");
        stage.control(control, true);
        assert_eq!(controls.take_rebinding(), Some(Err(RebindError::Reserved)));
        assert!(!controls.wants_pause());
    }
    controls.listen_for("jump");
    stage.steps(301);
    assert_eq!(controls.take_rebinding(), Some(Err(RebindError::TimedOut)));
    assert!(controls.changes().is_empty());
}

#[test]
fn a_conflict_is_only_within_a_context_and_the_two_swap() {
    let controls = stage().kit.controls;
    assert_eq!(controls.conflicts("fire", "Space"), ["jump", "honk"]);
    assert_eq!(controls.conflicts("jump", "Space"), [""; 0]);
    assert_eq!(controls.rebind("jump", "MouseLeft").unwrap().taken_from, ["fire"]);
    assert_eq!(controls.controls_of("fire"), ["West"], "Space is not free for it, as it honks");
    assert_eq!(controls.rebind("left", "KeyD").unwrap().taken_from, ["right"]);
    assert_eq!(controls.controls_of("right"), ["KeyA", "LeftStickRight"]);
    controls.rebind("left", "DPadLeft").unwrap();
    assert_eq!(controls.controls_of("left"), ["KeyD", "LeftStickLeft", "DPadLeft"]);
    controls.restore_defaults();
    assert_eq!(controls.controls_of("fire"), ["MouseLeft", "West"]);
}

#[test]
fn an_unknown_action_or_control_is_ignored_with_a_warning_and_kept() {
    let mut stage = stage();
    let changes: ChangedControls = serde_json::from_value(
        json!({"warp9": ["KeyQ"], "jump": ["KeyÖ9", "KeyZ"], "fire": ["Nope9"], "honk": ["Escape"]}),
    )
    .unwrap();
    stage.kit.controls.set_changes(changes.clone());
    let now = ["jump", "fire", "honk"].map(|it| stage.kit.controls.controls_of(it).join(" "));
    assert_eq!(now, ["KeyZ", "MouseLeft West", "Space"]);
    for part in ["no action \"warp9\"", "\"KeyÖ9\"", "\"Nope9\"", "\"honk\", Escape is kept"] {
        assert_eq!(stage.logged(part).len(), 1, "{part}");
    }
    assert_eq!(stage.kit.controls.changes(), changes);
}

#[test]
fn a_prompt_follows_the_binding_and_the_device_that_was_last_used() {
    let mut stage = stage();
    let controls = stage.kit.controls.clone();
    assert_eq!(
        ["jump", "save", "fire"].map(|it| controls.prompt(it)),
        ["Space", "Ctrl+S", "Left click"]
    );
    stage.tap("North");
    assert_eq!(["jump", "left", "honk"].map(|it| controls.prompt(it)), ["(A)", "Stick left", "—"]);
    controls.rebind("jump", "PageUp").unwrap();
    assert_eq!(controls.prompt_on("jump", DeviceKind::Keyboard), "Page up");
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn no_rebinding_leaves_a_conflict_and_the_changes_alone_restore_it(
        steps in prop::collection::vec((0..7usize, 0..8usize), 0..30),
    ) {
        let actions = ["left", "right", "back", "forward", "jump", "honk", "fire"];
        let keys = ["KeyA", "KeyD", "Space", "MouseLeft", "South", "West", "LeftStickUp", "Escape"];
        let (controls, next_run) = (stage().kit.controls, stage().kit.controls);
        for (action, key) in steps {
            prop_assert_eq!(controls.rebind(actions[action], keys[key]).is_ok(), keys[key] != "Escape");
        }
        next_run.set_changes(controls.changes());
        for action in actions {
            prop_assert_eq!(next_run.controls_of(action), controls.controls_of(action));
            for control in controls.controls_of(action) {
                prop_assert!(controls.conflicts(action, &control).is_empty());
            }
        }
    }
}
