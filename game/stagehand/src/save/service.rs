//! The game being played, and the policy for moving between slots.

use super::about::About;
use super::checkpoints::Request;
use super::folder::{Folder, Place};
use super::format::Snapshot;
use super::participant::Participants;
use super::section::Shared;
use super::worker::Worker;
use super::{SaveError, SaveLayout, SaveSlot, Section, SlotState};
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

/// The sections of the game being played, and the folder of slots that they are saved to.
///
/// Every failure to load, write or delete is also put in [`Self::take_notices`]. Dropping this
/// waits for background saves, but does not save.
///
/// While a saved level runs, a call that saves or loads is carried out as the next frame begins, so that
/// the level and the sections are of one instant. It then returns only the errors that it can foresee.
pub struct Saves {
    pub(super) folder: Arc<Folder>,
    worker: Option<Worker>,
    pub(super) slot: Option<SaveSlot>,
    sections: Snapshot,
    pub(super) about: About,
    generation: u64,
    participants: Participants,
    /// Whether calls become requests.
    pub(super) waits: bool,
    pub(super) requests: Vec<Request>,
    pub(super) is_checkpoint: bool,
    pub(super) is_abandoned: bool,
    pub(super) saves_on_leaving: bool,
}

impl Saves {
    /// Loads `last_slot` from `folder`, or creates it. If that slot is refused, the lowest one that
    /// loads is used, then the lowest empty one; with neither, the game runs unsaved.
    pub fn open(folder: impl Into<PathBuf>, layout: SaveLayout, last_slot: SaveSlot) -> Self {
        Self::open_with(folder.into(), layout, last_slot, Participants::default())
    }

    pub(super) fn open_with(
        folder: PathBuf,
        mut layout: SaveLayout,
        last_slot: SaveSlot,
        participants: Participants,
    ) -> Self {
        for participant in participants.all() {
            layout = participant.add_sections(layout);
        }
        let mut saves = Self {
            folder: Arc::new(Folder::open(folder, layout)),
            worker: None,
            slot: None,
            sections: Snapshot::blank(),
            generation: 0,
            participants,
            about: About::default(),
            waits: false,
            requests: Vec::new(),
            is_checkpoint: false,
            is_abandoned: false,
            saves_on_leaving: true,
        };
        let _ = saves.told(saves.folder.writable());
        if saves.enter(last_slot).is_err() {
            saves.enter_any();
            if let Some(slot) = saves.slot {
                saves.folder.tell(&format!("Slot {slot} is used instead."));
            }
        }
        saves
    }

    /// The slot being played, or `None` if every slot was refused.
    pub fn current_slot(&self) -> Option<SaveSlot> {
        self.slot
    }

    /// Rises each time the sections are replaced by another game's. Read them again when it does.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// Every slot and what it holds. This reads the files, so call it when a menu opens or changes.
    pub fn slots(&self) -> Vec<(SaveSlot, SlotState)> {
        let state = |slot| match self.slot {
            Some(current) if current == slot => SlotState::Current,
            _ => self.folder.state(slot),
        };
        let slots = self.folder.layout.all_slots();
        slots.map(|slot| (slot, state(slot))).collect()
    }

    /// A section of the current game.
    pub fn get<S: Section>(&self) -> Result<&S, SaveError> {
        let shared = self.sections.known.get(S::NAME);
        shared.and_then(|shared| shared.downcast_ref()).ok_or(SaveError::Unregistered(S::NAME))
    }

    /// A section to change in place. It is cloned first if a background save still needs it.
    pub fn get_mut<S: Section>(&mut self) -> Result<&mut S, SaveError> {
        let shared = self.shared::<S>()?;
        if Arc::get_mut(shared).is_none() {
            if let Some(section) = shared.downcast_ref::<S>() {
                *shared = Arc::new(section.clone());
            }
        }
        Arc::get_mut(shared)
            .and_then(|section| section.downcast_mut())
            .ok_or(SaveError::Unregistered(S::NAME))
    }

    /// Replaces a section of the current game, in memory.
    pub fn set<S: Section>(&mut self, section: S) -> Result<(), SaveError> {
        *self.shared::<S>()? = Arc::new(section);
        Ok(())
    }

    /// Saves the current game, after any background save, and returns when it is on disk.
    pub fn save_now(&mut self) -> Result<(), SaveError> {
        if self.is_abandoned || (self.slot_to_write().is_some() && self.must_wait(Request::Save)) {
            return Ok(());
        }
        self.wait();
        let snapshot = self.snapshot(None);
        let slot = self.slot.ok_or(SaveError::NoFreeSlot);
        self.told(slot.and_then(|slot| self.folder.write(&slot.into(), &snapshot)))
    }

    /// Saves the game as it is now, on another thread. No section is copied or serialised here.
    /// Does nothing if the player has already been told that this run is not saved.
    pub fn save_in_background(&mut self) {
        let Some(slot) = self.slot_to_write() else {
            return;
        };
        if !self.is_abandoned && !self.must_wait(Request::SaveInBackground) {
            self.write_in_background(slot.into());
        }
    }

    pub(super) fn write_in_background(&mut self, place: Place) {
        let snapshot = self.snapshot(place.name.as_deref());
        let worker = self.worker.get_or_insert_with(|| Worker::start(&self.folder));
        if !worker.send((place.clone(), snapshot.clone())) {
            self.wait();
            let _ = self.told(self.folder.write(&place, &snapshot));
        }
    }

