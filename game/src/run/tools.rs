//! The subcommands that look at files without playing.

use super::report::capture_log;
use crate::{arena, flow, galaxy, Game};
use fyrox::{
    graph::NodeMapping,
    resource::model::{Model, ModelResource},
    scene::{node::Node, Scene},
};
use fyrox_stagehand::{
    pool::audit_prefab,
    testing::{check_project, Headless},
    Stagehand,
};
use std::path::PathBuf;

fn open_project() -> Headless {
    drop(capture_log());
    let mut run = Headless::default();
    run.engine.add_plugin(Stagehand::default());
    run.engine.add_plugin(Game::default());
    run.open_project();
    run
}

/// A line for each mistake in the project's files.
pub fn check() -> Vec<String> {
    check_project(&open_project(), own_checks)
}

/// The mistakes in the game's own scripts on one node.
pub fn own_checks(scene: &Scene, node: &Node) -> Vec<String> {
    [flow::mistakes(node), arena::mistakes(&scene.graph, node), galaxy::mistakes(node)].concat()
}

/// A line for each property of these prefabs that differs after reuse. The error is a line that
/// names a file which cannot be pooled.
pub fn audit(files: &[PathBuf]) -> Result<Vec<String>, String> {
    let mut run = open_project();
    let mut lines = Vec::new();
    for file in files {
        let prefab =
            ModelResource::new_embedded(Model::new(NodeMapping::UseHandles, run.read_scene(file)?));
        let differences = audit_prefab(&mut run, &prefab)
            .map_err(|cause| format!("{} {cause}", file.display()))?;
        lines.extend(differences.iter().map(|line| format!("{}: {line}", file.display())));
    }
    Ok(lines)
}
