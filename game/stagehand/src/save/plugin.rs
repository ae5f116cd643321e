//! Saves as a service of a running game: inventories go in by themselves, and quitting saves.

use super::{participant::Participants, SaveLayout, SaveParticipant, SaveSlot, SaveTimer, Saves};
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
use std::{path::PathBuf, rc::Rc};

shared_plugin! {
    /// The [`Saves`] of a running game. It saves when the game quits, and tells the player of trouble.
    SaveService(State)
}

#[derive(Default)]
struct State {
    inventories: Option<Rc<dyn SaveParticipant>>,
    world: Option<Rc<dyn SaveParticipant>>,
    skips_save_on_quit: bool,
    /// The game's, which a hot reload drops.
    participants: Vec<Rc<dyn SaveParticipant>>,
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

    /// Has `participant` take part in every save and load. Add it before [`Self::open`] if it has
    /// sections of its own. If a game is open already, it takes that one up at once.
    pub fn add_participant(&self, participant: impl SaveParticipant) {
        let participant = Rc::new(participant);
        self.state.borrow_mut().participants.push(participant.clone());
        self.with(|saves| participant.restore(saves));
    }

    pub(crate) fn set_inventories(&self, inventories: impl SaveParticipant) {
        self.state.borrow_mut().inventories = Some(Rc::new(inventories));
    }

    pub(crate) fn set_world(&self, world: impl SaveParticipant) {
        self.state.borrow_mut().world = Some(Rc::new(world));
    }

    /// With `false`, quitting and changing to another slot save nothing, as in a game with checkpoints.
    pub fn set_saves_on_quit(&self, saves: bool) {
        self.state.borrow_mut().skips_save_on_quit = !saves;
    }

    /// Changes the saves without asking anything of the participants.
    fn change(&self, change: impl FnOnce(&mut Saves)) {
        if let Some(saves) = &mut self.state.borrow_mut().saves {
            change(saves);
        }
    }

    /// Whether saves and loads wait for [`Self::serve_requests`].
    pub(crate) fn set_waits(&self, waits: bool) {
        self.change(|saves| saves.waits = waits);
    }

    pub(crate) fn has_requests(&self) -> bool {
        let state = self.state.borrow();
        state.to_open.is_some() || state.saves.as_ref().is_some_and(Saves::has_requests)
    }

    /// Does what has waited, and lets nothing wait from now on.
    pub(crate) fn serve_requests(&self) {
        self.with(Saves::serve_requests);
    }

    pub(crate) fn add_play_time(&self, seconds: f32) {
        self.change(|saves| saves.about.play_seconds += f64::from(seconds));
    }

    pub(crate) fn set_thumbnail(&self, png: super::Later<String>) {
        self.change(|saves| saves.about.thumbnail = Some(png));
    }

    /// Whether [`Self::open`] has been called, and no hot reload has closed the saves since.
    pub fn is_open(&self) -> bool {
        let state = self.state.borrow();
        state.saves.is_some() || state.is_lent
    }

    /// The slot of the open game. Unlike [`Self::with`], this asks nothing of the participants.
    pub(crate) fn current_slot(&self) -> Option<SaveSlot> {
        self.state.borrow().saves.as_ref()?.current_slot()
    }

    fn participants(&self) -> Participants {
        let state = self.state.borrow();
        let own = state.inventories.iter().chain(&state.world);
        Participants::new(own.chain(&state.participants).cloned().collect())
    }

    /// Saves and closes, and drops the participants, which are the game's code and may hold the kit.
    pub(crate) fn shut_down(&self) {
        self.close();
        let _old = std::mem::take(&mut self.state.borrow_mut().participants);
    }

    /// Loads or creates `last_slot` in `folder`. The participants' sections are added to `layout`.
    /// A game that is open already is saved first.
    pub fn open(&self, folder: impl Into<PathBuf>, layout: SaveLayout, last_slot: SaveSlot) {
        let waits = self.state.borrow().saves.as_ref().is_some_and(|saves| saves.waits);
        if self.state.borrow().is_lent || waits {
            self.state.borrow_mut().to_open = Some((folder.into(), layout, last_slot));
            return;
        }
        self.close();
        let saves = Saves::open_with(folder.into(), layout, last_slot, self.participants());
        let mut state = self.state.borrow_mut();
        state.saves = Some(saves);
        state.show_notices();
    }

    /// Runs `act` on the saves. Whatever it saves has the participants as they are at that moment, and
    /// if it loads another game, they follow at once. Returns `None` until [`Self::open`] has been called.
    pub fn with<R>(&self, act: impl FnOnce(&mut Saves) -> R) -> Option<R> {
        let mut saves = self.state.borrow_mut().saves.take()?;
        self.state.borrow_mut().is_lent = true;
        saves.set_participants(self.participants());
        saves.saves_on_leaving = !self.state.borrow().skips_save_on_quit;
        saves.collect_for_readers();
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
            if saves.saves_on_leaving {
                saves.save_in_background();
            }
            saves.wait();
        });
    }

    fn close(&self) {
        self.save_and_wait();
        self.state.borrow_mut().saves = None;
    }
}

impl State {
    fn show_notices(&mut self) {
        let Some(saves) = &mut self.saves else {
            return;
        };
        for notice in saves.folder.notices().drain(..) {
            Log::warn(notice.full);
            self.screens.notify(notice.short);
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
        self.shut_down();
        self.state.borrow_mut().quit_on_signal = QuitOnSignal::default();
        Ok(())
    }
}
