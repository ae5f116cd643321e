//! Saves as a service of a running game: inventories go in by themselves, and quitting saves.

use super::{SaveError, SaveLayout, SaveSlot, Saves};
use crate::{screen::Screens, shared::shared_plugin, time::reached, Services};
use fyrox::{
    core::{
        log::Log, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    plugin::{error::GameResult, Plugin, PluginContext, PluginRegistrationContext},
    script::{ScriptContext, ScriptTrait},
};
use std::{path::PathBuf, rc::Rc};

/// Another system's state, which goes into the save and comes out of it by itself.
pub(super) trait Rider {
    fn sections(&self, layout: SaveLayout) -> SaveLayout;
    fn put_into(&self, saves: &mut Saves) -> Result<(), SaveError>;
    fn take_from(&self, saves: &Saves);
}

shared_plugin! {
    /// The [`Saves`] of a running game. It saves when the game quits, and tells the player of trouble.
    SaveService(State)
}

#[derive(Default)]
struct State {
    rider: Option<Rc<dyn Rider>>,
    screens: Screens,
    saves: Option<Saves>,
    /// The generation of `saves` that the inventories were loaded from.
    loaded: u64,
}

impl SaveService {
    /// A service that shows its notices on these screens.
    pub fn new(screens: &Screens) -> Self {
        let service = Self::default();
        service.state.borrow_mut().screens = screens.clone();
        service
    }

    /// Keeps these inventories in the save too. [`Stagehand`](crate::Stagehand) does this for its own.
    #[cfg(feature = "inventory")]
    pub fn include_inventories(&self, inventories: &crate::inventory::Inventories) {
        self.state.borrow_mut().rider = Some(Rc::new(inventories.clone()));
    }

    /// Loads or creates `last_slot` in `folder`. The inventories' sections are added to `layout`.
    pub fn open(&self, folder: impl Into<PathBuf>, layout: SaveLayout, last_slot: SaveSlot) {
        let mut state = self.state.borrow_mut();
        let layout = state.rider.iter().fold(layout, |layout, rider| rider.sections(layout));
        (state.saves, state.loaded) = (Some(Saves::open(folder, layout, last_slot)), 0);
        state.take_up_changes();
    }

    /// Runs `act` on the saves, with the inventories in them up to date. If `act` loads another game,
    /// the inventories follow. Returns `None` until [`Self::open`] has been called.
    pub fn with<R>(&self, act: impl FnOnce(&mut Saves) -> R) -> Option<R> {
        let mut saves = self.state.borrow_mut().saves.take()?;
        self.state.borrow().rider.iter().for_each(|rider| Log::verify(rider.put_into(&mut saves)));
        let result = act(&mut saves);
        let mut state = self.state.borrow_mut();
        state.saves = Some(saves);
        state.take_up_changes();
        Some(result)
    }

    pub(crate) fn close(&self) {
        self.with(|saves| {
            saves.save_in_background();
            saves.wait();
        });
        self.state.borrow_mut().saves = None;
    }
}

impl State {
    fn take_up_changes(&mut self) {
        let Some(saves) = &mut self.saves else {
            return;
        };
        if std::mem::replace(&mut self.loaded, saves.generation()) != saves.generation() {
            self.rider.iter().for_each(|rider| rider.take_from(saves));
        }
        for notice in saves.take_notices() {
            Log::warn(&notice);
            self.screens.notify(notice);
        }
    }
}

impl Plugin for SaveService {
    fn register(&self, ctx: PluginRegistrationContext) -> GameResult {
        ctx.serialization_context.script_constructors.add::<SaveTimer>("Save Timer");
        Ok(())
    }

    fn update(&mut self, _: &mut PluginContext) -> GameResult {
        self.state.borrow_mut().take_up_changes();
        Ok(())
    }

    fn on_deinit(&mut self, _: PluginContext) -> GameResult {
        self.close();
        Ok(())
    }
}

/// Saves the game at intervals, off the main thread. Put it in the boot scene.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c7000")]
#[visit(optional)]
pub struct SaveTimer {
    /// Seconds between saves.
    #[reflect(min_value = 1.0, max_value = 3600.0, step = 5.0)]
    pub interval: InheritableVariable<f32>,

    #[visit(skip)]
    #[reflect(hidden)]
    waited: f64,
}

impl Default for SaveTimer {
    fn default() -> Self {
        Self { interval: 30.0.into(), waited: 0.0 }
    }
}

impl ScriptTrait for SaveTimer {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.waited += f64::from(ctx.dt);
        if reached(self.waited, self.interval.max(1.0).into()) {
            self.waited = 0.0;
            ctx.saves().with(Saves::save_in_background);
        }
        Ok(())
    }
}
