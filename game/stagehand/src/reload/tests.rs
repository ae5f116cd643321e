use super::*;
use crate::{pool::*, testing::Headless, Services};
use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    graph::{NodeMapping, SceneGraph},
    plugin::error::GameResult,
    resource::model::{Model, ModelResource},
    scene::{base::BaseBuilder, pivot::PivotBuilder, Scene},
    script::{ScriptContext, ScriptTrait},
};
use std::{sync::Arc, time::SystemTime};

/// Each copy of it, and each of its routines, is counted by the `Arc`.
#[derive(Visit, Reflect, Debug, Clone, Default, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7b1d2c60-0d0e-4c52-8d7e-0000000000b1")]
struct Code {
    #[visit(skip)]
    #[reflect(hidden)]
    copies: Arc<()>,
}

impl ScriptTrait for Code {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let copy = self.clone();
        ctx.routines().start(|routine| async move {
            routine.seconds(100.0).await;
            drop(copy);
        });
        Ok(())
    }
}

impl Plugin for Code {}

impl DynamicPlugin for Code {
    fn display_name(&self) -> String {
        String::new()
    }

    fn is_reload_needed_now(&self) -> bool {
        true
    }

    fn as_loaded_ref(&self) -> &dyn Plugin {
        self
    }

    fn as_loaded_mut(&mut self) -> &mut dyn Plugin {
        self
    }

    fn is_loaded(&self) -> bool {
        true
    }

    fn reload(&mut self, _: Register) -> Result<(), String> {
        Ok(())
    }
}

#[test]
fn at_a_reload_the_kit_holds_none_of_the_games_code_and_instances_in_use_stay() {
    let (kit, code, mut source) = (Stagehand::default(), Code::default(), Scene::new());
    let root = source.graph.get_root();
    source.graph[root].add_script(code.clone());
    let prefab = ModelResource::new_embedded(Model::new(NodeMapping::UseHandles, source));
    let group = PoolGroup { name: "Test".into(), pools: vec![PoolRow::new(&prefab, 5)] };
    let (mut run, mut scene) = (Headless::default().with_plugin(kit.clone()), Scene::new());
    PivotBuilder::new(BaseBuilder::new().with_script(PoolManager::new(vec![group])))
        .build(&mut scene.graph);
    let (scene, resources) = (run.engine.scenes.add(scene), run.engine.resource_manager.clone());
    macro_rules! pools {
        () => {
            kit.pools.in_scene(scene, &mut run.engine.scenes[scene], &resources)
        };
    }
    let lease = pools!().spawn(&prefab).go().unwrap();
    run.steps(2);

    let library = tempfile::NamedTempFile::new().unwrap();
    let watch = Watch::new(library.path().into());
    let mut game = Reloadable { kit: kit.clone(), game: Code::default(), watch };
    assert!(!game.is_reload_needed_now());
    library.as_file().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    for paused in [true, true, false] {
        kit.clock.set_paused(paused);
        run.step();
        assert_eq!(game.is_reload_needed_now(), !paused);
    }
    game.prepare_to_reload();
    // Those that are left are this test's, and the two that the engine replaces: in the prefab and
    // in the scene.
    assert_eq!(Arc::strong_count(&code.copies), 3);

    game.reload(&mut |_| Ok(())).unwrap();
    run.step();
    assert!(!game.is_reload_needed_now() && pools!().stats()[0].counts.instances == 5);
    pools!().release(lease).unwrap();
    assert!(!run.engine.scenes[scene].graph.is_valid_handle(lease.node()));
    assert!(pools!().spawn(&prefab).go().is_ok());
}
