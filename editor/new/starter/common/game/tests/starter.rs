//! Runs the starter scene in the real engine, with no window.

use __crate__::Game;
use fyrox_stagehand::{
    runner::{Options, Runner},
    save::SaveLayout,
    testing::{audit_save, check_project, Complaints, Headless},
    Stagehand,
};

#[test]
fn the_project_has_no_mistakes_and_the_launcher_reuses_its_bullets_and_is_saved() {
    std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/..")).unwrap();
    let (mut log, kit) = (Complaints::listen(), Stagehand::default().with_smooth_time());
    let mut run = Headless::default().with_plugin(kit.clone()).with_plugin(Game::default());
    run.open_project();
    assert_eq!(check_project(&run, |_, _| Vec::new()), [""; 0]);

    let scene = run.read_scene("data/scene.rgs").unwrap();
    let scene = run.engine.scenes.add(scene);
    run.steps(600);

    let engine = &mut run.engine;
    let mut pools = kit.pools.in_scene(scene, &mut engine.scenes[scene], &engine.resource_manager);
    let counts = pools.stats()[0].counts;
    assert!(counts.spawns > counts.instances.into() && counts.grown == 0, "{counts:?}");
    assert_eq!(log.read(), [""; 0]);
    assert_eq!(differences_after_a_load(), Ok(Vec::new()));
}

/// Saves in mid-play, and compares that game with one that has loaded the save.
fn differences_after_a_load() -> Result<Vec<String>, String> {
    let mut options = Options::default();
    options.frames = Some(100);
    audit_save(options, |options| {
        Runner::new("Test", Stagehand::default().with_smooth_time())
            .with_first_level("data/scene.rgs")
            .with_saves(SaveLayout::new(1))
            .headless(options, |setup| {
                setup.engine.add_plugin(Game::default());
                Ok(())
            })
    })
}
