use crate::project::Project;
use serde_json::json;

const DIG: &str = "{\"frame\": 0, \"look\": [0, -90]}\n{\"frame\": 1, \"press\": \"break\"}";

#[test]
fn the_bot_walks_over_edges_digs_and_builds_the_same_each_time_and_in_playback() {
    let project = Project::new();
    let run =
        |words: &str| project.report(&format!("--mode galaxy --seed 3 --frames 2400 {words}"));
    let report = run("--autoplay --record bot.jsonl --save-dir a");
    assert_eq!([&report["errors"], &report["warnings"]], [&json!([]); 2]);
    let count = |key: &str| report["galaxy"][key].as_u64().unwrap();
    let carried = report["inventory"].as_array().unwrap().iter();
    let carried: u64 = carried.map(|slot| slot["count"].as_u64().unwrap()).sum();
    assert!(
        count("blocks_placed") > 3 && count("blocks_broken") == count("blocks_placed") + carried
    );
    assert_ne!(report["galaxy"]["player"]["zone"], "+Y");
    assert_eq!(run("--autoplay --save-dir b")["state_hash"], report["state_hash"]);
    assert_eq!(run("--replay bot.jsonl --save-dir c")["state_hash"], report["state_hash"]);
}

#[test]
fn each_planet_kind_generates_and_keeps_its_own_edits() {
    let project = Project::new();
    project.write("dig.jsonl", DIG);
    let mut dug = Vec::new();
    for (from, to, item) in [
        ("Forest", "Desert", "sand"),
        ("Desert", "IcePlain", "snow"),
        ("IcePlain", "Forest", "dirt"),
        ("Forest", "Desert", "sandstone"),
    ] {
        let [from, kind] = [from, to].map(|kind| format!("Kind[Value<str:\"{kind}\">"));
        project.edit("data/scenes/galaxy.rgs", &from, &kind);
        let report = project.report("--mode galaxy --replay dig.jsonl --frames 60");
        dug.push(json!({"slot": dug.len(), "item": item, "count": 1}));
        assert_eq!(
            [&report["inventory"], &report["galaxy"]["bodies"][0]["kind"]],
            [&json!(dug), &json!(to)]
        );
    }
}

#[test]
fn a_size_past_the_limit_is_refused_with_its_node_and_field() {
    let project = Project::new();
    project.edit("data/scenes/galaxy.rgs", "Size[Value<u32:128>", "Size[Value<u32:4000000000>");
    let (check, play) = (project.run("check"), project.run("--headless --mode galaxy --frames 1"));
    assert_eq!((check.code, play.code), (Some(1), Some(2)));
    for said in [check.out, play.err] {
        assert!(
            ["node \"Planet\"", "size", "1024"].iter().all(|word| said.contains(word)),
            "{said}"
        );
    }
}

#[test]
fn a_save_with_no_planet_and_a_version_1_planet_both_load() {
    let project = Project::new();
    project.copy_in("tests/executor/samples/v1/saves", "saves");
    let player = |slot| {
        project.edit("saves/config.json", "\"last_slot\": 2", &format!("\"last_slot\": {slot}"));
        let report = project.report("--mode galaxy --save-dir saves --frames 60");
        assert_eq!(
            [&report["errors"], &report["galaxy"]["player"]["grounded"]],
            [&json!([]), &json!(true)]
        );
        report["galaxy"]["player"]["position"][1].as_f64().unwrap()
    };
    // Slot 3 has the seed of slot 2, and its player stands in a hole two blocks deep.
    assert_eq!(player(2) - player(3), 2.0);
}
