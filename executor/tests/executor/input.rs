//! Devices, rebinding and recordings, through the executor.

use crate::project::Project;
use serde_json::{json, Value};

/// A replay with this many frames between its events.
fn write_replay(project: &Project, gap: usize, events: &[Value]) {
    let line = |(at, event): (usize, &Value)| {
        let mut line = event.clone();
        line["frame"] = json!(at * gap);
        format!("{line}\n")
    };
    project.write("typed.jsonl", events.iter().enumerate().map(line).collect::<String>());
}

fn tap(control: &str) -> [Value; 2] {
    [true, false].map(|down| json!({"control": control, "down": down}))
}

fn clicks(widgets: &str) -> Vec<Value> {
    widgets.split(' ').map(|widget| json!({"click": widget})).collect()
}

fn config(project: &Project, saves: &str) -> Value {
    serde_json::from_str(&project.read(&format!("{saves}/config.json"))).unwrap()
}

#[test]
fn a_name_is_typed_and_a_key_rebound_and_both_are_there_in_the_next_run() {
    let project = Project::new();
    let mut events = clicks("continue");
    events.push(json!({"text": "Ёжик 猫x"}));
    events.extend(tap("Backspace").into_iter().chain(tap("KeyS")).chain(tap("Enter")));
    events.extend(clicks("settings controls rebind-bag").into_iter().chain(tap("KeyZ")));
    events.extend(clicks("back back"));
    write_replay(&project, 8, &events);
    for (words, saves) in [("typed.jsonl --record again.jsonl", "one"), ("again.jsonl", "two")] {
        let report = project.report(&format!("--replay {words} --save-dir {saves} --frames 200"));
        assert_eq!([&report["errors"], &report["warnings"]], [&json!([]); 2]);
        assert_eq!(config(&project, saves)["profile"], "Ёжик 猫");
        assert_eq!(config(&project, saves)["controls"], json!({"bag": ["KeyZ", "Select"]}));
    }
    for (keys, overlays) in
        [("KeyE", json!([])), ("KeyZ", json!(["Bag"])), ("KeyZ Escape", json!([]))]
    {
        let mut events = vec![json!({"wheel": 0})];
        events.extend(keys.split(' ').flat_map(tap));
        write_replay(&project, 4, &events);
        let report = project.report("--mode arena --replay typed.jsonl --save-dir one --frames 40");
        assert_eq!(report["status"]["overlays"], overlays, "{keys}");
    }
}

#[test]
fn a_random_run_with_every_device_is_the_same_when_its_recording_is_played() {
    let controls: Vec<&str> =
        "KeyA KeyD KeyW KeyS Space KeyE KeyJ KeyF KeyX Digit3 ShiftLeft MouseLeft \
        MouseRight South West East Select DPadDown DPadRight RightTrigger RightTrigger2"
            .split_whitespace()
            .collect();
    let mut state = 6_u32;
    let mut below = |end: u32| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (state >> 8) % end
    };
    let mut hashes = Vec::new();
    for mode in ["arena", "galaxy", "arena"] {
        let project = Project::new();
        let mut events = vec![json!({"give": "stone", "count": 300})];
        for _ in 0..600 {
            let pair = [0; 2].map(|_| below(201) as f32 / 100.0 - 1.0);
            let stick = ["LeftStick", "RightStick"][below(2) as usize];
            events.push(match below(8) {
                0 => json!({"control": stick, "value": pair}),
                1 => json!({"pointer": [below(800), below(600)]}),
                _ => json!({"control": controls[below(21) as usize], "down": below(3) == 0}),
            });
        }
        write_replay(&project, 2, &events);
        let words = format!("--mode {mode} --frames 1300");
        let first = project
            .report(&format!("{words} --replay typed.jsonl --record again.jsonl --save-dir one"));
        assert!(!project.read("again.jsonl").contains("\"control\""));
        project.write("two/config.json", r#"{"mouse_speed": 3, "controls": {"jump": ["KeyA"]}}"#);
        let second = project.report(&format!("{words} --replay again.jsonl --save-dir two"));
        for key in ["state_hash", "inventory", "held_slot", "status", "errors"] {
            assert_eq!(first[key], second[key], "{key} in {mode}");
        }
        assert!(!hashes.contains(&first["state_hash"]));
        hashes.push(first["state_hash"].clone());
    }
}

#[test]
fn the_first_versions_of_a_map_of_words_of_changed_controls_and_of_a_recording_still_work() {
    let project = Project::new();
    project.copy_in("tests/executor/samples/input-v1", ".");
    let check = project.run("check");
    assert_eq!(check.code, Some(0), "{}", check.out);
    let report = project.report("--mode arena --replay recording.jsonl --save-dir saves");
    assert_eq!([&report["errors"], &report["warnings"]], [&json!([]); 2]);
    let expected: Value = serde_json::from_str(&project.read("inventory.json")).unwrap();
    assert_eq!(report["inventory"], expected);
}
