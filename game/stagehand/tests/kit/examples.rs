//! Runs each example.

#![allow(clippy::duplicate_mod)]

use std::process::{ExitCode, Termination};

#[path = "../../examples/actions.rs"]
mod actions;
#[path = "../../examples/audio.rs"]
mod audio;
#[path = "../../examples/chart.rs"]
mod chart;
#[path = "../../examples/clock.rs"]
mod clock;
#[path = "../../examples/feel.rs"]
mod feel;
#[path = "../../examples/flipbook.rs"]
mod flipbook;
#[path = "../../examples/input.rs"]
mod input;
#[path = "../../examples/inventory.rs"]
mod inventory;
#[path = "../../examples/items.rs"]
mod items;
#[path = "../../examples/level.rs"]
mod level;
#[path = "../../examples/machine.rs"]
mod machine;
#[path = "../../examples/menu.rs"]
mod menu;
#[path = "../../examples/monitor.rs"]
mod monitor;
#[path = "../../examples/pool.rs"]
mod pool;
#[path = "../../examples/save.rs"]
mod save;
#[path = "../../examples/screen.rs"]
mod screen;
#[path = "../../examples/status.rs"]
mod status;
#[path = "../../examples/swarm.rs"]
mod swarm;
#[path = "../../examples/testing.rs"]
mod testing;
#[path = "../../examples/text.rs"]
mod text;
#[path = "../../examples/trail.rs"]
mod trail;
#[path = "../../examples/tween.rs"]
mod tween;
#[path = "../../examples/vfx.rs"]
mod vfx;
#[path = "../../examples/world.rs"]
mod world;

macro_rules! run {
    ($($example:ident)*) => {$(
        #[test]
        fn $example() {
            assert_eq!($example::main().report(), ExitCode::SUCCESS);
        }
    )*};
}

run!(actions audio chart clock feel flipbook input inventory items level machine menu monitor pool save screen status swarm testing text trail tween vfx world);
