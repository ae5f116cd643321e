//! What a saved level costs: the main thread's share of a save against a frame, the whole save, and a load.

use crate::{meter::percentile, parts::body_2d, support::*};
use criterion::Criterion;
use fyrox::{
    core::futures::executor::block_on,
    resource::model::Model,
    scene::{dim2::rectangle::RectangleBuilder, rigidbody::RigidBodyType, Scene},
};
use fyrox_stagehand::{
    level::LevelState,
    pool::{PoolGroup, PoolManager, PoolRow},
    prelude::*,
    save::{SaveLayout, SaveSlot, Saves},
};
use std::{path::Path, time::Instant};

const BUDGET_MS: f32 = 4.0;

script! {
    /// Drifts, unless its body does that.
    Mote "7b1d2c60-0d0e-4c52-8d7e-0000000019b1" {
        /// Metres a second.
        speed: f32,
    }
    saved {
        age: f32,
        health: u32,
    }
}

impl ScriptTrait for Mote {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.age += ctx.dt;
        if *self.speed > 0.0 {
            ctx.scene.graph[ctx.handle].local_transform_mut().offset(Vector3::x() * ctx.dt);
        }
        Ok(())
    }
}

fn write(mut scene: Scene, path: &Path) {
    let mut visitor = Visitor::new();
    scene.save("Scene", &mut visitor).unwrap();
    visitor.save_ascii_to_file(path).unwrap();
}

fn prefab(is_body: bool) -> Scene {
    let mut scene = Scene::new();
    let mote = Mote { speed: f32::from(u8::from(!is_body)).into(), ..Mote::default() };
    let base = named("Mote").with_script(mote);
    let root = match is_body {
        true => body_2d(&mut scene.graph, base, RigidBodyType::Dynamic, 20.0),
        false => RectangleBuilder::new(base).build(&mut scene.graph).to_base(),
    };
    let old_root = scene.graph.get_root();
    scene.graph.isolate_node(root);
    scene.graph.set_root(root);
    scene.graph.remove_node(old_root);
    scene
}

fn ms(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1000.0
}

/// A running level with this many saved instances.
fn stage(folder: &Path, is_body: bool, count: u32) -> Stage {
    write(prefab(is_body), &folder.join("mote.rgs"));
    let mut stage = Stage::bare();
    let resources = stage.run.engine.resource_manager.clone();
    stage.run.engine.serialization_context.script_constructors.add::<Mote>("Mote");
    let registry = resources.state().resource_registry.clone();
    registry.lock().set_path(folder.join("resources.registry"));
    stage.run.open_project();
    let mote = block_on(resources.request::<Model>(folder.join("mote.rgs"))).unwrap();
    let pools = vec![PoolRow::new(&mote, count)];
    let mut manager = PoolManager::new(vec![PoolGroup { name: "Motes".into(), pools }]);
    *manager.fill_budget_ms = BUDGET_MS;
    let mut level = Scene::new();
    let root = level.graph.get_root();
    level.graph[root].add_script(manager);
    write(level, &folder.join("level.rgs"));

    stage.kit.saves.open(folder.join(".saves"), SaveLayout::new(1), SaveSlot(1));
    stage.kit.levels.load(folder.join("level.rgs"));
    stage.steps_until(|stage| !stage.kit.levels.is_busy());
    stage.scene = stage.kit.levels.current();
    for at in 0..count {
        let place = Vector3::new((at % 100) as f32, (at / 100) as f32, 0.0) * 3.0;
        stage.pools().spawn(&mote).at(place).for_seconds(1000.0).go().unwrap();
    }
    stage.steps(30);
    stage
}

fn line(is_body: bool, count: u32) -> String {
    let folder = tempfile::Builder::new().prefix(".test-project").tempdir_in(".").unwrap();
    let folder = Path::new(folder.path().file_name().unwrap());
    let mut stage = stage(folder, is_body, count);
    // A frame with a save and one without take turns. The wait for the writer is off the main thread's clock.
    let (mut plain, mut saving, mut writing) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..30 {
        stage.steps(3);
        plain.push(ms(|| stage.steps(1)));
        saving.push(ms(|| {
            stage.kit.saves.with(Saves::save_in_background);
            stage.steps(1);
        }));
        writing.push(ms(|| _ = stage.kit.saves.with(Saves::wait)));
    }
    let [frame, saving, writing] = [plain, saving, writing].map(|mut it| percentile(&mut it, 50));
    let kilobytes = std::fs::metadata(folder.join(".saves/slot-1.save")).unwrap().len() / 1000;

    stage.kit.saves.with(Saves::reload);
    let mut frames = vec![ms(|| stage.steps(1))];
    while stage.kit.levels.state() != LevelState::Ready {
        let took = ms(|| stage.steps(1));
        // Those that only wait for the disk say nothing of the budget.
        frames.extend((took > 0.2).then_some(took));
    }
    let (load, share) = (frames.iter().sum::<f64>(), saving - frame);
    format!(
        "{count} saved {}: frame {frame:.2} ms; save on the main thread {share:.2} ms ({:.2} frames), \
         writer {writing:.1} ms, {kilobytes} kB; load {load:.0} ms with a budget of {BUDGET_MS}, \
         median frame {:.1} ms, longest {:.1} ms",
        if is_body { "bodies" } else { "sprites" },
        share / frame,
        percentile(&mut frames, 50),
        frames[frames.len() - 1],
    )
}

pub fn world(_: &mut Criterion) -> Vec<String> {
    let sizes = [(false, 1000), (false, 10_000), (true, 1000), (true, 10_000)];
    sizes.map(|(is_body, count)| line(is_body, count)).into()
}
