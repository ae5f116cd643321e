//! The kit's tests, in one binary so that the engine is linked once.

mod parts;
mod support;

mod audio;
mod clock;
mod config;
mod effects;
mod examples;
mod feel;
mod inventory;
mod machine;
mod monitor;
mod pickups;
mod pools;
mod routines;
mod saves;
mod statuses;

/// The benchmarks share the support code, and have an engine of their own.
fn engine() -> fyrox_stagehand::testing::Headless {
    Default::default()
}
