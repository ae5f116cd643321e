//! Saves as a service of a running game: inventories go in by themselves, and quitting saves.

use super::{SaveLayout, SaveParticipant, SaveSlot, SaveTimer, Saves};
use crate::{
    quit::{self, QuitOnSignal},
    screen::Screens,
    shared::shared_plugin,
};
use fyrox::{
    core::{log::Log, reflect::prelude::*, visitor::prelude::*},
    event::Event,
    plugin::{error::GameResult, Plugin, PluginContext, PluginRegistrationContext},
};
use std::{path::PathBuf, sync::Arc};

shared_plugin! {
    /// The [`Saves`] of a running game. It saves when the game quits, and tells the player of trouble.
    SaveService(State)
}

#[derive(Default)]
struct State {
    participant: Option<Arc<dyn SaveParticipant>>,
    screens: Screens,
    saves: Option<Saves>,
    /// Whether a call of `with` has the saves.
    is_lent: bool,
    /// What `open` was asked for meanwhile.
    to_open: Option<(PathBuf, SaveLayout, SaveSlot)>,
    quit_on_signal: QuitOnSignal,
}

impl SaveService {
    /// A service that shows its notices on these screens.
    pub fn new(screens: &Screens) -> Self {
        let service = Self::default();
        service.state.borrow_mut().screens = screens.clone();
        service
    }

    pub(crate) fn include(&self, participant: Arc<dyn SaveParticipant>) {
        self.state.borrow_mut().participant = Some(participant);
    }

    /// Loads or creates `last_slot` in `folder`. The inventories' sections are added to `layout`.
    /// A game that is open already is saved first.
    pub fn open(&self, folder: impl Into<PathBuf>, layout: SaveLayout, last_slot: SaveSlot) {
        if self.state.borrow().is_lent {
            self.state.borrow_mut().to_open = Some((folder.into(), layout, last_slot));
            return;
        }
        self.close();
        let participant = self.state.borrow().participant.clone();
        let saves = Saves::open_with(folder.into(), layout, last_slot, participant);
        let mut state = self.state.borrow_mut();
        state.saves = Some(saves);
        state.show_notices();
    }

    /// Runs `act` on the saves. Whatever it saves has the inventories as they are at that moment, and
    /// if it loads another game, they follow at once. Returns `None` until [`Self::open`] has been called.
    pub fn with<R>(&self, act: impl FnOnce(&mut Saves) -> R) -> Option<R> {
        let mut saves = self.state.borrow_mut().saves.take()?;
        self.state.borrow_mut().is_lent = true;
        saves.refresh_for_game();
        let result = act(&mut saves);
        let to_open = {
            let mut state = self.state.borrow_mut();
            state.saves = Some(saves);
            state.is_lent = false;
            state.show_notices();
            state.to_open.take()
        };
        if let Some((folder, layout, last_slot)) = to_open {
            self.open(folder, layout, last_slot);
        }
        Some(result)
    }

    /// Returns when the game is on disk.
    fn save_and_wait(&self) {
        self.with(|saves| {
            saves.save_in_background();
            saves.wait();
        });
    }

    pub(crate) fn close(&self) {
        self.save_and_wait();
        self.state.borrow_mut().saves = None;
    }
}

impl State {
    fn show_notices(&mut self) {
        let Some(saves) = &mut self.saves else {
            return;
        };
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

    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        let state = &mut *self.state.borrow_mut();
        state.show_notices();
        state.quit_on_signal.update(state.saves.is_some(), ctx);
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, _: PluginContext) -> GameResult {
        if quit::may_be_last(event) {
            self.save_and_wait();
        }
        Ok(())
    }

    fn on_deinit(&mut self, _: PluginContext) -> GameResult {
        self.close();
        self.state.borrow_mut().quit_on_signal = QuitOnSignal::default();
        Ok(())
    }
}
