//! The world's part in a save.

use super::{
    record::WorldSection,
    service::{Entry, State},
};
use crate::save::{SaveError, SaveLayout, SaveParticipant, Saves};
use std::{cell::RefCell, rc::Weak};

/// Weak, because the world holds the saves.
pub(super) struct Keeper(pub Weak<RefCell<State>>);

impl SaveParticipant for Keeper {
    fn add_sections(&self, layout: SaveLayout) -> SaveLayout {
        layout.section::<WorldSection>()
    }

    fn store(&self, saves: &mut Saves) -> Result<(), SaveError> {
        match self.0.upgrade() {
            Some(state) => saves.set(state.borrow().section.clone()),
            None => Ok(()),
        }
    }

    fn restore(&self, saves: &Saves) {
        let Some(state) = self.0.upgrade() else { return };
        let state = &mut *state.borrow_mut();
        if std::mem::take(&mut state.is_reloading_code) {
            return;
        }
        state.section = saves.get().cloned().unwrap_or_default();
        if state.entry.1 == Entry::Preview {
            // It shows the game before.
            state.entry.1 = Entry::Backdrop;
        }
        // A saved level that is running belongs to the game before, and cannot go on.
        let has_level = state.running.take().is_some_and(|running| running.is_saved)
            || state.arrival.as_ref().is_some_and(|it| it.is_saved && it.entry != Entry::Preview);
        if (has_level || saves.has_gone_to_checkpoint()) && !state.resume() {
            if let Some(level) = state.first_level.clone().or(state.systems.levels.last_path()) {
                state.load(&level, Entry::Afresh);
            }
        }
    }
}
