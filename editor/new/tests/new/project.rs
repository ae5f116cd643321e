//! What a new project holds, and what it leaves alone.

use crate::sandbox::{contents, succeed, Sandbox};
use std::{fs, path::Path, process::Command};

#[test]
fn cargo_reads_the_stock_members_with_the_kit_and_a_pinned_engine() {
    let sandbox = Sandbox::new();
    sandbox.make(&["moth"]);
    succeed(
        Command::new(env!("CARGO"))
            .args(["metadata", "--no-deps", "--offline", "--format-version", "1"])
            .current_dir(sandbox.path("moth")),
    );
    let root = sandbox.manifest("moth");
    assert_eq!(root["workspace"]["members"].as_array().unwrap().len(), 7);
    let engine = &root["workspace"]["dependencies"];
    for name in ["fyrox", "fyroxed_base", "fyrox-build-tools"] {
        assert_eq!(engine[name]["version"].as_str(), Some("=1.0.1"));
    }
    assert_eq!(engine["fyrox"]["default-features"].as_bool(), Some(false));

    let inherits = |member: &str, name: &str| {
        sandbox.manifest(&format!("moth/{member}"))["dependencies"][name]["workspace"].as_bool()
    };
    for member in ["game", "editor", "executor", "executor-wasm", "executor-android", "export-cli"]
    {
        assert_eq!(inherits(member, "fyrox-stagehand"), Some(true), "{member}");
    }
    assert_eq!(inherits("editor", "fyrox-stagehand-editor"), Some(true));
}

#[test]
fn every_program_adds_the_kit_once_before_the_game_and_outside_cfg_blocks() {
    let sandbox = Sandbox::new();
    sandbox.make(&["moth"]);
    let in_executor =
        "executor.add_plugin(fyrox_stagehand::Stagehand::default().with_smooth_time());";
    for (file, call) in [
        ("editor/src/main.rs", "fyrox_stagehand_editor::add_to(&mut editor, "),
        ("executor/src/main.rs", "Runner::new(\"moth\", kit)"),
        ("executor-android/src/lib.rs", in_executor),
        ("executor-wasm/src/lib.rs", in_executor),
        ("export-cli/src/main.rs", in_executor),
    ] {
        let text = sandbox.read(&format!("moth/{file}"));
        let (before, after) = text.split_once(call).expect(file);
        assert!(!before.contains("#[cfg(") && !after.contains(call), "{file}");
        assert!(after.contains("Game::default())"), "{file}");
    }
    assert!(sandbox.read("moth/executor/src/main.rs").contains("kit.reloadable("));
}

#[test]
fn each_style_gets_its_starter_files_and_3d_is_the_default() {
    let sandbox = Sandbox::new();
    sandbox.make(&["moth", "--style", "2d"]);
    sandbox.make(&["wasp"]);
    let starter = Path::new(env!("CARGO_MANIFEST_DIR")).join("starter");
    for (name, style) in [("moth", "2d"), ("wasp", "3d")] {
        let made = contents(&sandbox.path(name));
        let mut expected = contents(&starter.join("common"));
        expected.extend(contents(&starter.join(style)));
        for (path, mut bytes) in expected {
            if path.extension().is_some_and(|it| it == "rs" || it == "md") {
                let text = String::from_utf8(bytes.unwrap()).unwrap();
                bytes = Some(text.replace("__crate__", name).into());
            }
            assert!(made.get(&path) == Some(&bytes), "{}", path.display());
        }
    }
    let scene = |name| fs::read(sandbox.path(name).join("data/scene.rgs")).unwrap();
    assert!(scene("moth") != scene("wasp"));
}

#[test]
fn the_folder_keeps_its_spelling_and_the_crate_is_in_snake_case() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("game jam")).unwrap();
    let said = sandbox.make(&["game jam/Moth-2/"]);
    assert!(said.contains("cd 'game jam/Moth-2/'") && said.contains("cargo test -p moth_2"));
    assert_eq!(
        sandbox.manifest("game jam/Moth-2/game")["package"]["name"].as_str(),
        Some("moth_2")
    );
    assert_eq!(fs::read_dir(sandbox.path("game jam")).unwrap().count(), 1);
}

#[test]
fn a_game_can_be_called_game() {
    let sandbox = Sandbox::new();
    sandbox.make(&["game"]);
    assert_eq!(sandbox.manifest("game/game")["package"]["name"].as_str(), Some("game"));
}

#[test]
fn an_empty_folder_is_filled_from_inside_like_a_new_one() {
    let (sandbox, other) = (Sandbox::new(), Sandbox::new());
    fs::create_dir(sandbox.path("moth")).unwrap();
    succeed(sandbox.command(&["."]).current_dir(sandbox.path("moth")));
    other.make(&["moth"]);
    assert!(contents(&sandbox.path("")).keys().eq(contents(&other.path("")).keys()));
}

#[test]
fn an_enclosing_workspace_is_untouched() {
    let sandbox = Sandbox::new();
    sandbox.write("Cargo.toml", "[workspace]\nmembers = []\n");
    let before = contents(&sandbox.path(""));
    sandbox.make(&["moth"]);
    let mut after = contents(&sandbox.path(""));
    after.retain(|path, _| !path.starts_with("moth"));
    assert_eq!(after, before);
}

#[test]
fn no_repository_is_started_inside_another() {
    let sandbox = Sandbox::new();
    sandbox.write(".git/HEAD", "ref: refs/heads/main\n");
    sandbox.make(&["moth"]);
    assert!(!sandbox.path("moth/.git").exists());
    assert!(sandbox.read("moth/.gitignore").contains("/target"));
}

#[test]
fn the_editors_own_settings_are_ignored_and_begin_as_the_projects() {
    let sandbox = Sandbox::new();
    sandbox.make(&["moth"]);
    assert!(sandbox.read("moth/.gitignore").contains("/settings.ron"));
    let main = sandbox.read("moth/editor/src/main.rs");
    assert!(main.split_once("start_from_project_settings()").unwrap().1.contains("Editor::new"));
}

#[test]
fn the_survivor_has_at_most_300_lines_and_none_of_the_plain_starter() {
    let sandbox = Sandbox::new();
    sandbox.make(&["moth", "--template", "survivor"]);
    let sources = contents(&sandbox.path("moth/game/src"));
    let lines = sources.values().flatten().flatten().filter(|&&byte| byte == b'\n').count();
    assert!((200..=300).contains(&lines), "{lines}");
    assert!(!sources.contains_key(Path::new("launcher.rs")));
    assert!(sandbox.read("moth/editor/settings.ron").contains("pitch: 0.75"));
    assert!(sandbox.refuse(&["wasp", "--template", "survivor", "--style", "2d"]).contains("3D"));
}

#[test]
fn a_new_project_is_locked_to_the_versions_that_the_kit_is_tested_with() {
    let sandbox = Sandbox::new();
    sandbox.make(&["moth"]);
    let checksums = |lock: &str| -> Vec<String> {
        lock.lines().filter(|line| line.starts_with("checksum")).map(str::to_owned).collect()
    };
    let (made, tested) = (sandbox.read("moth/Cargo.lock"), include_str!("../../../../Cargo.lock"));
    assert!(made.contains("name = \"moth\"") && !made.contains("__crate__"));
    let mut untested = checksums(&made);
    untested.retain(|checksum| !tested.contains(checksum));
    // The engine's library for hot reloading is the one crate that only a project has.
    assert!(untested.len() <= 1, "Run ./dev lock: {untested:?}");
}
