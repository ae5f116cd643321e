//! A ring of 100 projectiles, and a target that hears those that reach it.

mod stage;

use fyrox::scene::node::Node;
use fyrox_stagehand::swarm::{
    Pattern, PatternKind, Space, Swarm, SwarmEmitter, SwarmTarget, Swarms,
};
use stage::*;

#[derive(Visit, Reflect, Debug, Clone, Default, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "6f3b2a1c-8d4e-4b7a-9c21-5e0f7d3a9bd0")]
struct Victim;

impl ScriptTrait for Victim {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        for hit in ctx.swarm_hits() {
            println!("Hit for {} at {:?}.", hit.projectile.damage, hit.projectile.position);
        }
        Ok(())
    }
}

/// Runs the example.
pub fn main() {
    let (mut run, _kit) = engine();
    let mut target = SwarmTarget::default();
    *target.offset = Vector3::new(0.0, 4.0, 0.0);
    let scene = play(&mut run, node(target).with_script(Victim));

    let emitter = SwarmEmitter::new(Pattern::new(PatternKind::Ring, 100), 10.0);
    let swarm = Swarm::new(BaseBuilder::new().with_script(emitter), Space::TwoD);
    run.engine.scenes[scene].graph.add_node(Node::new(swarm));
    run.steps(90);

    let stats = &Swarms::stats(&run.engine.scenes[scene])[0];
    assert_eq!((stats.hits, stats.live), (5, 95));
}
