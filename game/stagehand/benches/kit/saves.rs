//! What a background save costs the main thread, against the whole save.

use crate::meter::percentile;
use criterion::Criterion;
use fyrox_stagehand::save::{SaveLayout, SaveSlot, Saves, Section};
use serde::{Deserialize, Serialize};
use std::time::Instant;

#[derive(Clone, Default, Serialize, Deserialize)]
struct BlockEdits(Vec<([i32; 3], u8)>);

impl Section for BlockEdits {
    const NAME: &'static str = "blocks";
    const VERSION: u32 = 1;
}

pub fn saves(_: &mut Criterion) -> Vec<String> {
    let line = |count: i32| {
        let folder = tempfile::tempdir().unwrap();
        let layout = SaveLayout::new(1).section::<BlockEdits>();
        let mut saves = Saves::open(folder.path(), layout, SaveSlot(1));
        let edits = BlockEdits((0..count).map(|i| ([i, -i, i % 64], i as u8)).collect());
        // Both include copying the game's data into its section, as a game has to. A timed save
        // finds the last one done, so each round waits, off the clock. That ends the worker, so
        // the figure includes starting a thread, which a game pays once.
        let mut median_ms = |save: fn(&mut Saves)| {
            let round = |_| {
                let start = Instant::now();
                saves.set(edits.clone()).unwrap();
                save(&mut saves);
                let took = start.elapsed().as_secs_f64() * 1000.0;
                saves.wait();
                took
            };
            percentile(&mut (0..40).map(round).collect::<Vec<_>>(), 50)
        };
        let whole = median_ms(|saves| saves.save_now().unwrap());
        let main = median_ms(Saves::save_in_background);
        assert!(saves.take_notices().is_empty());
        format!(
            "save of {count} records: whole {whole:.2} ms, main thread {main:.3} ms ({:.3}x)",
            main / whole
        )
    };
    [100, 100_000].map(line).into()
}
