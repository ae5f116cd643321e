use crate::project::Project;

#[track_caller]
fn assert_refused(project: &Project, words: &str, named: &str) {
    let exit = project.run(words);
    let one_line = exit.err.lines().count() == 1 && exit.out.is_empty();
    assert!(
        exit.code == Some(2) && one_line && exit.err.contains(named),
        "{words}: {:?}\n{}{}",
        exit.code,
        exit.out,
        exit.err
    );
}

#[test]
fn a_wrong_flag_gets_one_line_and_exit_2() {
    let project = Project::new();
    for (words, named) in [
        ("--frams 3", "--frams"),
        ("--frames many", "many"),
        ("--mode chess", "chess"),
        ("--time-scale 4.5", "from 0 to 4"),
        ("--time-scale -1", "from 0 to 4"),
        ("--time-scale nan", "from 0 to 4"),
        ("--headless --autoplay --time-scale 0", "--frames"),
        ("--headless --autoplay --override-scene data/scenes/playground.rgs", "no fighter"),
        ("--headless --screenshot a.png", "--screenshot"),
        ("audit-prefab", "FILE"),
        ("--headless --report nowhere/report.json", "nowhere/report.json"),
        ("--headless --record nowhere/input.jsonl", "nowhere/input.jsonl"),
        ("--frames 1", "no display"),
    ] {
        assert_refused(&project, words, named);
    }
}

#[test]
fn a_missing_truncated_or_wrong_scene_or_prefab_is_named() {
    let project = Project::new();
    let scene = project.read("data/scenes/arena.rgs");
    project.write("cut.rgs", &scene[..scene.len() / 2]);
    project.write("empty.rgs", "");
    project.write("screen.rgs", project.read("data/ui/menu.ui"));
    project.write("tangled.rgs", scene.replacen("Root[Index<u32:0>", "Root[Index<u32:9999>", 1));
    project.write("deep.rgs", format!("FTAX:0;{}", "A[]{".repeat(200_000)));
    for file in [
        "missing.rgs",
        "../missing.rgs",
        "cut.rgs",
        "empty.rgs",
        "screen.rgs",
        "tangled.rgs",
        "deep.rgs",
        "data/textures/orb.png",
        "data/items",
    ] {
        assert_refused(&project, &format!("--headless --frames 1 --override-scene {file}"), file);
        assert_refused(&project, &format!("audit-prefab {file}"), file);
    }
    project.write("data/boot.rgs", "FTAX");
    assert_refused(&project, "--headless --frames 1", "data/boot.rgs");
}

#[test]
fn a_missing_truncated_or_wrong_replay_is_named_with_its_line() {
    let project = Project::new();
    assert_refused(&project, "--headless --replay missing.jsonl", "missing.jsonl");
    assert_refused(&project, "--headless --replay data/textures/orb.png", "orb.png");
    let long = format!("{{\"frame\": 1, \"click\": \"{}\"}}", "x".repeat(5000));
    for line in [
        r#"{"frame": 1, "pre"#,
        r#"{"frame": 1, "press": "fly away"}"#,
        r#"{"frame": -1, "press": "jump"}"#,
        r#"{"frame": 1}"#,
        r#"{"frame": 1, "press": "jump", "wheel": 1}"#,
        r#"{"frame": 1, "give": "stone"}"#,
        r#"{"frame": 1, "look": [1e99, 0]}"#,
        r#"{"press": "jump"}"#,
        "[1]",
        &long,
    ] {
        project.write("input.jsonl", format!("{{\"frame\": 0, \"wheel\": 1}}\n{line}"));
        assert_refused(&project, "--headless --replay input.jsonl", "input.jsonl: line 2");
    }
}

#[test]
fn a_pooled_prefab_that_is_cut_short_or_gone_is_an_error_and_the_other_pools_work() {
    for damage in [Some("FTAX:0;\n__ROOT__[]\n{"), None] {
        let project = Project::new();
        match damage {
            Some(text) => project.write("data/prefabs/enemies/boss.rgs", text),
            None => std::fs::remove_file(project.path("data/prefabs/enemies/boss.rgs")).unwrap(),
        }
        let report = project.report("--autoplay --frames 600");
        let errors = report["errors"].to_string();
        assert!(errors.contains("Pool \\\"Enemies\\\" row 4: boss.rgs failed to load"), "{errors}");
        assert!(report["arena"]["kills"].as_u64() > Some(0));
    }
}

#[test]
fn a_scene_that_pools_itself_or_prefabs_that_lead_to_each_other_do_not_hang() {
    let project = Project::new();
    let [arena, bolt, fizzle, fighter] =
        ["scenes/arena", "prefabs/bolt", "prefabs/effects/fizzle", "prefabs/fighter"]
            .map(|file| project.id(&format!("data/{file}.rgs")));
    project.edit("data/scenes/arena.rgs", &bolt, &arena);
    assert!(project.report("--mode arena --frames 5")["errors"]
        .to_string()
        .contains("arena.rgs pools itself"));
    project.edit("data/prefabs/bolt.rgs", &fizzle, &fighter);
    let exit = project.run("--headless --override-scene data/prefabs/bolt.rgs --frames 5");
    assert!(exit.err.contains("leads back to itself"), "{}", exit.err);
}

#[test]
fn an_item_that_does_not_load_is_named_in_play_too() {
    let project = Project::new();
    project.edit("data/items/potion.item", "tags:", "tagz:");
    let errors = project.report("--mode arena --frames 5")["errors"].to_string();
    assert!(errors.contains("data/items/potion.item: line 8"), "{errors}");
}

#[test]
fn a_broken_fighter_ends_the_bots_run() {
    let project = Project::new();
    project.write("data/prefabs/fighter.rgs", "FTAX:0;\n__ROOT__[]\n{");
    assert_refused(&project, "--headless --autoplay", "data/prefabs/fighter.rgs");
}
