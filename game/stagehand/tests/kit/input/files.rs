use super::*;
use crate::project::Project;
use fyrox::{asset::ResourceData, graph::SceneGraph};
use fyrox_stagehand::input::InputManager;

#[test]
fn a_managers_map_outlasts_its_node_follows_its_file_and_is_saved_as_it_reads() {
    let project = Project::new();
    project.write("game.input", &format!("\u{feff}{}", MAP.replace('\n', "\r\n")));
    let mut stage = project.open();
    let file = project.load::<InputMap>(&stage, "game.input");
    let mut manager = InputManager::default();
    *manager.map = Some(file.clone());
    let node = stage.add(named("Input").with_script(manager));
    stage.steps(1);
    stage.graph().remove_node(node);
    file.data_ref().actions[4].controls = vec!["KeyJ".to_owned()];
    stage.control("KeyJ", true);
    assert_eq!(stage.held(0), "jump");

    file.data_ref().save(&project.path("copy.input")).unwrap();
    let text = std::fs::read_to_string(project.path("copy.input")).unwrap();
    assert_eq!(InputMap::parse(&text).unwrap(), *file.data_ref());
    assert!(text.contains(r#"(name: "gas", controls: ["RightTrigger2"]),"#), "{text}");
}

#[test]
fn check_names_each_mistake_of_a_map() {
    let project = Project::new();
    project.write("good.input", MAP);
    project.write("new.input", "(version: 2)");
    project.write("typo.input", "(\n  action: [])");
    project.write("long.input", &format!("(actions: [{}])", "(),".repeat(257)));
    project.write(
        "wrong.input",
        r#"(dead_zone: 1, axes: [(name: "move", left: "lfet")], actions: [
            (name: "jump", controls: ["space"], contexts: ["air"]), (name: "jump"), ()])"#,
    );
    let findings = project.check();
    let expected = [
        "~/long.input: actions, axes and contexts have at most 256 rows each",
        "~/new.input: field version is 2",
        "~/typo.input: line 2: Unexpected field named `action`",
        "~/wrong.input: field dead_zone: it is 1. Set it from 0 to 0.9.",
        "~/wrong.input: field actions, row 2: \"jump\" is listed twice.",
        "~/wrong.input: field actions, row 3: it has no name.",
        "action \"jump\", field controls: there is no control \"space\". Use a name such as KeyA",
        "action \"jump\", field contexts: there is no context \"air\".",
        "axis \"move\": there is no action \"lfet\".",
    ];
    assert_eq!(findings.len(), expected.len(), "{findings:#?}");
    for (line, part) in findings.iter().zip(expected) {
        assert!(line.contains(part), "{line}");
    }
}

#[test]
fn a_wrong_line_of_a_replay_says_what_is_wrong() {
    let controls = stage().kit.controls;
    for (line, cause) in [
        (json!({"axis": "move"}), "axis and value go together"),
        (json!({"axis": "move", "value": [2, 0]}), "value is out of range"),
        (json!({"control": "KeyZ"}), "control needs either down or value"),
        (json!({"control": "Z9", "down": true}), "there is no control \"Z9\""),
        (json!({"control": "LeftStick", "down": true}), "a whole stick needs a value"),
        (json!({"press": "jump", "player": 8}), "player is from 0 to 7"),
        (json!({"press": "jump", "text": "a"}), "exactly one of"),
        (json!({"window": [0, 600]}), "window is out of range"),
    ] {
        let error = controls.send(line).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}
