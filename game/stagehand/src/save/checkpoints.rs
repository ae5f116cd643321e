//! Going back to a save, beginning again, and the named saves beside a slot's running one.

use super::{folder::Place, SaveError, SaveInfo, SaveSlot, Saves};

/// The name that [`Saves::quick_save`] uses.
pub const QUICK_SAVE: &str = "Quick save";

/// The most characters in the name of a save.
pub const MAX_SAVE_NAME: usize = 256;

/// What waits for the start of the next frame, while a saved level runs.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Request {
    Save,
    SaveInBackground,
    SaveAs(String),
    SwitchTo(SaveSlot),
    Delete(SaveSlot),
    /// The running save, or a named one.
    Load(Option<String>),
    NewGame(SaveSlot),
}

impl Saves {
    /// Goes back to the last save of the current slot. What has happened since is lost.
    pub fn reload(&mut self) -> Result<(), SaveError> {
        self.load_checkpoint(None)
    }

    /// Begins a new game in `slot`, in place of its running save. Its named saves stay. The game in
    /// another slot is left as by [`Self::switch_to`].
    pub fn new_game(&mut self, slot: SaveSlot) -> Result<(), SaveError> {
        self.told(self.check(slot))?;
        if self.must_wait(Request::NewGame(slot)) {
            return Ok(());
        }
        if self.slot != Some(slot) {
            self.save_on_leaving()?;
        }
        self.wait();
        // One that is refused, such as a newer version's, is never written over.
        self.told(self.folder.load(&slot.into()))?;
        self.is_checkpoint = true;
        self.begin(Some(slot), None);
        Ok(())
    }

    /// Saves under a name, on another thread, beside the current slot's running save. Any text serves, and
    /// one that is in use is replaced.
    pub fn save_as(&mut self, name: &str) -> Result<(), SaveError> {
        let place = self.told(self.folder.writable().and(self.place_of(Some(name))))?;
        if !self.is_abandoned && !self.must_wait(Request::SaveAs(name.to_owned())) {
            self.write_in_background(place);
        }
        Ok(())
    }

    /// Goes on from a named save of the current slot. The running save changes only when it is next written.
    pub fn load_named(&mut self, name: &str) -> Result<(), SaveError> {
        self.load_checkpoint(Some(name))
    }

    /// Deletes a named save of the current slot, if there is one.
    pub fn delete_named(&mut self, name: &str) -> Result<(), SaveError> {
        self.wait();
        self.told(self.place_of(Some(name)).and_then(|place| self.folder.delete(&place)))
    }

    /// [`Self::save_as`] with the name [`QUICK_SAVE`].
    pub fn quick_save(&mut self) -> Result<(), SaveError> {
        self.save_as(QUICK_SAVE)
    }

    /// [`Self::load_named`] with the name [`QUICK_SAVE`].
    pub fn quick_load(&mut self) -> Result<(), SaveError> {
        self.load_named(QUICK_SAVE)
    }

    /// Writes nothing more of the running game, as after a death. Loading or beginning one ends that.
    pub fn abandon(&mut self) {
        self.is_abandoned = true;
    }

    /// Sets the line that a list of saves shows for this game, such as where the player is.
    pub fn set_summary(&mut self, summary: impl Into<String>) {
        self.about.summary = summary.into();
    }

    /// What a slot's running save says of itself, if it has a whole one. This reads the file.
    pub fn info(&mut self, slot: SaveSlot) -> Option<SaveInfo> {
        self.wait();
        self.folder.info(&slot.into())
    }

    /// The named saves of a slot, the newest first. This reads the files.
    pub fn named(&mut self, slot: SaveSlot) -> Vec<SaveInfo> {
        self.wait();
        let places = self.folder.named_places(slot);
        let mut all: Vec<_> = places.iter().filter_map(|place| self.folder.info(place)).collect();
        all.sort_by_key(|info| std::cmp::Reverse(info.saved_at));
        all
    }

    /// Whether a save or a load has been asked for, and waits for the next frame. That happens only while
    /// a saved level runs.
    pub fn has_requests(&self) -> bool {
        !self.requests.is_empty()
    }

    /// Whether the game that is being taken up comes from a call of this file's.
    pub(crate) fn has_gone_to_checkpoint(&self) -> bool {
        self.is_checkpoint
    }

    fn load_checkpoint(&mut self, name: Option<&str>) -> Result<(), SaveError> {
        let place = self.told(self.place_of(name))?;
        let missing = || SaveError::NoSuchSave(name.unwrap_or_default().to_owned());
        let is_coming =
            name.is_some_and(|name| self.requests.contains(&Request::SaveAs(name.into())));
        self.wait();
        if name.is_some() && !is_coming && !self.folder.has_files(&place) {
            return self.told(Err(missing()));
        }
        if self.must_wait(Request::Load(name.map(str::to_owned))) {
            return Ok(());
        }
        let loaded = self.told(self.folder.load(&place))?;
        if loaded.is_none() && name.is_some() {
            return self.told(Err(missing()));
        }
        self.is_checkpoint = true;
        self.begin(self.slot, loaded);
        Ok(())
    }

    fn place_of(&self, name: Option<&str>) -> Result<Place, SaveError> {
        if name.is_some_and(|name| !(1..=MAX_SAVE_NAME).contains(&name.chars().count())) {
            return Err(SaveError::BadName);
        }
        Ok(Place::new(self.slot.ok_or(SaveError::NoFreeSlot)?, name))
    }

    /// Returns whether `request` has been put off.
    pub(super) fn must_wait(&mut self, request: Request) -> bool {
        if self.waits && self.requests.last() != Some(&request) {
            self.requests.push(request);
        }
        self.waits
    }

    /// A failure reaches the player as a notice.
    pub(super) fn serve_requests(&mut self) {
        self.waits = false;
        for request in std::mem::take(&mut self.requests) {
            let _ = match request {
                Request::Save => self.save_now(),
                Request::SaveInBackground => {
                    self.save_in_background();
                    Ok(())
                }
                Request::SaveAs(name) => self.save_as(&name),
                Request::SwitchTo(slot) => self.switch_to(slot),
                Request::Delete(slot) => self.delete(slot),
                Request::Load(name) => self.load_checkpoint(name.as_deref()),
                Request::NewGame(slot) => self.new_game(slot),
            };
        }
    }
}
