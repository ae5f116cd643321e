//! Meshing, generation, edits and memory on Forest planets. Ends with a summary of this run.

mod baseline;

use criterion::Criterion;
use cubeworld::{glam::*, *};
use std::{
    hint::black_box,
    sync::Mutex,
    thread,
    time::{Duration, Instant},
};

fn forest(size: u32) -> Planet {
    Planet::new(7, size, &PlanetKind::forest(), &default_blocks()).expect("stock data is valid")
}

/// Generates every chunk, sharing them out through one queue as `World` does.
fn generate(size: u32, threads: usize) -> Planet {
    let planet = forest(size);
    let queue = Mutex::new(planet.chunks().collect::<Vec<_>>());
    let next = || queue.lock().expect("no worker panics").pop();
    thread::scope(|scope| {
        for _ in 0..threads {
            scope.spawn(|| {
                while let Some(chunk) = next() {
                    black_box(planet.block(chunk * CHUNK_SIZE));
                }
            });
        }
    });
    planet
}

fn stream(size: u32, threads: usize) {
    let mut world = World::new(forest(size), Vec3::Y * size as f32, threads);
    while world.progress() < 1.0 {
        black_box(world.take_meshes(usize::MAX));
        thread::sleep(Duration::from_millis(1));
    }
}

/// Runs a benchmark and returns its fastest sample in seconds, the one least disturbed by other
/// programs. Not a number if the command line filtered it out.
fn measure<T>(criterion: &mut Criterion, name: &str, mut work: impl FnMut() -> T) -> f64 {
    let mut fastest = f64::NAN;
    criterion.bench_function(name, |bencher| {
        bencher.iter_custom(|runs| {
            let start = Instant::now();
            (0..runs).for_each(|_| drop(black_box(work())));
            let elapsed = start.elapsed();
            fastest = fastest.min(elapsed.as_secs_f64() / runs as f64);
            elapsed
        });
    });
    fastest
}

fn meshing(criterion: &mut Criterion) -> String {
    let planet = generate(DEFAULT_SIZE, 1);
    let chunks: Vec<_> = planet.chunks().filter(|&at| !planet.mesh(at).is_empty()).collect();
    let padded: Vec<_> = chunks.iter().map(|&at| baseline::padded(&planet, at)).collect();
    let mut buffer = block_mesh::GreedyQuadsBuffer::new(padded[0].len());
    let ours = measure(criterion, "mesh/cubeworld", || {
        chunks.iter().for_each(|&at| drop(black_box(planet.mesh(at))));
    });
    let theirs = measure(criterion, "mesh/block-mesh", || {
        padded.iter().for_each(|cells| drop(black_box(baseline::mesh(cells, &mut buffer))));
    });
    let micros = 1e6 / chunks.len() as f64;
    format!(
        "meshing: {:.1}x block-mesh greedy (target 5x): {:.0} against {:.0} µs a chunk, {} chunks",
        theirs / ours,
        ours * micros,
        theirs * micros,
        chunks.len()
    )
}

fn scaling<T>(criterion: &mut Criterion, name: &str, work: fn(u32, usize) -> T) -> String {
    let [one, two] =
        [1, 2].map(|n| 1e3 * measure(criterion, &format!("{name}/{n}"), || work(256, n)));
    format!(
        "{name} at 256 across: {:.2}x on 2 threads (target 1.7x): {two:.0} against {one:.0} ms",
        one / two
    )
}

fn editing(criterion: &mut Criterion) -> String {
    let mut world = World::new(forest(DEFAULT_SIZE), Vec3::ZERO, 0);
    // Eight chunks meet here, which is the most that one edit can touch.
    let at = ivec3(0, 63, 0);
    let mut block = Block::AIR;
    let seconds = measure(criterion, "edit", || {
        block = world.set_block(at, block).expect("the block is on the planet");
        world.take_meshes(0)
    });
    format!("an edit and its meshes, where 8 chunks meet: {:.2} ms", seconds * 1e3)
}

fn memory(size: u32) -> String {
    let planet = generate(size, 2);
    let bytes = |mesh: ChunkMesh| size_of_val(&*mesh.vertices) + size_of_val(&*mesh.indices);
    let meshes: Vec<_> =
        planet.chunks().map(|at| bytes(planet.mesh(at))).filter(|&b| b > 0).collect();
    format!(
        "memory at {size} across: {:.1} MB of blocks, {:.1} MB in {} meshes",
        planet.memory_bytes() as f64 / 1e6,
        meshes.iter().sum::<usize>() as f64 / 1e6,
        meshes.len()
    )
}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(2))
        .configure_from_args();
    let summary = [
        meshing(&mut criterion),
        scaling(&mut criterion, "generation", generate),
        scaling(&mut criterion, "streaming", stream),
        editing(&mut criterion),
        memory(128),
        memory(512),
    ];
    println!("\nSummary");
    summary.iter().filter(|line| !line.contains("NaN")).for_each(|line| println!("  {line}"));
}
