use crate::project::Project;
use cubeworld::{
    glam::DVec3,
    space::{Pose, Reference},
};
use serde_json::json;

const DIG: &str = "{\"frame\": 0, \"look\": [0, -90]}\n{\"frame\": 1, \"press\": \"break\"}\n{\"frame\": 2, \"release\": \"break\"}";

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
fn the_bot_goes_on_to_land_on_the_moon_the_same_each_time() {
    let project = Project::new();
    let run = |seed, saves| {
        project.report(&format!("--mode galaxy --autoplay --seed {seed} --save-dir {saves}{seed}"))
    };
    for seed in 1..=4 {
        let report = run(seed, "a");
        let galaxy = &report["galaxy"];
        let bodies = galaxy["bodies"].as_array().unwrap();
        let moon = bodies.iter().find(|body| body["name"] == galaxy["reference"]).unwrap();
        assert_eq!([&moon["kind"], &moon["parent"]], [&json!("Moon"), &bodies[1]["name"]]);
        assert_eq!(moon["position"], json!([0.0, 0.0, 0.0]));
        assert_eq!([&galaxy["player"]["grounded"], &galaxy["player"]["flying"]], [true, false]);
        assert_eq!([&report["errors"], &report["warnings"]], [&json!([]); 2]);
        assert!(seed > 1 || run(seed, "b")["state_hash"] == report["state_hash"]);
    }
}

#[test]
fn a_run_that_ends_while_another_system_loads_has_the_same_hash_each_time() {
    let project = Project::new();
    let star = &project.report("--mode galaxy --frames 1")["galaxy"]["bodies"];
    let star = star.as_array().unwrap().iter().find(|body| body["system"] == 1).unwrap().clone();
    assert!(star["parent"].is_null());
    project.write("fly.jsonl", "{\"frame\": 0, \"press\": \"forward\"}");
    let [first, second] = ["a", "b"].map(|saves| {
        let place = project.galaxy(0).systems()[1].position;
        let space = Reference { system: 0, body: None };
        project.hover(saves, (0, 0.0), space, Pose::looking(place * 0.5, place, DVec3::Y));
        project.report(&format!("--mode galaxy --replay fly.jsonl --frames 90 --save-dir {saves}"))
    });
    assert_eq!(first["galaxy"]["reference"], format!("{} system", star["name"].as_str().unwrap()));
    assert_eq!(first["state_hash"], second["state_hash"]);
}

#[test]
fn a_version_1_traveller_resumes_in_flight_beside_an_edited_moon() {
    let project = Project::new();
    project.copy_in("tests/executor/samples/v1/flight", "saves");
    let galaxy = &project.report("--mode galaxy --save-dir saves --frames 1")["galaxy"];
    assert_eq!(
        [&galaxy["reference"], &galaxy["player"]["flying"]],
        [&json!("Alove I a"), &json!(true)]
    );
    assert!(project.read("saves/slot-1.save").contains("\"Moon 44 at 0.1.1\""));

    // With that moon gone from the galaxy, the player starts at home, and its edits are kept.
    project.edit("data/scenes/galaxy.rgs", "MoonSize<u32:60>", "MoonSize<u32:90>");
    let galaxy = &project.report("--mode galaxy --save-dir saves --frames 1")["galaxy"];
    assert_eq!(galaxy["reference"], "Alove I");
    assert!(project.read("saves/slot-1.save").contains("\"Moon 44 at 0.1.1\""));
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
            [&report["inventory"], &report["galaxy"]["bodies"][1]["kind"]],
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

#[test]
fn the_bot_completes_every_objective_from_a_new_save() {
    let report = Project::new().report("--autoplay --objectives --seed 1");
    let galaxy = &report["galaxy"];
    let objectives = galaxy["objectives"].as_array().unwrap();
    assert!(
        objectives.len() == 11 && objectives.iter().all(|it| it["done"] == true),
        "{objectives:?}"
    );
    assert_eq!(
        [&galaxy["has_ended"], &report["status"]["overlays"]],
        [&json!(true), &json!(["Ending"])]
    );
    assert_eq!([&report["errors"], &report["warnings"]], [&json!([]); 2]);
    let cores = report["inventory"].as_array().unwrap().iter().find(|it| it["item"] == "core");
    assert!(cores.unwrap()["count"].as_u64() >= Some(3));
}

#[test]
fn check_names_an_objective_a_habitat_and_a_ruin_block_that_do_not_exist() {
    let project = Project::new();
    let scene = "data/scenes/galaxy.rgs";
    project.edit(scene, "Kind<str:\"Desert\">", "Kind<str:\"Dessert\">");
    project.edit(scene, "Id<str:\"coal\">", "Id<str:\"stone\">");
    project.edit(scene, "Item1<str:\"IcePlain\">", "Item1<str:\"Ice Plain\">");
    project.edit(scene, "RuinBlock[Value<str:\"bricks\">", "RuinBlock[Value<str:\"marble\">");
    let said = project.run("check").out;
    for words in ["row 6 needs an Id", "row 10 has the Kind \"Dessert\"", "Habitats", "Ruin Block"]
    {
        assert!(said.contains(words), "{words}: {said}");
    }
}
