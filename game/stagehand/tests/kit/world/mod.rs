//! Saved levels, in a small game that is made of files, as a user's is.

mod audit;
mod checkpoints;
mod edits;
mod items;
mod restoring;
mod tweens;

use crate::{project::*, support::*};
use fyrox::{
    engine::Engine,
    rand::Rng,
    resource::model::Model,
    scene::{base::BaseBuilder, pivot::PivotBuilder, Scene},
};
use fyrox_stagehand::{
    level::LevelState,
    pool::{Lease, PoolGroup, PoolManager, PoolRow},
    prelude::*,
    save::{SaveLayout, SaveSlot, Saves},
    world::Saved,
};
use std::collections::HashMap;

#[derive(Visit, Reflect, Debug, Clone, Default, PartialEq)]
enum Mood {
    #[default]
    Calm,
    Angry {
        at: Handle<Node>,
        since: f64,
    },
}

script! {
    /// Walks along X. Its start resets it, as most do.
    Hero "7b1d2c60-0d0e-4c52-8d7e-0000000019a1" {
        /// Metres a second.
        speed: f32 = 1.0,
        /// Whom it follows.
        friend: Handle<Node>,
    }
    saved {
        health: f32,
        note: String,
        mood: Mood,
        pets: Vec<Lease>,
        grudges: HashMap<Handle<Node>, u32>,
    }
    running {
        health_at_start: f32,
        was_restored: bool,
    }
}

impl ScriptTrait for Hero {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.health_at_start = self.health;
        self.was_restored = ctx.saved_world().is_restoring();
        self.health = 100.0;
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.scene.graph[ctx.handle]
            .local_transform_mut()
            .offset(Vector3::x() * *self.speed * ctx.dt);
        Ok(())
    }
}

script! {
    /// Spawns two as it starts, and more by chance.
    Nest "7b1d2c60-0d0e-4c52-8d7e-0000000019a2" {
        /// What it spawns.
        young: Option<ModelResource>,
        /// In each frame.
        chance: f64,
    }
}

impl ScriptTrait for Nest {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        for _ in 0..2 {
            ctx.pools().spawn(&self.young).go()?;
        }
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let mut random = ctx.random().stream("nest");
        if random.gen_bool(*self.chance) {
            ctx.pools().spawn(&self.young).for_seconds(random.gen_range(0.2..3.0)).go()?;
        }
        Ok(())
    }
}

script! {
    /// Wanders by a stream that all share, so their order matters.
    Imp "7b1d2c60-0d0e-4c52-8d7e-0000000019a3" {}
    saved {
        age: u32,
    }
}

impl ScriptTrait for Imp {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.age += 1;
        let step = ctx.random().stream("imps").gen_range(-1.0..1.0);
        ctx.scene.graph[ctx.handle].local_transform_mut().offset(Vector3::y() * step);
        Ok(())
    }
}

fn register(engine: &Engine) {
    let scripts = &engine.serialization_context.script_constructors;
    scripts.add::<Hero>("Hero").add::<Nest>("Nest").add::<Imp>("Imp");
}

fn open(project: &Project) -> Stage {
    let stage = project.unscanned();
    register(&stage.run.engine);
    stage.run.open_project();
    stage
}

fn marked(base: BaseBuilder) -> BaseBuilder {
    base.with_script(Saved::default())
}

fn add(base: BaseBuilder, scene: &mut Scene) -> Handle<Node> {
    PivotBuilder::new(base).build(&mut scene.graph).to_base()
}

fn pools_of(prefabs: &[&ModelResource]) -> BaseBuilder {
    let pools = prefabs.iter().map(|prefab| PoolRow::new(prefab, 4)).collect();
    named("Pools").with_script(PoolManager::new(vec![PoolGroup { name: "All".into(), pools }]))
}

