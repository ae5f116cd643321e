use crate::project::Project;
use fyrox_stagehand::monitor::pools_in_report;
use serde_json::{json, Value};

#[test]
fn items_and_bags_load_as_people_type_them() {
    let project = Project::new();
    project.write("data/items/rope.item", "\u{feff}// Mine\r\n\r\nItem(\r\n  id: \"rope\", /* short */ stack_limit: 3,\r\n  icon: Some(\".\\\\data\\\\textures\\\\orb.png\"), tags: [\"tool\",],\r\n)\r\n");
    project.write("data/bags/player.bag", "(slots: 3, hotbar_width: 1, slot_filters: [(first: 0, last: 0, tags: [\"drink\"])],\r\n contents: [(item: \"data/items/rope.item\", count: 4), (item: \"data/items/potion.item\"),],)");
    assert_eq!(project.run("check").code, Some(0));
    let slot = |slot, item, count| json!({"slot": slot, "item": item, "count": count});
    assert_eq!(
        project.report("--frames 1")["inventory"],
        json!([slot(0, "potion", 1), slot(1, "rope", 3), slot(2, "rope", 1)])
    );
}

/// The files in `samples/` were written by the first release of their format. They are never changed.
#[test]
fn version_1_of_every_format_still_loads() {
    let project = Project::new();
    project.copy_in("tests/executor/samples/v1/data", "data");
    project.copy_in("tests/executor/samples/v1/saves", "saves");
    let check = project.run("check");
    assert_eq!(check.code, Some(0), "{}", check.out);
    let report = project
        .report("--autoplay --frames 900 --save-dir saves --override-scene data/v1/arena.rgs");
    assert_eq!(
        [&report["errors"], &report["warnings"], &report["save_slot"]],
        [&json!([]), &json!([]), &json!(2)]
    );
    assert_eq!(report["inventory"][0], json!({"slot": 0, "item": "relic", "count": 7}));
    assert_eq!([&report["held_slot"], &report["pools"][1]["size"]], [&json!(3), &json!(24)]);
    assert!(report["arena"]["kills"].as_u64() > Some(0));
}

#[test]
fn version_1_of_a_replay_plays_and_its_report_keeps_every_key_and_still_loads() {
    let project = Project::new();
    project.copy_in("tests/executor/samples/v1/run", "old");
    let old: Value = serde_json::from_str(&project.read("old/report.json")).unwrap();
    let new = project.report("--mode arena --replay old/replay.jsonl");
    for key in ["frames", "inventory", "held_slot", "status", "errors", "warnings"] {
        assert_eq!(new[key], old[key], "{key}");
    }
    assert_has_keys(&new, &old);
    let pools = pools_in_report(&project.path("old/report.json")).unwrap();
    assert_eq!(pools.len(), old["pools"].as_array().unwrap().len());
    assert_eq!((pools[0].group.as_str(), pools[0].counts.size), ("Player bullets", 8));
}

#[test]
fn version_2_of_the_inventorys_files_its_save_and_its_replay_still_load() {
    let project = Project::new();
    project.copy_in("tests/executor/samples/v2", ".");
    let check = project.run("check");
    assert_eq!(check.code, Some(0), "{}", check.out);
    let played =
        project.report("--mode arena --replay replay.jsonl --record again.jsonl --save-dir new");
    let played_again = project.report("--mode arena --replay again.jsonl --save-dir newer");
    assert_eq!(
        [&played["pickups"], &played["state_hash"]],
        [&json!(1), &played_again["state_hash"]]
    );
    for report in [played, project.report("--mode arena --frames 2 --save-dir saves")] {
        assert_eq!([&report["errors"], &report["warnings"]], [&json!([]); 2]);
        let sword = json!({"item": "sword", "count": 1, "data": {"damage": 11, "wear": 4}});
        assert_eq!(report["equipment"], json!({"weapon": sword}));
        assert_eq!(
            report["inventory"],
            json!([
                {"slot": 0, "item": "planks", "count": 2},
                {"slot": 1, "item": "blade", "count": 1, "data": {"wear": 2}},
                {"slot": 2, "item": "elixir", "count": 2},
                {"slot": 3, "item": "elixir", "count": 2},
                {"slot": 4, "item": "log", "count": 2, "data": {"name": "Old oak"}},
                {"slot": 5, "item": "elixir", "count": 3},
            ])
        );
    }
}

#[test]
fn a_replay_drags_between_slots_that_are_never_on_the_screen_together() {
    let project = Project::new();
    project.write("data/bags/player.bag", "(slots: 900)");
    let lines = [
        r#""give": "sand", "count": 5"#,
        r#""press": "bag""#,
        r#""drag": ["slot-0", "slot-500"]"#,
        r#""drag": ["slot-500", "slot-899"]"#,
    ];
    project.write("far.jsonl", lines.map(|line| format!("{{\"frame\": 2, {line}}}\n")).concat());
    let report = project.report("--mode arena --replay far.jsonl --frames 40");
    assert_eq!(report["inventory"], json!([{"slot": 899, "item": "sand", "count": 5}]));
}

fn assert_has_keys(new: &Value, old: &Value) {
    for (key, inner) in old.as_object().into_iter().flatten() {
        assert_has_keys(new.get(key).unwrap_or_else(|| panic!("{key} is gone")), inner);
    }
    if let Some(first) = old.get(0) {
        assert_has_keys(&new[0], first);
    }
}

#[test]
fn version_1_of_the_owed_contents_brings_the_row_that_was_missing() {
    let project = Project::new();
    project.copy_in("tests/executor/samples/v1/owed", "saves");
    project.write("data/items/rope.item", r#"(id: "rope")"#);
    project.write("data/bags/player.bag", r#"(contents: [(item: "data/items/potion.item", count: 2), (item: "data/items/rope.item", count: 3)])"#);
    assert_eq!(
        project.report("--frames 5 --save-dir saves")["inventory"],
        json!([{"slot": 0, "item": "potion", "count": 2}, {"slot": 1, "item": "rope", "count": 3}])
    );
}

#[test]
fn an_item_since_removed_and_a_limit_since_lowered_lose_nothing() {
    let project = Project::new();
    project.write("give.jsonl", "{\"frame\": 0, \"give\": \"sand\", \"count\": 9}\n{\"frame\": 0, \"give\": \"dirt\", \"count\": 30}");
    project.report("--replay give.jsonl");
    let sand = project.read("data/items/sand.item");
    std::fs::remove_file(project.path("data/items/sand.item")).unwrap();
    project.edit("data/items/dirt.item", "stack_limit: 64", "stack_limit: 20");
    let total = |item: &str| {
        let report = project.report("--frames 1");
        let slots =
            report["inventory"].as_array().unwrap().iter().filter(|slot| slot["item"] == item);
        slots.map(|slot| slot["count"].as_u64().unwrap()).sum::<u64>()
    };
    assert_eq!((total("sand"), total("dirt")), (0, 30));
    project.write("data/items/sand.item", sand);
    assert_eq!((total("sand"), total("dirt")), (9, 30));
}
