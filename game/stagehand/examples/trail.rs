//! A trail follows its node, and fades out after that has gone.

mod stage;

use fyrox_stagehand::trail::Trail;
use stage::*;

#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d1c8a40-72be-4c0f-9e31-0b6a4f7de031")]
struct Comet;

impl ScriptTrait for Comet {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.scene.graph[ctx.handle].local_transform_mut().offset(Vector3::x() * 10.0 * ctx.dt);
        Ok(())
    }
}

/// Runs the example.
pub fn main() {
    let (mut run, kit) = engine();
    let scene = play(&mut run, node(Comet).with_script(Trail::default()).with_lifetime(0.5));
    run.steps(35);
    println!("The comet has gone, and {} ribbon is fading.", kit.trails.count(scene));
    assert_eq!(kit.trails.count(scene), 1);
    run.steps(20);
    assert_eq!(kit.trails.count(scene), 0);
}
