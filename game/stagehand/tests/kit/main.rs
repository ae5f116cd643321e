//! The kit's tests, in one binary so that the engine is linked once.

mod parts;
mod project;
mod support;

mod audio;
mod charts;
mod clock;
mod config;
mod cues;
mod effect_limits;
mod effects;
mod examples;
mod extending;
mod feel;
mod holds;
mod input;
mod inventory;
mod items;
mod layers;
mod leftovers;
mod levels;
mod machine;
mod menus;
mod mistakes;
mod monitor;
mod pickups;
mod placement;
mod pools;
mod routines;
mod saves;
mod set_ups;
mod smooth;
mod sounds;
mod statuses;
mod swarms;
mod text;
mod trails;
mod tuning;
mod tweens;
mod twins;
mod world;

/// The benchmarks share the support code, and have an engine of their own.
fn engine() -> fyrox_stagehand::testing::Headless {
    Default::default()
}
