//! The game that `stagehand new` starts a project with. Alone in its binary, because it changes the
//! working directory.

#[allow(unused_imports)]
#[path = "../../editor/new/starter/common/game/src/lib.rs"]
mod starter;

use fyrox_stagehand::{
    monitor::pools_in_report,
    runner::{HeadlessRun, Options, Runner},
    save::SaveLayout,
    testing::{audit_save, check_project, Complaints, Headless},
    Stagehand,
};
use serde_json::json;
use std::{fs, path::Path};

fn start(style: &str, options: Options) -> Result<HeadlessRun, String> {
    let kit = Stagehand::with_boot_scene_if_present("data/boot.rgs").with_smooth_time();
    let runner = Runner::new("Starter", kit)
        .with_first_level("data/scene.rgs")
        .with_saves(SaveLayout::new(3));
    runner.headless(options, |setup| {
        setup.engine.add_plugin(starter::Game::default());
        setup.run.unwrap().report("style", style);
        Ok(())
    })
}

/// Plays the project for 600 frames, and returns its report.
fn play(style: &str) -> serde_json::Value {
    let mut options = Options::default();
    options.frames = Some(600);
    options.report = Some("report.json".into());
    options.save_dir = Some("saves".into());
    let mut run = start(style, options).unwrap();
    while run.step() {}
    run.finish().unwrap();
    serde_json::from_slice(&fs::read("report.json").unwrap()).unwrap()
}

#[test]
fn both_starter_scenes_have_no_mistakes_and_fire_from_a_pool_that_is_big_enough() {
    let mut log = Complaints::listen();
    for style in ["2d", "3d"] {
        let project = tempfile::tempdir().unwrap();
        std::env::set_current_dir(project.path()).unwrap();
        fs::create_dir("data").unwrap();
        let data = format!("{}/../editor/new/starter/{style}/data", env!("CARGO_MANIFEST_DIR"));
        for file in fs::read_dir(data).unwrap().map(Result::unwrap) {
            fs::copy(file.path(), Path::new("data").join(file.file_name())).unwrap();
        }
        let kit = Stagehand::default();
        let run = Headless::default().with_plugin(kit).with_plugin(starter::Game::default());
        run.open_project();
        assert_eq!(check_project(&run, |_, _| Vec::new()), [""; 0]);
        let report = play(style);
        assert_eq!(
            [&report["frames"], &report["style"], &report["save_slot"]],
            [&json!(600), &json!(style), &json!(1)]
        );
        let counts = pools_in_report(Path::new("report.json")).unwrap()[0].counts;
        assert!(counts.spawns > 80 && counts.grown == 0, "{counts:?}");
        assert_eq!(play(style)["state_hash"], report["state_hash"]);
        let mut options = Options::default();
        options.frames = Some(100);
        assert_eq!(audit_save(options, |options| start(style, options)), Ok(Vec::new()));

        let menus = concat!(env!("CARGO_MANIFEST_DIR"), "/stagehand/assets/menus.rgs");
        fs::copy(menus, "data/boot.rgs").unwrap();
        fs::write("data/boot.rgs.meta", r#"(resource_id: "9e4b7c12-35d8-4a6e-b0f1-7c2d5a8e6199")"#)
            .unwrap();
        assert_eq!(play(style)["status"]["current"], "Title");
        assert_eq!(log.read(), [""; 0]);
    }
}
