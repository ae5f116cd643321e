//! Proves for one prefab that a reused instance equals a fresh one.

use super::{lost_scripts, scene_check::BrokenFiles, Headless, Snapshot};
use crate::{
    context::service,
    files::project_files,
    pool::{unfit, PoolGroup, PoolManager, PoolPlugin, PoolRow, Pools, Reset},
    scene_file::is_scene,
};
use fyrox::{
    core::pool::Handle,
    fxhash::FxHashSet,
    resource::model::{ModelResource, ModelResourceExtension},
    scene::{base::BaseBuilder, pivot::PivotBuilder, Scene},
};
use std::path::{Path, PathBuf};

/// Steps that the instance runs before it is released.
const STEPS_OF_USE: u32 = 120;

/// Audits prefab files of the open project, and returns the findings, each after its file's name. A
/// prefab that any scene pools with [`Reset::RootOnly`] is audited with that reset too. The error
/// is a line that names a file which cannot be pooled.
pub fn audit_files(run: &mut Headless, files: &[PathBuf]) -> Result<Vec<String>, String> {
    let narrowed = prefabs_with_narrowed_reset(run);
    let mut lines = Vec::new();
    for file in files {
        let prefab = run.read_prefab(file)?;
        let name_it = |cause: String| format!("{} {cause}", file.display());
        let lost = lost_scripts(file, prefab.data_ref().get_scene());
        let mut found: Vec<String> = lost.into_iter().map(|(_, line)| line).collect();
        found.extend(audit_prefab(run, &prefab).map_err(name_it)?);
        if found.is_empty() && file.canonicalize().is_ok_and(|file| narrowed.contains(&file)) {
            let kept = differences(run, &prefab, Reset::RootOnly).map_err(name_it)?;
            found.extend(kept.iter().map(|line| format!("with the RootOnly reset, {line}")));
        }
        lines.extend(found.iter().map(|line| format!("{}: {line}", file.display())));
    }
    Ok(lines)
}

fn prefabs_with_narrowed_reset(run: &Headless) -> FxHashSet<PathBuf> {
    let resources = &run.engine.resource_manager;
    let mut found = FxHashSet::default();
    for path in project_files(resources).iter().filter(|path| is_scene(path)) {
        // A scene that does not load is for `check` to name.
        let Ok(scene) = run.read_scene(path) else { continue };
        let managers = scene.graph.linear_iter().flat_map(|n| n.try_get_scripts::<PoolManager>());
        let rows =
            managers.flat_map(|manager| manager.groups.iter()).flat_map(|group| &group.pools);
        for row in rows.filter(|row| row.reset == Reset::RootOnly) {
            let path = row.prefab.as_ref().and_then(|prefab| resources.resource_path(prefab));
            found.extend(path.as_deref().and_then(|path| Path::canonicalize(path).ok()));
        }
    }
    found
}

/// Spawns `prefab` from a pool, lets it run for two seconds, and spawns it again. Returns a line
/// for each property that then differs from a fresh instance, and for each file of its that did not
/// load. The prefab must have finished loading.
///
/// Differences come from state that scripts keep outside their node, such as a changed material.
pub fn audit_prefab(run: &mut Headless, prefab: &ModelResource) -> Result<Vec<String>, String> {
    if let Some(mistake) = unfit(prefab, 1) {
        return Err(mistake);
    }
    let mut missing = Vec::new();
    if let Some(model) = prefab.state().data_ref() {
        let mut broken_files = BrokenFiles::default();
        model.get_scene().graph.linear_iter().for_each(|node| broken_files.note(node));
        missing = broken_files.lines(model.get_scene(), &run.engine.resource_manager);
    }
    if !missing.is_empty() {
        return Ok(missing.into_iter().map(|(_, line)| line).collect());
    }
    differences(run, prefab, Reset::Full)
}

fn differences(
    run: &mut Headless,
    prefab: &ModelResource,
    reset: Reset,
) -> Result<Vec<String>, String> {
    let [fresh, twin] = [(); 2].map(|()| {
        let mut alone = Scene::new();
        let root = prefab.instantiate(&mut alone);
        Snapshot::of(&alone.graph, root)
    });

    let mut manager = PoolManager::new(vec![PoolGroup {
        name: "Audit".to_owned(),
        pools: vec![PoolRow { reset, ..PoolRow::new(prefab, 1) }],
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
    let expected = fresh.clone().without_noise(&fresh, &twin);
    Ok(reused?.without_noise(&fresh, &twin).differences(&expected))
}

fn with_pools<R>(run: &mut Headless, scene: Handle<Scene>, act: impl FnOnce(&mut Pools) -> R) -> R {
    let engine = &mut run.engine;
    let plugin: PoolPlugin = service(engine.plugins());
    act(&mut plugin.in_scene(scene, &mut engine.scenes[scene], &engine.resource_manager))
}
