//! A door slides open in one line, and a routine waits for it.

mod stage;

use fyrox_stagehand::tween::{Ease, Tween};
use stage::*;

#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d1c8a40-72be-4c0f-9e31-0b6a4f7de030")]
struct Door;

impl ScriptTrait for Door {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let door = ctx.handle;
        ctx.routines().start(move |routine| async move {
            routine
                .tween(door, Tween::by("position.y", 3.0).seconds(0.5).ease(Ease::BounceOut))
                .await;
            routine.with(|world| world.scene.graph[door].set_name("Open door"));
        });
        Ok(())
    }
}

/// Runs the example.
pub fn main() {
    let (mut run, _) = engine();
    let scene = play(&mut run, node(Door));
    run.steps(40);
    let door = run.engine.scenes[scene].graph.find_by_name_from_root("Open door");
    let height = door.map(|(_, door)| door.global_position().y);
    println!("The door is open, at {height:?} m.");
    assert_eq!(height, Some(3.0));
}
