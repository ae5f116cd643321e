//! A project folder of a test's own, with scenes and items in it.

use crate::support::*;
use fyrox::core::{reflect::prelude::*, visitor::prelude::*};
use fyrox::{
    asset::{manager::ResourceManager, Resource, TypedResourceData},
    core::{futures::executor::block_on, pool::Handle, visitor::Visitor},
    plugin::{error::GameResult, Plugin, PluginContext},
    scene::{base::BaseBuilder, pivot::PivotBuilder, Scene},
};
use fyrox_stagehand::{level::LevelState, testing::check_project};
use std::{
    fs,
    path::{Path, PathBuf},
    rc::Rc,
};

/// It is below the working directory, as the engine demands.
pub struct Project(tempfile::TempDir);

impl Project {
    pub fn new() -> Self {
        Self(tempfile::Builder::new().prefix(".test-project").tempdir_in(".").unwrap())
    }

    /// The folder's name, which only this test's log lines contain.
    pub fn name(&self) -> &str {
        self.0.path().file_name().unwrap().to_str().unwrap()
    }

    pub fn path(&self, file: &str) -> PathBuf {
        Path::new(self.name()).join(file)
    }

    /// `~` in the text stands for the project's folder.
    pub fn write(&self, file: &str, text: &str) {
        fs::write(self.path(file), text.replace('~', self.name())).unwrap();
    }

    pub fn write_scene(&self, file: &str, mut scene: Scene) {
        let mut visitor = Visitor::new();
        scene.save("Scene", &mut visitor).unwrap();
        visitor.save_ascii_to_file(self.path(file)).unwrap();
    }

    /// The items `coin` and `sword`, and `player.bag`, which has 12 slots and starts with a sword.
    pub fn with_items(self) -> Self {
        self.write("coin.item", r#"(id: "coin")"#);
        self.write("sword.item", r#"(id: "sword", stack_limit: 1)"#);
        self.write(
            "player.bag",
            r#"(slots: 12, hotbar_width: 4, contents: [(item: "~/sword.item")])"#,
        );
        self
    }

    /// A stage whose engine will find this project when it scans.
    pub fn unscanned(&self) -> Stage {
        let stage = Stage::bare();
        let engine = &stage.run.engine;
        engine.serialization_context.script_constructors.add::<Hook>("Hook");
        let registry = engine.resource_manager.state().resource_registry.clone();
        registry.lock().set_path(self.path("resources.registry"));
        stage
    }

    pub fn open(&self) -> Stage {
        let stage = self.unscanned();
        stage.run.open_project();
        stage
    }

    /// A file of the project, loaded or failed.
    pub fn load<T: TypedResourceData>(&self, stage: &Stage, file: &str) -> Resource<T> {
        let resources: &ResourceManager = &stage.run.engine.resource_manager;
        let resource = resources.request::<T>(self.path(file));
        let _ = block_on(resource.clone());
        resource
    }

    /// The findings of `check`, with `~` for the project's folder.
    pub fn check(&self) -> Vec<String> {
        let stage = self.unscanned();
        stage.run.open_project_read_only();
        let lines = check_project(&stage.run, |_, _| Vec::new());
        lines.iter().map(|line| line.replace(self.name(), "~")).collect()
    }
}

pub fn scene_of(nodes: impl IntoIterator<Item = BaseBuilder>) -> Scene {
    let mut scene = Scene::new();
    for node in nodes {
        PivotBuilder::new(node).build(&mut scene.graph);
    }
    scene
}

impl Stage {
    /// Loads a level, makes it the stage's scene, and returns when it is ready.
    pub fn enter(&mut self, level: &Path) -> Handle<Scene> {
        self.kit.levels.load(level);
        self.steps_until(|stage| !matches!(stage.kit.levels.state(), LevelState::Loading(_)));
        assert_eq!(self.kit.levels.state(), LevelState::Ready);
        self.scene = self.kit.levels.current();
        self.scene
    }

    /// Gives the scripts that are read from files these closures, which a file cannot hold.
    pub fn read_hooks_as(&self, hook: Hook) {
        let constructors = &self.run.engine.serialization_context.script_constructors;
        let id = <Hook as fyrox::core::TypeUuidProvider>::type_uuid();
        let make = move || fyrox::script::Script::new(hook.clone());
        constructors.map().get_mut(&id).unwrap().constructor = Box::new(make);
    }

    /// Adds a plugin after the kit, whose update is `update`.
    pub fn add_plugin(&mut self, update: impl Fn(&mut PluginContext) + 'static) {
        self.run.engine.add_plugin(GamePlugin::new(update));
    }

    /// How many of an item the player has.
    pub fn owned(&self, item: &str) -> u64 {
        let kind = self.kit.inventories.kind(item).unwrap();
        let count = self.kit.inventories.player().lock().count(&kind);
        count
    }

    pub fn give(&self, item: &str, count: u32) {
        let kind = self.kit.inventories.kind(item).unwrap();
        assert_eq!(self.kit.inventories.player().lock().add(&kind, count), 0);
    }
}

#[derive(Clone)]
struct Update(Rc<dyn Fn(&mut PluginContext)>);

impl std::fmt::Debug for Update {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("Update")
    }
}

#[derive(Visit, Reflect, Debug, Clone)]
pub struct GamePlugin {
    #[visit(skip)]
    #[reflect(hidden)]
    update: Update,
}

impl GamePlugin {
    pub fn new(update: impl Fn(&mut PluginContext) + 'static) -> Self {
        Self { update: Update(Rc::new(update)) }
    }
}

impl Plugin for GamePlugin {
    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        self.update.0(ctx);
        Ok(())
    }
}
