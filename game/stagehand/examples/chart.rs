//! A door on a statechart. A script pushes it and hears it; the chart shuts it again.

mod stage;

use fyrox_stagehand::chart::{Chart, ChartResource, Statechart};
use stage::*;

/// In a game this is a `.chart` file, drawn in the editor.
const DOOR: &str = r#"(
    variables: [(name: "seconds", value: Number(2.0))],
    states: [
        (name: "Shut", transitions: [(on: "push", to: "Open")]),
        (name: "Open", transitions: [(after: "seconds", to: "Shut")]),
    ],
)"#;

#[derive(Visit, Reflect, Debug, Clone, Default, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "6f3b2a1c-8d4e-4b7a-9c21-5e0f7d3a9bc0")]
struct Guest;

impl ScriptTrait for Guest {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.chart().send("push");
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        for state in ctx.chart().changes().iter().filter_map(|change| change.entered()) {
            println!("The door is {state}.");
        }
        Ok(())
    }
}

/// Runs the example.
pub fn main() -> Result<(), String> {
    let (mut run, kit) = engine();
    let chart = ChartResource::new_embedded(Statechart::from_text(DOOR, None)?);
    play(&mut run, node(Chart::new(chart).with_variable("seconds", 0.5)).with_script(Guest));
    run.steps(40);
    assert_eq!(kit.charts.counts()[0].states["Shut"], 2);
    Ok(())
}
