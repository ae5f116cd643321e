//! A feedback list, which a designer fills in the inspector, is played by one call.

mod stage;

use fyrox_stagehand::feel::{Feedback, Impact};
use stage::*;

#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d1c8a40-72be-4c0f-9e31-0b6a4f7de007")]
struct Hammer {
    on_hit: Vec<Feedback>,
}

impl ScriptTrait for Hammer {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let impact = Impact { attacker: ctx.handle, ..Impact::default() };
        ctx.feel().play(&self.on_hit, impact);
        Ok(())
    }
}

/// Runs the example.
pub fn main() {
    let (mut run, kit) = engine();
    let on_hit = vec![
        Feedback::HitStop { frames: 30 },
        Feedback::Shake { strength: 0.3, seconds: 0.4, radius: 0.0 },
    ];
    play(&mut run, node(Hammer { on_hit }));
    run.steps(60);
    println!("The world moved for {:.2} s of the last second.", kit.clock.game_time());
    assert!((kit.clock.game_time() - 0.5).abs() < 0.01);
}
