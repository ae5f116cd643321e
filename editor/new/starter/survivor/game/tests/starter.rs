//! Plays the game in the real engine, with no window.

use __crate__::Game;
use fyrox_stagehand::{
    runner::{HeadlessRun, Options, Runner},
    save::SaveLayout,
    testing::{audit_save, check_project, Complaints, Headless},
    Stagehand,
};

/// One test, because the working directory and the log belong to the whole program.
#[test]
fn the_project_has_no_mistakes_and_its_replay_plays_alike_and_survives_a_save() {
    std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/..")).unwrap();
    let mut log = Complaints::listen();
    let run = Headless::default().with_plugin(Stagehand::default()).with_plugin(Game::default());
    run.open_project();
    assert_eq!(check_project(&run, |_, _| Vec::new()), [""; 0]);

    let report = play_replay();
    assert_eq!(report["state_hash"], play_replay()["state_hash"]);
    for state in ["Patrol", "Chase", "Attack", "Flee"] {
        assert!(report["charts"]["data/enemy.chart"][state].as_u64() > Some(0), "{state}");
    }
    assert!(report["feel"]["slow-motion"].as_u64() > Some(0), "no wave was beaten");

    let mut options = replay_options();
    options.frames = Some(400);
    assert_eq!(audit_save(options, start), Ok(Vec::new()));
    assert_eq!(log.read(), [""; 0]);
}

fn replay_options() -> Options {
    let mut options = Options::default();
    options.seed = Some(1);
    options.replay = Some("game/tests/replay.jsonl".into());
    options
}

fn start(options: Options) -> Result<HeadlessRun, String> {
    Runner::new("Test", Stagehand::with_boot_scene("data/boot.rgs").with_smooth_time())
        .with_first_level("data/scene.rgs")
        .with_saves(SaveLayout::new(3))
        .headless(options, |setup| {
            setup.engine.add_plugin(Game::default());
            Ok(())
        })
}

/// Plays the replay from a new save, and returns the report.
fn play_replay() -> serde_json::Value {
    let folder = tempfile::tempdir().unwrap();
    let report = folder.path().join("report.json");
    let mut options = replay_options();
    options.save_dir = Some(folder.path().join("saves"));
    options.report = Some(report.clone());
    let mut run = start(options).unwrap();
    while run.step() {}
    run.finish().unwrap();
    serde_json::from_slice(&std::fs::read(report).unwrap()).unwrap()
}
