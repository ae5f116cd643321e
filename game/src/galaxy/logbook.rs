//! Galaxy's part in a save. It is asked when one is made, and writes nothing in between.

use super::{voyage::Voyage, Journal, SavedPlanets, SavedTraveller};
use crate::progress;
use fyrox_stagehand::save::{SaveError, SaveParticipant, Saves};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

/// A clone is the same logbook.
#[derive(Debug, Clone, Default)]
pub(crate) struct Logbook(Arc<Mutex<State>>);

#[derive(Debug, Default)]
struct State {
    /// The voyage of the game that is current.
    voyage: Weak<Mutex<Voyage>>,
    /// The last entry of a voyage that has ended since the last save.
    left_behind: Option<Entry>,
}

/// A voyage as a save holds it.
#[derive(Debug)]
pub(super) struct Entry {
    pub time: f64,
    pub traveller: SavedTraveller,
    pub journal: Journal,
    /// `None` if the save has them already.
    pub planets: Option<SavedPlanets>,
}

impl Logbook {
    pub(super) fn follow(&self, voyage: &Arc<Mutex<Voyage>>) {
        self.state().voyage = Arc::downgrade(voyage);
        voyage.lock().unwrap_or_else(PoisonError::into_inner).logbook = Some(self.clone());
    }

    /// Keeps the state of a voyage that is ending, unless another game has been loaded since it began.
    pub(super) fn close(&self, entry: Entry) {
        let mut state = self.state();
        let is_followed = !state.voyage.ptr_eq(&Weak::new()) && state.voyage.strong_count() == 0;
        if is_followed {
            *state = State { voyage: Weak::new(), left_behind: Some(entry) };
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl SaveParticipant for Logbook {
    fn store(&self, saves: &mut Saves) -> Result<(), SaveError> {
        let voyage = self.state().voyage.upgrade();
        let current =
            voyage.map(|voyage| voyage.lock().unwrap_or_else(PoisonError::into_inner).entry());
        let left_behind = self.state().left_behind.take();
        for entry in [left_behind, current].into_iter().flatten() {
            saves.get_mut::<progress::Galaxy>()?.time = entry.time;
            saves.set(entry.traveller)?;
            saves.set(entry.journal)?;
            if let Some(planets) = entry.planets {
                saves.set(planets)?;
            }
        }
        Ok(())
    }

    fn restore(&self, _: &Saves) {
        *self.state() = State::default();
    }
}
