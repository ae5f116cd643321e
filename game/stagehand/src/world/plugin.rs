//! When the world is saved. That is between two frames, the only time at which every part of a game is
//! of one instant, and no script is out of its node.

use super::{
    arrival::Running, capture::Capture, record::SavedLevel, restore::Phase, service::State, Saved,
    SavedWorld, Unsaved,
};
use crate::{
    quit,
    save::{Later, Saves},
};
use fyrox::{
    event::Event,
    plugin::{error::GameResult, Plugin, PluginContext, PluginRegistrationContext},
};
use serde_json::value::{to_raw_value, RawValue};

impl State {
    /// Puts the running level in the section. Most of the work is left for whoever first reads it.
    fn capture(&mut self, ctx: &mut PluginContext) -> Option<Later<Box<RawValue>>> {
        self.played_level()?;
        let (running, systems) = (self.running.as_mut()?, &self.systems);
        systems.feel.wipe(ctx.scenes);
        systems.tweens.wipe(ctx.scenes, ctx.user_interfaces);
        let scene = ctx.scenes.try_get(running.level.scene).ok()?;
        let capture = Capture::take(&mut running.level, scene, systems, ctx.resource_manager);
        let misfits = running.misfits.clone();
        let state = Later::new(move || {
            to_raw_value(&capture.into_record(&misfits))
                .unwrap_or_else(|_| RawValue::NULL.to_owned())
        });
        let file = running.level.original.file.clone();
        self.section.levels.retain(|saved| !saved.file.means(&file, ctx.resource_manager));
        self.section.levels.push(SavedLevel { file, state: state.clone() });
        self.section.clock = Some(systems.clock.record(!self.leaves_out_scale));
        self.section.random = Some(systems.random.record());
        #[cfg(not(target_arch = "wasm32"))]
        if let Some(thumbnail) = super::thumbnail::take(running.level.scene, ctx) {
            systems.saves.set_thumbnail(thumbnail);
        }
        Some(state)
    }

    /// Notes whether the last update has played the level.
    fn note_step(&mut self) {
        let has_stepped = !self.systems.levels.is_busy() && self.systems.clock.is_stepping();
        if let Some(running) = &mut self.running {
            running.steps = running.steps.saturating_add(has_stepped.into());
        }
    }

    /// A save that is asked for as a saved level starts, as a checkpoint at a door is, waits to hold it.
    fn is_arriving(&self) -> bool {
        let levels = &self.systems.levels;
        let is_starting = |running: &Running| {
            running.is_saved && running.steps == 0 && running.request == levels.requests()
        };
        self.arrival.as_ref().is_some_and(|arrival| arrival.is_saved)
            || (levels.is_busy() && self.running.as_ref().is_some_and(is_starting))
    }

    /// Saves a level that is being left, and forgets one that has been.
    fn see_off(&mut self, ctx: &mut PluginContext) {
        let (requests, current) = (self.systems.levels.requests(), self.systems.levels.current());
        self.previewed.take_if(|it| it.request != requests || it.level.scene != current);
        let Some(running) = &mut self.running else { return };
        let is_current = running.level.scene == current;
        if std::mem::replace(&mut running.request, requests) != requests {
            // At once, so that no copy of a script outlasts its level.
            self.capture(ctx).inspect(|state| _ = state.get());
        }
        if !is_current {
            self.running = None;
        }
    }

    /// The usher switches the scene off for the rest of its frame.
    fn switch_on(&self, ctx: &mut PluginContext) {
        let Some(arrival) = &self.arrival else { return };
        let is_starting = arrival.restore.as_ref().is_some_and(|it| it.phase == Phase::Starting);
        if is_starting && self.systems.levels.current() == arrival.level.scene {
            if let Ok(scene) = ctx.scenes.try_get_mut(arrival.level.scene) {
                scene.enabled.set_value_silent(true);
            }
        }
    }
}

impl SavedWorld {
    /// Takes the level as it is now, and does what has been asked of the saves. Until the next update
    /// they do not wait.
    fn serve(&self, ctx: &mut PluginContext) {
        self.state().capture(ctx);
        let saves = self.state().systems.saves.clone();
        saves.serve_requests();
    }

    /// Takes the level's last state, at the end of a run.
    pub(crate) fn close(&self, ctx: &mut PluginContext) {
        self.state().note_step();
        self.serve(ctx);
        self.state().running = None;
        self.state().previewed = None;
    }

    pub(crate) fn has_played_level(&self) -> bool {
        self.state().played_level().is_some()
    }

    /// Lets go of all copies of the game's scripts.
    pub(crate) fn prepare_to_reload(&self) {
        let saves = self.state().systems.saves.clone();
        saves.serve_requests();
        // Even in a game that does not save on quitting, as they are loaded again.
        saves.with(Saves::save_in_background);
        let mut state = self.state();
        state.is_reloading_code = saves.is_open();
        state.previewed = None;
        state.section.levels.iter().for_each(|level| _ = level.state.get());
    }
}

impl Plugin for SavedWorld {
    fn register(&self, ctx: PluginRegistrationContext) -> GameResult {
        self.state().resources = Some(ctx.resource_manager.clone());
        let scripts = &ctx.serialization_context.script_constructors;
        scripts.add::<Saved>("Saved").add::<Unsaved>("Unsaved");
        Ok(())
    }

    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        let systems = self.state().systems.clone();
        self.state().switch_on(ctx);
        self.state().note_step();
        self.state().see_off(ctx);
        let is_new_frame = !systems.clock.is_extra_update();
        let can_serve = is_new_frame && !self.state().is_arriving();
        if (can_serve && systems.saves.has_requests()) || systems.pools.is_suspending() {
            self.serve(ctx);
        }
        let mut state = self.state();
        state.welcome(ctx);
        let is_running = state.running.as_ref().is_some_and(|running| running.is_saved);
        systems.saves.set_waits(is_running || state.is_arriving());
        let is_in_level = systems.levels.current().is_some() && !systems.levels.is_busy();
        if is_new_frame && is_in_level && !state.is_backdrop() && !systems.clock.is_paused() {
            systems.saves.add_play_time(ctx.dt);
        }
        Ok(())
    }

    fn post_update(&mut self, ctx: &mut PluginContext) -> GameResult {
        self.state().switch_on(ctx);
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, mut ctx: PluginContext) -> GameResult {
        if quit::may_be_last(event) {
            self.serve(&mut ctx);
        }
        Ok(())
    }

    fn on_deinit(&mut self, mut ctx: PluginContext) -> GameResult {
        // With its scene gone, a level could only be saved as it was earlier, beside a later inventory.
        let level = self.state().played_level().map(|running| running.level.scene);
        if level.is_none_or(|level| ctx.scenes.is_valid_handle(level)) {
            self.close(&mut ctx);
        }
        self.state().resources = None;
        Ok(())
    }
}
