//! Two ready-made statuses give a game its pause menu, which a gamepad opens and closes.

mod stage;

use fyrox_stagehand::{
    menu::{PauseMenu, Playing},
    status::{StatusEntry, StatusManager},
};
use serde_json::json;
use stage::*;

/// Runs the example.
pub fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut run, kit) = engine();
    let mut scene = Scene::new();
    let statuses = [("Play", node(Playing::default())), ("Pause", node(PauseMenu::default()))];
    let statuses = statuses.map(|(name, status)| StatusEntry {
        name: name.into(),
        node: PivotBuilder::new(status).build(&mut scene.graph).to_base(),
    });
    PivotBuilder::new(node(StatusManager::new(statuses.into(), "Play"))).build(&mut scene.graph);
    run.engine.scenes.add(scene);
    run.steps(5);

    for (button, is_paused) in [("Start", true), ("South", false)] {
        kit.controls.send(json!({"control": button, "down": true}))?;
        run.steps(3);
        println!("After {button}, the overlays are {:?}.", kit.statuses.overlays());
        assert_eq!(kit.clock.is_paused(), is_paused);
    }
    Ok(())
}