    fn snapshot(&mut self, name: Option<&str>) -> Snapshot {
        self.collect();
        let mut snapshot = self.sections.clone();
        snapshot.about = self.about.stamped(name);
        snapshot
    }

    pub(super) fn save_on_leaving(&mut self) -> Result<(), SaveError> {
        if self.saves_on_leaving && self.slot_to_write().is_some() {
            return self.save_now();
        }
        self.wait();
        Ok(())
    }

    /// For an audit. A section that cannot be written is left out.
    pub(crate) fn sections_as_json(&mut self) -> Vec<(&'static str, serde_json::Value)> {
        self.collect();
        let pairs = self.folder.layout.codecs.iter().zip(self.sections.known.values());
        let own = pairs.filter(|((name, _), _)| !name.starts_with("stagehand-"));
        own.filter_map(|((&name, codec), value)| {
            Some((name, serde_json::from_str((codec.encode)(value).ok()?.get()).ok()?))
        })
        .collect()
    }

    /// Returns when every background save has been written or has failed.
    pub fn wait(&mut self) {
        self.worker = None;
    }

    /// Saves the current game, then loads `slot` or creates it. If that save fails or `slot` is
    /// refused, the current game goes on.
    pub fn switch_to(&mut self, slot: SaveSlot) -> Result<(), SaveError> {
        self.told(self.check(slot))?;
        if self.must_wait(Request::SwitchTo(slot)) {
            return Ok(());
        }
        self.save_on_leaving()?;
        if self.slot == Some(slot) {
            return Ok(());
        }
        self.enter(slot)
    }

    /// Deletes a slot, with its named saves. If it was the current one, the lowest remaining slot is loaded, or else the
    /// lowest empty one is created. Files that were set aside stay.
    pub fn delete(&mut self, slot: SaveSlot) -> Result<(), SaveError> {
        self.told(self.check(slot))?;
        if self.must_wait(Request::Delete(slot)) {
            return Ok(());
        }
        self.wait();
        for place in self.folder.named_places(slot).into_iter().chain([slot.into()]) {
            self.told(self.folder.delete(&place))?;
        }
        match self.slot {
            Some(current) if current == slot => self.enter_any(),
            Some(_) => {}
            // A game that had nowhere to go moves into the freed slot.
            None => {
                self.slot = Some(slot);
                let _ = self.save_now();
            }
        }
        Ok(())
    }

    /// What has gone wrong since the last call, with the paths and the causes.
    pub fn take_notices(&mut self) -> Vec<String> {
        self.folder.notices().drain(..).map(|notice| notice.full).collect()
    }

    /// Has every participant bring its sections up to date now, as each save does.
    pub fn collect(&mut self) {
        for participant in self.participants.all() {
            let stored = participant.store(self);
            let _ = self.told(stored);
        }
    }

    pub(super) fn collect_for_readers(&mut self) {
        if self.participants.all().iter().any(|participant| participant.is_read_between_saves(self))
        {
            self.collect();
        }
    }

    pub(super) fn set_participants(&mut self, participants: Participants) {
        self.participants = participants;
    }

    fn enter(&mut self, slot: SaveSlot) -> Result<(), SaveError> {
        let loaded = self.told(self.check(slot).and_then(|()| self.folder.load(&slot.into())))?;
        self.begin(Some(slot), loaded);
        Ok(())
    }

    fn enter_any(&mut self) {
        let mut slots: Vec<_> = self.folder.layout.all_slots().collect();
        slots.sort_by_cached_key(|&slot| !self.folder.has_files(&slot.into()));
        if !slots.into_iter().any(|slot| self.enter(slot).is_ok()) {
            self.folder.tell_error(&SaveError::NoFreeSlot);
            self.begin(None, None);
        }
    }

    pub(super) fn begin(&mut self, slot: Option<SaveSlot>, loaded: Option<Snapshot>) {
        let is_new = loaded.is_none();
        self.sections = loaded.unwrap_or_else(|| Snapshot::fresh(&self.folder.layout));
        self.about = self.sections.about.take().unwrap_or_default();
        self.slot = slot;
        self.is_abandoned = false;
        self.generation += 1;
        for participant in self.participants.all() {
            participant.restore(self);
        }
        self.is_checkpoint = false;
        if is_new && self.slot_to_write().is_some() {
            // A failure is told, and the next save tries again.
            let _ = self.save_now();
        }
    }

    fn slot_to_write(&self) -> Option<SaveSlot> {
        self.slot.filter(|_| self.folder.writable().is_ok())
    }

    fn shared<S: Section>(&mut self) -> Result<&mut Shared, SaveError> {
        let shared = self.sections.known.get_mut(S::NAME);
        shared.filter(|shared| shared.is::<S>()).ok_or(SaveError::Unregistered(S::NAME))
    }

    pub(super) fn check(&self, slot: SaveSlot) -> Result<(), SaveError> {
        let slots = self.folder.layout.slots;
        if (1..=slots).contains(&slot.0) {
            Ok(())
        } else {
            Err(SaveError::NoSuchSlot { slot, slots })
        }
    }

    pub(super) fn told<T>(&self, result: Result<T, SaveError>) -> Result<T, SaveError> {
        result.inspect_err(|error| self.folder.tell_error(error))
    }
}

impl fmt::Debug for Saves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Saves")
            .field("folder", &self.folder.path)
            .field("slot", &self.slot)
            .finish_non_exhaustive()
    }
}