/// `level.rgs` has a hero, a nest of `imp.rgs`, two crates, and what `more` adds. `cave.rgs` has a hero.
fn project(more: impl FnOnce(&mut Scene, &Project, &Stage)) -> Project {
    let project = Project::new().with_items();
    project.write_scene("imp.rgs", scene_of([named("Body").with_script(Imp::default())]));
    project.write_scene("cave.rgs", scene_of([named("Hero").with_script(Hero::default())]));
    let stage = open(&project);
    let imp = project.load::<Model>(&stage, "imp.rgs");
    let nest = Nest { young: Some(imp.clone()).into(), ..Nest::default() };
    let mut level = scene_of([
        pools_of(&[&imp]),
        named("Hero").with_script(Hero::default()),
        named("Nest").with_script(nest),
        marked(at("Crate", 1.0, 0.0)),
        marked(at("Barrel", 2.0, 0.0)),
        at("Tree", 3.0, 0.0),
    ]);
    more(&mut level, &project, &stage);
    project.write_scene("level.rgs", level);
    project
}

/// The fields are in the order that they must end.
struct Game {
    stage: Stage,
    project: Project,
}

impl Game {
    fn new() -> Self {
        Self::begin(project(|_, _, _| ()))
    }

    fn begin(project: Project) -> Self {
        let mut game = Self::open(project);
        game.stage.kit.world.set_first_level(game.project.path("level.rgs"));
        game.go("level.rgs");
        game.stage.steps(2);
        game
    }

    fn open(project: Project) -> Self {
        let stage = open(&project);
        stage.kit.saves.open(project.path(".saves"), SaveLayout::new(3), SaveSlot(1));
        Self { stage, project }
    }

    fn quit(self) -> Project {
        drop(self.stage);
        self.project
    }

    fn resume(project: Project) -> Self {
        let mut game = Self::open(project);
        assert!(game.stage.kit.world.resume());
        game.arrive();
        game
    }

    fn restart(self) -> Self {
        Self::resume(self.quit())
    }

    fn go(&mut self, level: &str) {
        self.stage.kit.levels.load(self.project.path(level));
        self.arrive();
    }

    /// A level that has been restored has then taken no step.
    fn arrive(&mut self) {
        self.stage.steps(1);
        self.stage.steps_until(|stage| !matches!(stage.kit.levels.state(), LevelState::Loading(_)));
        assert_eq!(self.stage.kit.levels.state(), LevelState::Ready);
        self.stage.scene = self.stage.kit.levels.current();
    }

    fn saves<R>(&self, act: impl FnOnce(&mut Saves) -> R) -> R {
        self.stage.kit.saves.with(act).unwrap()
    }

    fn find(&mut self, name: &str) -> Handle<Node> {
        self.stage.graph().find_by_name_from_root(name).map(|(node, _)| node).unwrap_or_default()
    }

    fn node(&mut self, name: &str) -> &mut Node {
        let node = self.find(name);
        &mut self.stage.graph()[node]
    }

    fn x(&mut self, name: &str) -> f32 {
        self.node(name).local_transform().position().x
    }

    fn hero(&mut self) -> &mut Hero {
        self.node("Hero").try_get_script_mut().unwrap()
    }

    /// The age and the height of each, sorted.
    fn imps(&mut self) -> Vec<(u32, i32)> {
        let of = |node: &Node| {
            let height = (node.local_transform().position().y * 1e4) as i32;
            Some((node.try_get_script::<Imp>()?.age, height))
        };
        let mut imps: Vec<_> = self.stage.graph().linear_iter().filter_map(of).collect();
        imps.sort_unstable();
        imps
    }

    fn complaints(&mut self) -> Vec<String> {
        let lines = self.stage.logged(self.project.name());
        lines.iter().map(|line| line.replace(self.project.name(), "~")).collect()
    }

    fn file(&self) -> String {
        std::fs::read_to_string(self.project.path(".saves/slot-1.save")).unwrap()
    }
}
