//! The checks that a game can run in its own tests: for mistakes, and for a clean reuse.

mod stage;

use fyrox_stagehand::testing::{audit_prefab, scene_mistakes};
use stage::*;

/// Runs the example.
pub fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut run, _) = engine();
    let (bullet, mut manager) = (prefab(), PoolManager::default());
    let pools = vec![PoolRow::new(&bullet, 4), PoolRow::new(&bullet, 8)];
    manager.groups.push(PoolGroup { name: "Bullets".into(), pools });
    let mut scene = Scene::new();
    PivotBuilder::new(node(manager).with_name("Pools")).build(&mut scene.graph);

    // `check_project` does this for every file of a project.
    let mistakes = scene_mistakes(&scene, &run.engine.resource_manager, |_, _| Vec::new());
    println!("{}", mistakes[0].1);
    assert!(mistakes[0].1.contains("listed twice"));
    assert!(audit_prefab(&mut run, &bullet)?.is_empty());
    Ok(())
}
