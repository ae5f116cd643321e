//! A notice, sent from anywhere, is shown on the kit's own screen.

mod stage;

use fyrox::gui::text::Text;
use fyrox_stagehand::screen::Notices;
use stage::*;

#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d1c8a40-72be-4c0f-9e31-0b6a4f7de008")]
struct Door;

impl ScriptTrait for Door {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.screens().notify("The door is locked.");
        Ok(())
    }
}

/// Runs the example.
pub fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut run, kit) = engine();
    play(&mut run, node(Notices::default()).with_script(Door));
    run.steps(3);

    let uis = &run.engine.user_interfaces;
    let widget = kit.screens.find("notice", uis).ok_or("nothing is shown")?;
    let text = uis[kit.screens.ui()].try_get_of_type::<Text>(widget)?.text();
    println!("The screen says: {text}");
    assert_eq!(text, "The door is locked.");
    Ok(())
}
