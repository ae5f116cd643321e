//! The game's program. `--help` lists its flags.

use fyrox_stagehand::{runner::Runner, save::SaveLayout, Stagehand};
use std::process::ExitCode;

fn main() -> ExitCode {
    // In the editor, Create > Stagehand > Boot Scene makes this file, with menus in it.
    let kit = Stagehand::with_boot_scene_if_present("data/boot.rgs").with_smooth_time();
    // F3 shows the pools' counts. Switch it off before you ship.
    kit.monitor.set_key_enabled(true);
    Runner::new("__crate__", kit)
        .with_version(env!("CARGO_PKG_VERSION"))
        .with_first_level("data/scene.rgs")
        .with_saves(SaveLayout::new(3))
        .main(|setup| {
            // With hot reloading, the game is a library beside this program.
            #[cfg(feature = "dylib")]
            {
                use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
                let game = setup.kit.reloadable(&format!("{DLL_PREFIX}game_dylib{DLL_SUFFIX}"))?;
                setup.engine.add_dynamic_plugin_custom(game);
            }
            #[cfg(not(feature = "dylib"))]
            setup.engine.add_plugin(__crate__::Game::default());
            Ok(())
        })
}
