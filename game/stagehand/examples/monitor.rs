//! A tool reads a running game's figures, as the editor's panels do.

mod stage;

use fyrox_stagehand::monitor::{Figures, Link};
use stage::*;

/// Runs the example.
pub fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut run, kit) = engine();
    play(&mut run, node(pool_of(&prefab(), 12)));
    run.step();

    let folder = tempfile::tempdir()?;
    let mut link = Link::editor(folder.path());
    kit.monitor.connect(folder.path());
    run.step();
    let figures: Figures = link.receive().ok_or("the game sent nothing")?;
    println!("The pool has {} instances.", figures.pools[0].counts.instances);
    assert_eq!(figures.pools[0].counts.instances, 12);
    Ok(())
}
