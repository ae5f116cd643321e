//! The game that `stagehand new` starts a project with. Alone in its binary, because it changes the
//! working directory.

#[allow(unused_imports)]
#[path = "../../editor/new/starter/common/game/src/lib.rs"]
mod starter;

use fyrox_stagehand::{
    testing::{check_project, Complaints, Headless},
    Stagehand,
};
use std::{fs, path::Path};

#[test]
fn both_starter_scenes_have_no_mistakes_and_fire_from_a_pool_that_is_big_enough() {
    let mut log = Complaints::listen();
    for style in ["2d", "3d"] {
        let project = tempfile::tempdir().unwrap();
        std::env::set_current_dir(project.path()).unwrap();
        fs::create_dir("data").unwrap();
        let data = format!("{}/../editor/new/starter/{style}/data", env!("CARGO_MANIFEST_DIR"));
        for file in fs::read_dir(data).unwrap().map(Result::unwrap) {
            fs::copy(file.path(), Path::new("data").join(file.file_name())).unwrap();
        }
        let kit = Stagehand::default();
        let mut run =
            Headless::default().with_plugin(kit.clone()).with_plugin(starter::Game::default());
        run.open_project();
        assert_eq!(check_project(&run, |_, _| Vec::new()), [""; 0]);
        let scene = run.read_scene("data/scene.rgs").unwrap();
        let scene = run.engine.scenes.add(scene);
        run.steps(600);
        let engine = &mut run.engine;
        let counts =
            kit.pools.in_scene(scene, &mut engine.scenes[scene], &engine.resource_manager).stats()
                [0]
            .counts;
        assert!(counts.spawns > 80 && counts.grown == 0, "{counts:?}");
        assert_eq!(log.read(), [""; 0]);
    }
}
