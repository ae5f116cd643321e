//! What the examples use in place of the editor: scenes and prefabs that are built in code.

#![allow(dead_code, unused_imports)]

pub use fyrox::{
    core::{
        algebra::Vector3, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        visitor::prelude::*,
    },
    graph::{NodeMapping, SceneGraph},
    plugin::error::GameResult,
    resource::model::{Model, ModelResource},
    scene::{base::BaseBuilder, pivot::PivotBuilder, Scene},
    script::{ScriptContext, ScriptTrait},
};
pub use fyrox_stagehand::{
    pool::{PoolGroup, PoolManager, PoolRow},
    testing::Headless,
    Services, Stagehand,
};

/// An engine with no window, and a handle to the kit in it.
pub fn engine() -> (Headless, Stagehand) {
    fyrox::core::log::Log::set_log_info(false);
    let kit = Stagehand::default();
    (Headless::default().with_plugin(kit.clone()), kit)
}

/// Starts a scene with one node, which has these scripts.
pub fn play(run: &mut Headless, scripts: BaseBuilder) -> Handle<Scene> {
    let mut scene = Scene::new();
    PivotBuilder::new(scripts).build(&mut scene.graph);
    run.engine.scenes.add(scene)
}

/// A node with this script, to which more can be added.
pub fn node(script: impl ScriptTrait) -> BaseBuilder {
    BaseBuilder::new().with_script(script)
}

/// A prefab of one empty node.
pub fn prefab() -> ModelResource {
    ModelResource::new_embedded(Model::new(NodeMapping::UseHandles, Scene::new()))
}

/// A manager with one pool.
pub fn pool_of(prefab: &ModelResource, size: u32) -> PoolManager {
    PoolManager::new(vec![PoolGroup {
        name: "Example".into(),
        pools: vec![PoolRow::new(prefab, size)],
    }])
}
