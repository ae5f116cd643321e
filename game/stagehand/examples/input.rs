//! A script reads actions, so a run can be recorded and then played again with no window.

mod stage;

use fyrox::keyboard::KeyCode;
use fyrox_stagehand::input::{Action, Bindings, Control, Input, InputEvent};
use stage::*;

#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d1c8a40-72be-4c0f-9e31-0b6a4f7de00b")]
struct Walker;

impl ScriptTrait for Walker {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let step = ctx.input().actions().axis(Move::Left, Move::Right);
        ctx.scene.graph[ctx.handle].local_transform_mut().offset(Vector3::x() * step);
        Ok(())
    }
}

#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
enum Move {
    Left,
    Right,
}

impl Action for Move {
    const ALL: &'static [Self] = &[Self::Left, Self::Right];
}

fn keys(control: Control) -> Option<Move> {
    match control {
        Control::Key(KeyCode::KeyA) => Some(Move::Left),
        Control::Key(KeyCode::KeyD) => Some(Move::Right),
        _ => None,
    }
}

/// Runs the example.
pub fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = tempfile::tempdir()?;
    let replay = folder.path().join("walk.jsonl");
    for recording in [true, false] {
        let (run, kit) = engine();
        let input = Input::new(&kit, Bindings { action: keys, ..Bindings::default() });
        let mut run = run.with_plugin(input.clone());
        let scene = play(&mut run, node(Walker).with_name("Walker"));
        if recording {
            input.record(&replay)?;
            input.send(InputEvent::Press(Move::Right));
            run.steps(20);
            input.send(InputEvent::Release(Move::Right));
        } else {
            input.play(&replay)?;
        }
        run.steps(40);

        let (_, walker) =
            run.engine.scenes[scene].graph.find_by_name_from_root("Walker").ok_or("no walker")?;
        println!("The walker is at {}.", walker.global_position().x);
        assert_eq!(walker.global_position().x, 20.0);
    }
    Ok(())
}
