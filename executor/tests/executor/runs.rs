use crate::project::{files, Project};
use serde_json::{json, Value};
use std::process::Command;

#[test]
fn the_bot_wins_with_no_errors_and_no_pool_outgrown_and_data_is_untouched() {
    let project = Project::new();
    let before = files(&project.path("data"));
    let mut wins = 0;
    for seed in 1..=10 {
        let report = project.report(&format!("--autoplay --seed {seed} --save-dir saves-{seed}"));
        let arena = &report["arena"];
        wins += u32::from(arena["outcome"] == "won");
        assert_eq!((&report["errors"], &report["warnings"]), (&json!([]), &json!([])));
        let pools = report["pools"].as_array().unwrap();
        assert!(pools.iter().all(|pool| pool["grown"] == 0 && pool["refused"] == 0), "{pools:?}");
        for group in ["Player bullets", "Enemy bullets", "Hit effects", "Enemies", "Loot"] {
            assert!(
                pools.iter().any(|pool| pool["group"] == group && pool["spawns"] != 0),
                "{group}"
            );
        }
        for key in ["wave", "kills", "hits", "hit_stops", "longest_combo", "afterimages"] {
            assert!(arena[key].as_u64() > Some(0), "{key}");
        }
        let states: Vec<_> = arena["enemy_states"].as_object().unwrap().keys().collect();
        assert_eq!(states, ["Attack", "Hurt", "Idle", "Run", "SpecialAttack", "Throw"]);
        assert!(
            report["inventory"][0]["count"].as_u64() > Some(0)
                && report["vfx"]["played"].as_u64() > Some(0)
        );
    }
    assert!(wins >= 8, "{wins} wins");
    assert!(before == files(&project.path("data")));
}

#[test]
fn a_seed_and_a_recording_each_give_the_same_state_again() {
    let project = Project::new();
    let state = |words: &str| {
        let report = project.report(words);
        (report["frames"].clone(), report["state_hash"].clone())
    };
    let recorded = state("--autoplay --seed 3 --record input.jsonl");
    assert_eq!(state("--autoplay --seed 3"), recorded);
    assert_eq!(state("--mode arena --seed 3 --replay input.jsonl"), recorded);
    assert_ne!(state("--autoplay --seed 4").1, recorded.1);
}

const THROUGH_THE_MENUS: &str = r#"{"frame": 0, "click": "continue"}
{"frame": 1, "click": "continue"}
{"frame": 2, "click": "arena"}
{"frame": 20, "give": "stone", "count": 70}
{"frame": 20, "give": "stone", "count": -3}
{"frame": 21, "wheel": -1}
{"frame": 22, "press": "bag"}
{"frame": 23, "drag": ["slot-0", "slot-20"]}
{"frame": 24, "click": "slot-1"}
"#;

#[test]
fn a_replay_clicks_drags_and_gives_and_a_recording_of_it_does_the_same() {
    let project = Project::new();
    let reversed: Vec<_> =
        THROUGH_THE_MENUS.lines().skip(5).chain(THROUGH_THE_MENUS.lines().take(5)).collect();
    project.write("typed.jsonl", format!("\u{feff}{}\r\n\r\n", reversed.join("\r\n\r\n")));
    for (replay, saves) in [("typed.jsonl --record again.jsonl", "one"), ("again.jsonl", "two")] {
        let report = project.report(&format!("--replay {replay} --save-dir {saves}"));
        let history = json!(["Intro", "Login", "Menu", "Loading", "Game"]);
        assert_eq!(
            report["status"],
            json!({"current": "Game", "overlays": ["Bag"], "history": history})
        );
        let inventory = json!([{"slot": 9, "item": "stone", "count": 3}, {"slot": 20, "item": "stone", "count": 64}]);
        assert_eq!(
            [&report["inventory"], &report["held_slot"], &report["save_slot"]],
            [&inventory, &json!(8), &json!(1)]
        );
        assert_eq!(report["warnings"], json!([]));
        assert_eq!(
            project.report(&format!("--frames 1 --save-dir {saves}"))["inventory"],
            inventory
        );
    }
}

#[test]
fn play_from_any_scene_has_all_the_services() {
    let project = Project::new();
    project.write(
        "input.jsonl",
        r#"{"frame": 1, "press": "heavy"}
{"frame": 2, "give": "sand", "count": 1}
{"frame": 3, "press": "pause"}"#,
    );
    for (scene, effects) in [("scenes/playground.rgs", 1), ("prefabs/bolt.rgs", 0)] {
        let report = project.report(&format!(
            "--override-scene data/{scene} --replay input.jsonl --frames 9 --seed 5"
        ));
        assert_eq!(
            [&report["status"]["overlays"], &report["vfx"]["played"]],
            [&json!(["Pause"]), &json!(effects)]
        );
        assert_eq!(
            [&report["frames"], &report["seed"], &report["errors"]],
            [&json!(9), &json!(5), &json!([])]
        );
        assert_eq!(report["inventory"][0]["item"], "sand");
    }
    for scene in ["boot.rgs", "ui/menu.ui"] {
        assert_eq!(
            project.report(&format!("--override-scene data/{scene} --frames 1"))["status"]
                ["current"],
            "Intro"
        );
    }
}

