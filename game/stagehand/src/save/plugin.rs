//! Saves as a service of a running game: inventories go in by themselves, and quitting saves.

use super::{SaveLayout, SaveSlot, Saves};
use crate::{
    inventory::{Inventories, SavedContainers, SavedInventory},
    screen::Screens,
    shared::shared_plugin,
    time::reached,
    Services,
};
use fyrox::{
    core::{
        log::Log, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    plugin::{error::GameResult, Plugin, PluginContext, PluginRegistrationContext},
    script::{ScriptContext, ScriptTrait},
};
use std::path::PathBuf;

shared_plugin! {
    /// The [`Saves`] of a running game. It saves when the game quits, and tells the player of trouble.
    SaveService(State)
}

#[derive(Default)]
struct State {
    inventories: Inventories,
    screens: Screens,
    saves: Option<Saves>,
    /// The generation of `saves` that the inventories were loaded from.
    loaded: u64,
}

/// The player's inventory in a save. It is absent until the game has opened one.
#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
struct PlayerInventory(Option<SavedInventory>);

impl super::Section for PlayerInventory {
    const NAME: &'static str = <SavedInventory as super::Section>::NAME;
    const VERSION: u32 = <SavedInventory as super::Section>::VERSION;
}

impl SaveService {
    /// A service that saves these inventories, and shows its notices on these screens.
    pub fn new(inventories: &Inventories, screens: &Screens) -> Self {
        let service = Self::default();
        let mut state = service.state.borrow_mut();
        (state.inventories, state.screens) = (inventories.clone(), screens.clone());
        drop(state);
        service
    }

    /// Loads or creates `last_slot` in `folder`. The inventories' sections are added to `layout`.
    pub fn open(&self, folder: impl Into<PathBuf>, layout: SaveLayout, last_slot: SaveSlot) {
        let layout = layout.section::<PlayerInventory>().section::<SavedContainers>();
        let mut state = self.state.borrow_mut();
        (state.saves, state.loaded) = (Some(Saves::open(folder, layout, last_slot)), 0);
        state.take_up_changes();
    }

    /// Runs `act` on the saves, with the inventories in them up to date. If `act` loads another game,
    /// the inventories follow. Returns `None` until [`Self::open`] has been called.
    pub fn with<R>(&self, act: impl FnOnce(&mut Saves) -> R) -> Option<R> {
        let mut saves = self.state.borrow_mut().saves.take()?;
        let (player, containers) = self.state.borrow().inventories.store();
        Log::verify(saves.set(PlayerInventory(player)).and_then(|()| saves.set(containers)));
        let result = act(&mut saves);
        let mut state = self.state.borrow_mut();
        state.saves = Some(saves);
        state.take_up_changes();
        Some(result)
    }
}

impl State {
    fn take_up_changes(&mut self) {
        let Some(saves) = &mut self.saves else {
            return;
        };
        if std::mem::replace(&mut self.loaded, saves.generation()) != saves.generation() {
            let player = saves.get::<PlayerInventory>().ok().and_then(|player| player.0.clone());
            self.inventories
                .load(player, saves.get::<SavedContainers>().cloned().unwrap_or_default());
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
        self.with(|saves| {
            saves.save_in_background();
            saves.wait();
        });
        self.state.borrow_mut().saves = None;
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
