//! A script's saved fields and its node go into a save, and come back when it is loaded.

mod stage;

use fyrox::scene::{base::BaseBuilder, pivot::PivotBuilder};
use fyrox_stagehand::{
    level::LevelState,
    prelude::*,
    save::{SaveLayout, SaveSlot, Saves},
};
use stage::*;

script! {
    /// Counts its updates.
    Counter "e5c3b9d1-6a27-4f80-b4c8-9d1f7e3a2600" {}
    saved {
        count: u32,
    }
}

impl ScriptTrait for Counter {
    fn on_update(&mut self, _: &mut ScriptContext) -> GameResult {
        self.count += 1;
        Ok(())
    }
}

/// Runs the example.
pub fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut run, kit) = engine();
    run.engine.serialization_context.script_constructors.add::<Counter>("Counter");
    let (folder, mut file, mut level) = (tempfile::tempdir()?, Visitor::new(), Scene::new());
    let counter = BaseBuilder::new().with_script(Counter::default());
    let counter = PivotBuilder::new(counter).build(&mut level.graph);
    level.save("Scene", &mut file)?;
    file.save_ascii_to_file(folder.path().join("cave.rgs"))?;
    let registry = run.engine.resource_manager.state().resource_registry.clone();
    registry.lock().set_path(folder.path().join("resources.registry"));
    run.open_project();

    let count = |run: &Headless| {
        let level = &run.engine.scenes[kit.levels.current()];
        level.graph[counter].try_get_script::<Counter>().map(|counter| counter.count)
    };
    kit.saves.open(folder.path().join("saves"), SaveLayout::new(1), SaveSlot(1));
    kit.levels.load(folder.path().join("cave.rgs"));
    while kit.levels.is_busy() {
        run.step();
    }
    kit.saves.with(Saves::quick_save);
    let saved = count(&run);
    run.steps(100);

    kit.saves.with(Saves::quick_load);
    run.step();
    while kit.levels.state() != LevelState::Ready {
        run.step();
    }
    println!("The count is back at {saved:?}.");
    assert_eq!(count(&run), saved);
    Ok(())
}
