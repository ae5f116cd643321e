//! Hot reloading of the game's code.

#[cfg(test)]
mod tests;
mod watch;

use crate::Stagehand;
use fyrox::plugin::{dylib::DyLibDynamicPlugin, DynamicPlugin, Plugin};
use watch::Watch;

type Register<'a> = &'a mut dyn FnMut(&mut dyn Plugin) -> Result<(), String>;

struct Reloadable<P> {
    kit: Stagehand,
    game: P,
    watch: Watch,
}

impl Stagehand {
    /// Loads the game's library, beside the executor, for `add_dynamic_plugin_custom`. The kit holds
    /// copies of the game's scripts that the engine does not know of, so a reload without this crashes.
    ///
    /// A reload waits until game time moves, and for that one step nothing spawns. Instances in use
    /// stay, and idle ones are made again. Routines end, the saves are written and closed, and the
    /// game's services, save participants and inventory rules are dropped.
    pub fn reloadable(&self, file_name: &str) -> Result<impl DynamicPlugin, String> {
        let path =
            std::env::current_exe().map_err(|error| error.to_string())?.with_file_name(file_name);
        let watch = Watch::new(path.clone());
        Ok(Reloadable {
            kit: self.clone(),
            game: DyLibDynamicPlugin::new(path, true, false)?,
            watch,
        })
    }
}

impl<P: DynamicPlugin> DynamicPlugin for Reloadable<P> {
    fn display_name(&self) -> String {
        self.game.display_name()
    }

    fn is_reload_needed_now(&self) -> bool {
        let ready = self.watch.has_changed();
        #[cfg(feature = "pool")]
        let ready = ready && self.kit.pools.suspend();
        // Only a scene that is running gets rid of the scripts of removed nodes.
        #[cfg(feature = "time")]
        let ready = ready && self.kit.clock.is_stepping();
        ready
    }

    fn as_loaded_ref(&self) -> &dyn Plugin {
        self.game.as_loaded_ref()
    }

    fn as_loaded_mut(&mut self) -> &mut dyn Plugin {
        self.game.as_loaded_mut()
    }

    fn is_loaded(&self) -> bool {
        self.game.is_loaded()
    }

    fn prepare_to_reload(&mut self) {
        #[cfg(feature = "time")]
        self.kit.clock.end_routines();
        #[cfg(feature = "world")]
        self.kit.world.prepare_to_reload();
        #[cfg(feature = "save")]
        self.kit.saves.shut_down();
        #[cfg(feature = "items")]
        self.kit.inventories.forget_rules();
        #[cfg(feature = "chart")]
        self.kit.charts.forget_own();
        #[cfg(feature = "menu")]
        self.kit.settings.forget_games();
        self.kit.services.forget_games();
        self.game.prepare_to_reload();
    }

    fn reload(&mut self, register: Register) -> Result<(), String> {
        self.watch.note_loaded();
        #[cfg(feature = "pool")]
        self.kit.pools.resume();
        self.game.reload(register)
    }
}
