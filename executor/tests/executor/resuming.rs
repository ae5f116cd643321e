//! Going on in a saved level, and the audit of that.

use crate::project::Project;
use serde_json::{json, Value};

fn assert_audit_passes(project: &Project, words: &str) {
    let exit = project.run(&format!("audit-save {words}"));
    assert_eq!(exit.code, Some(0), "{words}:\n{}{}", exit.out, exit.err);
}

fn write_replay(project: &Project, file: &str, events: &[Value]) {
    project.write(file, events.iter().map(|event| format!("{event}\n")).collect::<String>());
}

#[test]
fn arena_passes_the_audit_at_many_frames_and_seeds() {
    let project = Project::new();
    for (seed, frames) in [(1, 5), (2, 431), (3, 1207), (4, 2903), (5, 5001), (6, 7013)] {
        assert_audit_passes(&project, &format!("--autoplay --seed {seed} --frames {frames}"));
    }
    let is_on_break = |frames| {
        project.report(&format!("--autoplay --seed 1 --frames {frames} --save-dir at-{frames}"))
            ["arena"]["is_on_break"]
            == true
    };
    let in_break = (600..).step_by(20).find(|&frames| is_on_break(frames)).unwrap();
    assert_audit_passes(&project, &format!("--autoplay --seed 1 --frames {in_break}"));
    // With nobody at the keys, it is saved as it dies and on the screen that follows.
    for frames in [900, 1800] {
        assert_audit_passes(&project, &format!("--mode arena --frames {frames}"));
    }
    assert!(!project.path("home").exists());
}

#[test]
fn galaxy_passes_the_audit_with_drops_in_the_air_and_the_bag_open() {
    let project = Project::new();
    let tap = |frame: u32, action: &str| {
        [json!({"frame": frame, "press": action}), json!({"frame": frame + 1, "release": action})]
    };
    let mut events = vec![json!({"frame": 0, "give": "stone", "count": 9})];
    events.extend([tap(20, "drop"), tap(50, "drop"), tap(60, "bag"), tap(90, "bag")].concat());
    events.push(json!({"frame": 100, "press": "forward"}));
    write_replay(&project, "drops.jsonl", &events);
    for frames in [24, 70, 105] {
        assert_audit_passes(
            &project,
            &format!("--mode galaxy --replay drops.jsonl --frames {frames}"),
        );
    }
    for (seed, frames) in [(1, 700), (2, 2900)] {
        assert_audit_passes(
            &project,
            &format!("--mode galaxy --autoplay --seed {seed} --frames {frames}"),
        );
    }
}

#[test]
fn the_audit_exits_with_1_for_a_difference_and_2_for_a_wrong_flag() {
    let project = Project::new();
    let exit = project.run("audit-save --override-scene data/scenes/swarm.rgs --frames 20");
    assert_eq!(exit.code, Some(1), "{}", exit.err);
    assert!(exit.out.starts_with("Frame 21: Node \"") && exit.out.contains("not marked as saved"));
    let exit = project.run("audit-save --mode arena");
    assert_eq!((exit.code, exit.err.lines().count()), (Some(2), 1));
}

#[test]
fn arena_is_continued_in_mid_wave_by_the_flag_or_from_the_menu_and_else_starts_afresh() {
    let project = Project::new();
    let whole = project.report("--mode arena --frames 700 --resume --save-dir whole");
    let half = project.report("--mode arena --frames 500 --save-dir halves");
    assert!(half["arena"]["wave"] == 1 && half["arena"] != whole["arena"]);
    let saved = project.read("halves/slot-1.save");
    let resumed = project.report("--resume --frames 200 --save-dir halves");
    assert_eq!((&resumed["arena"], &resumed["warnings"]), (&whole["arena"], &json!([])));

    // Passing through the menu, with the galaxy behind it, changes nothing.
    project.write("halves/slot-1.save", saved);
    let click = |frame: u32| json!({"frame": frame, "click": "continue"});
    write_replay(&project, "menu.jsonl", &[click(0), click(20)]);
    assert_eq!(
        project.report("--replay menu.jsonl --frames 60 --save-dir halves")["status"]["current"],
        "Menu"
    );
    write_replay(&project, "menu.jsonl", &[click(0), click(20), click(40)]);
    let continued = project.report("--replay menu.jsonl --frames 60 --save-dir halves");
    assert_eq!(continued["status"]["current"], "Game");
    assert_eq!(continued["arena"]["wave"], 1);
    assert_eq!(project.report("--mode arena --frames 5 --save-dir halves")["arena"]["wave"], 0);
}

#[test]
fn the_first_version_of_a_saved_level_still_loads() {
    let project = Project::new();
    project.copy_in("tests/executor/samples/world-v1", ".");
    let report = project.report("--resume --frames 1 --save-dir saves");
    assert_eq!([&report["errors"], &report["warnings"]], [&json!([]); 2]);
    let expected: Value = serde_json::from_str(&project.read("expected.json")).unwrap();
    assert_eq!(
        [&report["pickups"], &report["inventory"]],
        [&expected["pickups"], &expected["inventory"]]
    );
    for (key, value) in expected["arena"].as_object().unwrap() {
        assert_eq!(&report["arena"][key], value, "{key}");
    }
}

#[test]
fn the_first_version_of_a_journal_and_of_a_second_profile_still_loads() {
    let project = Project::new();
    project.copy_in("tests/executor/samples/journey-v1", ".");
    let report = project.report("--resume --frames 3 --save-dir saves");
    assert_eq!([&report["errors"], &report["warnings"]], [&json!([]); 2]);
    let objectives = report["galaxy"]["objectives"].as_array().unwrap();
    assert_eq!(objectives.iter().filter(|it| it["done"] == true).count(), 7);
    assert!(report["inventory"].as_array().unwrap().iter().any(|it| it["item"] == "stone_mail"));

    project.edit("saves/config.json", "\"first_profile\": \"Player\",", "");
    assert_eq!(
        project.report("--resume --frames 1 --save-dir saves")["inventory"],
        report["inventory"]
    );
}