#[test]
fn a_size_in_the_scene_is_the_size_in_the_game_and_a_moved_prefab_keeps_its_pool() {
    let project = Project::new();
    project.edit("data/scenes/arena.rgs", "Size<u32:48>", "Size<u32:1>");
    for file in ["rgs", "rgs.meta"] {
        std::fs::rename(
            project.path(format!("data/prefabs/bolt.{file}")),
            project.path(format!("data/shot.{file}")),
        )
        .unwrap();
    }
    let report = project.report("--autoplay --frames 900");
    assert_eq!(
        [&report["pools"][0]["prefab"], &report["pools"][0]["size"]],
        [&json!("data/shot.rgs"), &json!(1)]
    );
    assert!(report["warnings"][0]
        .as_str()
        .unwrap()
        .starts_with("Pool \"Player bullets\": shot.rgs outgrew its size of 1"));
}

#[test]
fn a_hand_edited_config_starts_the_game_says_what_it_ignored_and_is_kept() {
    let project = Project::new();
    for (text, ignored) in
        [("\u{feff}{\r\n\"music\": 7,\r\n\"musik\": 1}\r\n", 2), ("{\"music\": ", 1)]
    {
        project.write("saves/config.json", text);
        let report = project.report("--frames 5 --save-dir saves");
        let warnings: Vec<_> =
            report["warnings"].as_array().unwrap().iter().filter_map(Value::as_str).collect();
        assert!(
            warnings.len() == ignored && warnings.iter().all(|line| line.contains("config.json")),
            "{warnings:?}"
        );
        assert_eq!(project.read("saves/config.json"), text);
    }
}

#[test]
fn the_project_beside_the_binary_is_used_and_typed_paths_stay_where_they_were_typed() {
    let (installed, elsewhere) = (Project::new(), Project::new());
    std::fs::remove_dir_all(elsewhere.path("data")).unwrap();
    let lost = elsewhere.run("--headless --frames 1");
    assert!(lost.code == Some(2) && lost.err.contains("data/"));
    // By another process, so that no other test's child inherits the file while it is open for writing.
    assert!(Command::new("cp")
        .arg(env!("CARGO_BIN_EXE_executor"))
        .arg(installed.path("sixfold"))
        .status()
        .unwrap()
        .success());
    let exit = elsewhere.run_with(
        Command::new(installed.path("sixfold")),
        "--headless --frames 1 --report here.json",
    );
    assert!(exit.code == Some(0) && elsewhere.read("here.json").contains("Intro"), "{}", exit.err);
}

#[test]
fn the_time_scale_sets_how_much_game_time_a_frame_has_and_its_replay_is_exact() {
    let project = Project::new();
    for (scale, seconds) in [("0", 0.0), ("0.25", 0.5), ("2.5", 5.0)] {
        let words = format!("--mode galaxy --frames 120 --time-scale {scale} --save-dir {scale}");
        let time = project.report(&words)["galaxy"]["time"].as_f64().unwrap();
        assert!((time - seconds).abs() < 0.05, "{time} s at {scale}");
    }
    for scale in ["0.3", "2.5"] {
        let words = format!("--mode arena --frames 900 --time-scale {scale} --save-dir");
        let played = project.report(&format!("{words} a{scale} --autoplay --record input.jsonl"));
        assert!(played["arena"]["hits"].as_u64() > Some(0));
        // Loading takes another number of frames each time.
        for turn in 0..3 {
            let replayed = project.report(&format!("{words} {turn}-{scale} --replay input.jsonl"));
            assert_eq!(played["state_hash"], replayed["state_hash"], "at {scale}");
        }
    }
}

#[cfg(unix)]
#[test]
fn a_signal_ends_a_run_as_quit_does() {
    use std::process::Command;
    for signal in ["TERM", "INT", "HUP"] {
        let project = Project::new();
        project.write("give.jsonl", r#"{"frame": 0, "give": "stone", "count": 7}"#);
        let words = "--headless --frames 999999999 --replay give.jsonl --record out.jsonl --save-dir saves --report report.json";
        let mut game = Command::new(env!("CARGO_BIN_EXE_executor"));
        let mut game = game.args(words.split(' ')).current_dir(project.path("")).spawn().unwrap();
        // The timer's first save shows that the game is under way.
        while !project.path("saves/slot-1.save.previous").exists() {
            assert!(game.try_wait().unwrap().is_none(), "the game ended by itself");
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        std::fs::remove_file(project.path("saves/slot-1.save.previous")).unwrap();
        Command::new("sh").args(["-c", &format!("kill -{signal} {}", game.id())]).status().unwrap();
        assert_eq!(game.wait().unwrap().code(), Some(0));
        assert!(project.path("saves/slot-1.save.previous").exists(), "it did not save");
        for file in ["saves/slot-1.save", "out.jsonl", "report.json"] {
            assert!(project.read(file).contains("stone"), "{signal}: {file}");
        }
    }
}
