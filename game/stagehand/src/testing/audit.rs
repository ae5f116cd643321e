//! Proves for one prefab that a reused instance equals a fresh one.

use super::{Headless, Snapshot};
use crate::{
    pool::{unfit, PoolGroup, PoolManager, PoolPlugin, PoolRow, Pools},
    services::service,
};
use fyrox::{
    core::pool::Handle,
    resource::model::{ModelResource, ModelResourceExtension},
    scene::{base::BaseBuilder, pivot::PivotBuilder, Scene},
};

/// Steps that the instance runs before it is released.
const STEPS_OF_USE: u32 = 120;

/// Spawns `prefab` from a pool, lets it run for two seconds, and spawns it again. Returns a line
/// for each property that then differs from a fresh instance. The prefab must have finished loading.
///
/// Differences come from state that scripts keep outside their node, such as a changed material.
pub fn audit_prefab(run: &mut Headless, prefab: &ModelResource) -> Result<Vec<String>, String> {
    if let Some(mistake) = unfit(prefab, 1) {
        return Err(mistake);
    }
    let mut alone = Scene::new();
    let root = prefab.instantiate(&mut alone);
    let fresh = Snapshot::of(&alone.graph, root);

    let mut manager = PoolManager::new(vec![PoolGroup {
        name: "Audit".to_owned(),
        pools: vec![PoolRow::new(prefab, 1)],
    }]);
    manager.pool_on_demand = true.into();
    let mut scene = Scene::new();
    let services = BaseBuilder::new().with_script(manager);
    #[cfg(feature = "vfx")]
    let services = services.with_script(crate::vfx::VfxManager::default());
    PivotBuilder::new(services).build(&mut scene.graph);
    let scene = run.engine.scenes.add(scene);

    let spawn = |pools: &mut Pools| pools.spawn(prefab).go().map_err(|error| error.to_string());
    let reused = with_pools(run, scene, spawn).and_then(|_| {
        run.steps(STEPS_OF_USE);
        with_pools(run, scene, |pools| pools.release_all());
        run.step();
        let root = with_pools(run, scene, spawn)?.node();
        Ok(Snapshot::of(&run.engine.scenes[scene].graph, root))
    });
    run.engine.scenes.remove(scene);
    Ok(reused?.differences(&fresh))
}

fn with_pools<R>(run: &mut Headless, scene: Handle<Scene>, act: impl FnOnce(&mut Pools) -> R) -> R {
    let engine = &mut run.engine;
    let plugin: PoolPlugin = service(engine.plugins());
    act(&mut plugin.in_scene(scene, &mut engine.scenes[scene], &engine.resource_manager))
}
