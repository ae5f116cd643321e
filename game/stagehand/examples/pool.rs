//! A gun fires a bullet in every step, and a small pool serves them all.

mod stage;

use stage::*;

#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d1c8a40-72be-4c0f-9e31-0b6a4f7de001")]
struct Gun {
    bullet: ModelResource,
}

impl ScriptTrait for Gun {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let muzzle = ctx.scene.graph[ctx.handle].global_position();
        ctx.pools().spawn(&self.bullet).at(muzzle).for_seconds(0.5).go()?;
        Ok(())
    }
}

/// Runs the example.
pub fn main() {
    let (mut run, kit) = engine();
    let bullet = prefab();
    let scene = play(&mut run, node(pool_of(&bullet, 40)).with_script(Gun { bullet }));
    run.steps(600);

    let engine = &mut run.engine;
    let counts =
        kit.pools.in_scene(scene, &mut engine.scenes[scene], &engine.resource_manager).stats()[0]
            .counts;
    println!("{} bullets were fired, from {} instances.", counts.spawns, counts.instances);
    assert_eq!((counts.spawns, counts.instances), (600, 40));
}
