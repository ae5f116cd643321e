//! A routine reads from top to bottom, and waits on game time or on real time.

mod stage;

use stage::*;

#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d1c8a40-72be-4c0f-9e31-0b6a4f7de003")]
struct BulletTime;

impl ScriptTrait for BulletTime {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.routines().start(|routine| async move {
            routine.seconds(1.0).await;
            routine.with(|world| world.clock().set_scale(0.25));
            routine.real_seconds(2.0).await;
            routine.with(|world| world.clock().set_scale(1.0));
        });
        Ok(())
    }
}

/// Runs the example.
pub fn main() {
    let (mut run, kit) = engine();
    play(&mut run, node(BulletTime));
    run.steps(300);
    println!("{:.1} s of game time have passed in 5 s.", kit.clock.game_time());
    assert!((kit.clock.game_time() - 3.5).abs() < 0.1);
}
