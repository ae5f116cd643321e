//! A feedback list, which a designer fills in the inspector, is played by one call.

mod stage;

use fyrox_stagehand::feel::{kinds, Cue};
use stage::*;

#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d1c8a40-72be-4c0f-9e31-0b6a4f7de007")]
struct Dummy {
    on_hit: Vec<Cue>,
}

impl ScriptTrait for Dummy {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let node = ctx.handle;
        let impact = ctx.feel().impact_on(node);
        ctx.feel().sequence(&self.on_hit, impact).number(12.0).go();
        Ok(())
    }
}

/// Runs the example.
pub fn main() {
    let (mut run, kit) = engine();
    let on_hit = vec![
        Cue::new(kinds::HitStop::default()),
        Cue::new(kinds::Squash::default()),
        Cue::new(kinds::Text::default()).after(0.1).repeated(2, 0.1),
    ];
    let scene = play(&mut run, node(Dummy { on_hit }));
    run.steps(30);
    println!("Three quick hits float as {:?}.", kit.feel.floating_texts(scene));
    assert_eq!(kit.feel.floating_texts(scene), ["36"]);
}
