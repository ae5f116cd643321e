use crate::project::Project;
use serde_json::{json, Value};
use std::process::Command;

#[test]
fn the_swarm_scene_holds_over_100_000_and_plays_alike_on_any_number_of_threads() {
    let project = Project::new();
    let play = |threads: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_executor"));
        command.env("RAYON_NUM_THREADS", threads);
        let words = "--headless --override-scene data/scenes/swarm.rgs --frames 420 --seed 1 --report report.json";
        assert_eq!(project.run_with(command, words).code, Some(0));
        serde_json::from_str::<Value>(&project.read("report.json")).unwrap()
    };
    let (one, five) = (play("1"), play("5"));
    let swarm = &one["swarms"][0];
    assert_eq!(
        [&swarm["name"], &one["errors"], &one["warnings"]],
        [&json!("Swarm"), &json!([]), &json!([])]
    );
    assert!(
        swarm["live"].as_u64() > Some(100_000) && swarm["hits"].as_u64() > Some(1000),
        "{swarm}"
    );
    assert_eq!([&one["state_hash"], &one["swarms"]], [&five["state_hash"], &five["swarms"]]);
}

#[test]
fn the_first_version_of_a_scene_with_a_swarm_an_emitter_and_targets_still_plays() {
    let project = Project::new();
    project.copy_in("tests/executor/samples/v2/data", "data");
    let report = project.report("--override-scene data/v2/swarm.rgs --frames 170");
    let swarm = &report["swarms"][0];
    assert_eq!([&report["errors"], &swarm["counts"]["size"]], [&json!([]), &json!(40_000)]);
    assert!(
        swarm["live"].as_u64() > Some(18_000) && swarm["hits"].as_u64() > Some(1000),
        "{swarm}"
    );
}
