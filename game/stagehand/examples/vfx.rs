//! An effect is played with one line, and goes back to its pool by itself.

mod stage;

use fyrox_stagehand::vfx::VfxManager;
use stage::*;

#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d1c8a40-72be-4c0f-9e31-0b6a4f7de002")]
struct Firework {
    spark: ModelResource,
}

impl ScriptTrait for Firework {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.effects().play(&self.spark).at(Vector3::new(0.0, 5.0, 0.0));
        Ok(())
    }
}

/// Runs the example.
pub fn main() {
    let (mut run, kit) = engine();
    let spark = prefab();
    let managers = node(pool_of(&spark, 4)).with_script(VfxManager::default());
    let scene = play(&mut run, managers.with_script(Firework { spark }));

    // An effect with no row in the manager lasts two seconds.
    for active in [1, 0] {
        run.steps(90);
        println!("{:?}", kit.effects.stats(scene));
        assert_eq!(kit.effects.stats(scene).active, active);
    }
}
