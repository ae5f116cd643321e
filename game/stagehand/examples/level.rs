//! A level loads in the background, with progress for a loading screen.

mod stage;

use fyrox_stagehand::level::LevelState;
use stage::*;

/// Runs the example.
pub fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut run, kit) = engine();
    let (folder, mut file) = (tempfile::tempdir()?, Visitor::new());
    Scene::new().save("Scene", &mut file)?;
    file.save_ascii_to_file(folder.path().join("cave.rgs"))?;
    let registry = run.engine.resource_manager.state().resource_registry.clone();
    registry.lock().set_path(folder.path().join("resources.registry"));
    run.open_project();

    kit.levels.load(folder.path().join("cave.rgs"));
    while let LevelState::Loading(_progress) = kit.levels.state() {
        run.step();
    }
    println!("The level is {:?}.", kit.levels.state());
    assert_eq!(kit.levels.state(), LevelState::Ready);
    Ok(())
}
