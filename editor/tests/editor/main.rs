//! The real editor, driven by a plugin. An editor takes over its process, so each test runs in a child
//! of this binary, in a copy of the project.

mod charts;
mod designing;
mod driver;
mod feel;
mod files;
mod gestures;
mod measuring;
mod panels;
mod sizing;
mod statuses;
mod swarms;

use std::{path::Path, process::Command};

const STAGE_VARIABLE: &str = "EDITOR_TEST";

/// The name, whether it has a window, and the test.
const TESTS: [(&str, bool, fn()); 13] = [
    (
        "the_window_is_docked_and_the_create_menu_sets_a_game_up",
        false,
        designing::lay_out_and_create,
    ),
    ("each_kind_of_file_has_a_tile_and_undoes_to_the_byte", false, designing::edit_files),
    (
        "measurements_are_a_scenes_own_and_outlast_builds_and_restarts",
        false,
        measuring::play_build_and_restart,
    ),
    ("every_field_has_an_editor_and_a_tooltip", false, files::every_field_has_an_editor),
    ("every_shipped_file_opens_saves_and_reloads_whole", false, files::every_file_survives),
    ("the_panels_edit_the_scene_undoably", false, panels::edit_the_scene),
    ("a_pool_that_ran_short_in_play_is_marked_and_sized", true, sizing::play_and_apply),
    ("every_edit_of_a_chart_undoes_exactly", false, charts::draw_and_undo),
    ("every_edit_of_the_statuses_undoes_exactly", false, statuses::draw_and_undo),
    ("the_debugger_stops_changes_and_steps_a_chart_in_play", true, charts::debug_in_play),
    ("a_tested_feedback_list_leaves_the_scene_as_it_was", false, feel::test_a_list),
    ("an_advised_cap_reaches_the_running_game", true, feel::tune_in_play),
    ("a_new_swarm_previews_and_is_sized_from_play", true, swarms::create_preview_and_size),
];

fn copy_folder(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for entry in std::fs::read_dir(from).unwrap().map(Result::unwrap) {
        match entry.path().is_dir() {
            true => copy_folder(&entry.path(), &to.join(entry.file_name())),
            false => _ = std::fs::copy(entry.path(), to.join(entry.file_name())).unwrap(),
        }
    }
}

fn passes(name: &str, windowed: bool) -> bool {
    let (project, root) =
        (tempfile::tempdir().unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")).join(".."));
    copy_folder(&root.join("data"), &project.path().join("data"));
    std::fs::copy(root.join("editor/settings.ron"), project.path().join("settings.ron")).unwrap();
    let this = std::env::current_exe().unwrap();
    let mut command = Command::new(&this);
    if windowed && cfg!(target_os = "linux") {
        command = Command::new("xvfb-run");
        command
            .args(["--auto-servernum", "--server-args=-screen 0 1600x900x24"])
            .arg(this)
            .env_remove("WAYLAND_DISPLAY");
    }
    let output = command.current_dir(project.path()).env(STAGE_VARIABLE, name).output().unwrap();
    let passed = output.status.success() && project.path().join(driver::PASSED).exists();
    println!("test {name} ... {}", if passed { "ok" } else { "FAILED" });
    if !passed {
        println!("{}", String::from_utf8_lossy(&output.stderr));
    }
    passed
}

fn main() {
    if let Ok(stage) = std::env::var(STAGE_VARIABLE) {
        if stage == measuring::AFTER_RESTART {
            return measuring::after_restart();
        }
        return TESTS.iter().filter(|test| test.0 == stage).for_each(|test| test.2());
    }
    let filter = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    let chosen = TESTS.iter().filter(|test| test.0.contains(&filter));
    let results: Vec<bool> = chosen.map(|&(name, windowed, _)| passes(name, windowed)).collect();
    let failed = results.iter().filter(|passed| !**passed).count();
    println!("{} passed, {failed} failed", results.len() - failed);
    std::process::exit(i32::from(failed > 0));
}
