//! Jobs at 1 and 10 times their size. One whose cost is linear gives about 10, and a constant one 1.

use crate::{meter::percentile, parts::*, support::*, ways::skinned};
use criterion::Criterion;
use fyrox::{core::color::Color, scene::dim2::rectangle::RectangleBuilder};
use fyrox_stagehand::{
    pool::PoolRow,
    save::{SaveLayout, SaveSlot},
    vfx::{EffectEnd, EffectRow, VfxManager},
    Services,
};
use std::time::Instant;

/// Gives the milliseconds that a job of this size takes.
type Job = fn(usize) -> f64;

pub fn growth(_: &mut Criterion) -> Vec<String> {
    let jobs: [(&str, usize, Job); 8] = [
        ("empty scripts, a frame", 1_000, idling),
        ("nodes that each start a routine", 1_000, starting),
        ("routines that wake, a frame", 1_000, waking),
        ("scripts that each call cancel_all", 1_000, cancelling),
        ("flashes", 1_000, flashing),
        ("effects with WhenFinished, a frame", 500, |count| {
            effects(count, EffectEnd::WhenFinished)
        }),
        ("chests, 1,000 reads of the saves", 100, reading_saves),
        ("animation tracks, 100 spawns", 100, tracks),
    ];
    let median = |job: &dyn Fn() -> f64| percentile(&mut [(); 5].map(|()| job()), 50);
    let line = |(name, size, job): (&str, usize, Job)| {
        let [small, large] = [size, 10 * size].map(|size| median(&|| job(size)));
        format!(
            "{size} and {} {name}: {small:.2} and {large:.2} ms ({:.1}x)",
            10 * size,
            large / small
        )
    };
    let mut lines: Vec<String> = jobs.map(line).into();
    let mut ratios = [(); 5].map(|()| {
        effects(5_000, EffectEnd::WhenFinished) / effects(5_000, EffectEnd::After { seconds: 0.5 })
    });
    lines.push(format!(
        "5,000 effects with WhenFinished against After: {:.2}x",
        percentile(&mut ratios, 50)
    ));
    lines
}

fn timed(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1000.0
}

fn crowd(count: usize, hook: Hook) -> Stage {
    let mut stage = Stage::bare();
    (0..count).for_each(|_| _ = stage.add(named("").with_script(hook.clone())));
    stage
}

fn with_a_routine(hook: Hook) -> Hook {
    hook.and_start(|_, ctx| {
        ctx.routines().start(|routine| async move {
            loop {
                routine.frame().await;
            }
        });
    })
}

/// How the engine's own cost grows, as its nodes outgrow the cache.
fn idling(count: usize) -> f64 {
    let mut stage = crowd(count, Hook::default());
    stage.steps(3);
    timed(|| stage.steps(10)) / 10.0
}

fn starting(count: usize) -> f64 {
    let mut stage = crowd(count, with_a_routine(Hook::default()));
    timed(|| stage.steps(1))
}

fn waking(count: usize) -> f64 {
    let mut stage = crowd(count, with_a_routine(Hook::default()));
    stage.steps(3);
    timed(|| stage.steps(10)) / 10.0
}

fn cancelling(count: usize) -> f64 {
    let cancels = Hook::on_update(|hook, ctx| {
        if hook.updates == 3 {
            ctx.routines().cancel_all();
        }
    });
    let mut stage = crowd(count, with_a_routine(cancels));
    stage.steps(2);
    timed(|| stage.steps(1))
}

fn flashing(count: usize) -> f64 {
    let mut stage = Stage::bare();
    let nodes: Vec<_> = (0..count)
        .map(|_| RectangleBuilder::new(named("")).build(stage.graph()).to_base())
        .collect();
    let flash = [fyrox_stagehand::feel::Feedback::Flash { color: Color::RED, seconds: 1.0 }];
    stage.act(move |ctx| {
        timed(|| {
            for target in nodes {
                ctx.feel()
                    .play(&flash, fyrox_stagehand::feel::Impact { target, ..Default::default() });
            }
        })
    })
}

/// Each is a burst of five particles, which have all been emitted.
fn effects(count: usize, end: EffectEnd) -> f64 {
    let spark = prefab_of("Spark", |scene| particles(&mut scene.graph, false));
    let mut stage = Stage::new(vec![PoolRow::new(&spark, count as u32)]);
    let row =
        EffectRow { prefab: Some(spark.clone()), end, cap: count as u32, ..EffectRow::default() };
    let mut manager = VfxManager::new(vec![row]);
    *manager.budget = count as u32;
    stage.add(named("Effects").with_script(manager));
    stage.act(move |ctx| (0..count).for_each(|_| _ = ctx.effects().play(&spark)));
    stage.steps(3);
    assert_eq!(stage.counts().active as usize, count);
    // Through their end and their release.
    let frame = timed(|| stage.steps(30)) / 30.0;
    assert_eq!(stage.counts().active, 0);
    frame
}

fn reading_saves(chests: usize) -> f64 {
    let (stage, folder) = (Stage::bare(), tempfile::tempdir().unwrap());
    stage.kit.saves.open(folder.path(), SaveLayout::new(1), SaveSlot(1));
    (0..chests).for_each(|at| _ = stage.kit.inventories.named(&format!("chest{at}"), &None));
    timed(|| (0..1000).for_each(|_| _ = stage.kit.saves.with(|saves| saves.generation())))
}

fn tracks(count: usize) -> f64 {
    let prefab = skinned(count);
    let mut stage = Stage::new(vec![PoolRow::new(&prefab, 100)]);
    stage.steps(2);
    timed(|| (0..100).for_each(|_| _ = stage.spawn(&prefab)))
}
