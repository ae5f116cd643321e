//! The subcommands that look at files without playing.

use crate::{arena, flow, galaxy, Game};
use fyrox::scene::{node::Node, Scene};
use fyrox_stagehand::{
    testing::{audit_files, check_project, Complaints, Headless},
    Stagehand,
};
use std::path::PathBuf;

fn open_project() -> Headless {
    // The findings say it all, so the log is only silenced.
    Complaints::listen();
    let run = Headless::default().with_plugin(Stagehand::default()).with_plugin(Game::default());
    run.open_project_read_only();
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
    audit_files(&mut open_project(), files)
}
