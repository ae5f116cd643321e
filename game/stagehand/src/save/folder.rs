//! The files of the save folder, and the order of steps that keeps a whole save in it at all times.

use super::files::{read_at_most, set_aside, Contents};
use super::format::{Body, Snapshot, MAX_SAVE_BYTES};
use super::store::{self, Lock};
use super::{SaveError, SaveInfo, SaveLayout, SaveSlot, SlotState};
use crate::random::stable_hash;
use std::collections::BTreeSet;
use std::fs::TryLockError;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::UNIX_EPOCH;

const LATEST: &str = "save";
const PREVIOUS: &str = "save.previous";
/// One fixed name is safe under the folder's lock, and kills leave no growing litter.
const UNFINISHED: &str = "save.new";

/// The save folder, shared by the main thread and the worker.
pub(super) struct Folder {
    pub path: PathBuf,
    pub layout: SaveLayout,
    /// Taken once. A copy that got it later would write its stale game over the other's progress.
    lock: Result<Lock, TryLockError>,
    notices: Mutex<Vec<Notice>>,
}

/// Something that has gone wrong, in full for the log, and in short for the screen.
#[derive(PartialEq)]
pub(super) struct Notice {
    pub full: String,
    pub short: String,
}

/// A slot's running save, or one of its named ones.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Place {
    slot: SaveSlot,
    pub name: Option<String>,
    /// What its files' names start with. A save's name is any text, so they have its hash.
    stem: String,
}

impl Place {
    pub fn new(slot: SaveSlot, name: Option<&str>) -> Self {
        let stem = match name {
            Some(name) => format!("slot-{slot}-{:016x}", stable_hash(name.as_bytes())),
            None => format!("slot-{slot}"),
        };
        Self { slot, name: name.map(str::to_owned), stem }
    }
}

impl From<SaveSlot> for Place {
    fn from(slot: SaveSlot) -> Self {
        Self::new(slot, None)
    }
}

enum Found {
    Missing,
    Damaged,
    Whole(Body),
}

impl Folder {
    pub fn open(path: PathBuf, layout: SaveLayout) -> Self {
        Self { lock: Lock::take(&path), path, layout, notices: Mutex::default() }
    }

    pub fn writable(&self) -> Result<(), SaveError> {
        match &self.lock {
            Ok(_) => Ok(()),
            Err(TryLockError::WouldBlock) => Err(SaveError::InUse(self.path.clone())),
            Err(TryLockError::Error(cause)) => {
                Err(SaveError::NoFolder { path: self.path.clone(), cause: cause.to_string() })
            }
        }
    }

    pub fn notices(&self) -> MutexGuard<'_, Vec<Notice>> {
        self.notices.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Queues a sentence that suits both the log and the player.
    pub fn tell(&self, sentence: &str) {
        self.queue(Notice { full: sentence.to_owned(), short: sentence.to_owned() });
    }

    pub fn tell_error(&self, error: &SaveError) {
        self.queue(Notice { full: error.to_string(), short: error.for_player() });
    }

    fn queue(&self, notice: Notice) {
        let mut notices = self.notices();
        if !notices.contains(&notice) {
            notices.push(notice);
        }
    }

    pub fn has_files(&self, place: &Place) -> bool {
        [LATEST, PREVIOUS].iter().any(|kind| store::exists(self.file(place, kind)).unwrap_or(false))
    }

    pub fn state(&self, slot: SaveSlot) -> SlotState {
        let (place, mut state) = (&slot.into(), SlotState::Empty);
        for kind in [LATEST, PREVIOUS] {
            match self.examine(&self.file(place, kind)) {
                Ok(Found::Missing) => {}
                Ok(Found::Damaged) => state = SlotState::Damaged,
                Ok(Found::Whole(_)) => return SlotState::Saved,
                Err(error) => return SlotState::Refused(error.to_string()),
            }
        }
        state
    }

    pub fn info(&self, place: &Place) -> Option<SaveInfo> {
        [LATEST, PREVIOUS].into_iter().find_map(|kind| {
            let path = self.file(place, kind);
            let Ok(Found::Whole(body)) = self.examine(&path) else { return None };
            let file_time = store::modified(&path);
            Some(body.about().unwrap_or_default().into_info(file_time.unwrap_or(UNIX_EPOCH)))
        })
    }

    /// Their names are in the files, and not in these.
    pub fn named_places(&self, slot: SaveSlot) -> Vec<Place> {
        let stem = |name: String| Some(name.split('.').next()?.to_owned());
        let stems: BTreeSet<String> =
            store::file_names(&self.path).into_iter().filter_map(stem).collect();
        let own = stems.into_iter().filter(|stem| {
            let hash = stem.strip_prefix(&format!("slot-{slot}-")).unwrap_or_default();
            hash.len() == 16 && u64::from_str_radix(hash, 16).is_ok()
        });
        own.map(|stem| Place { slot, name: None, stem }).collect()
    }

    /// The newest whole save of the slot, or `None` if it has none.
    pub fn load(&self, place: &Place) -> Result<Option<Snapshot>, SaveError> {
        let (slot, mut damaged) = (place.slot, false);
        for kind in [LATEST, PREVIOUS] {
            let path = self.file(place, kind);
            match self.examine(&path)? {
                Found::Missing => {}
                Found::Damaged => {
                    damaged = true;
                    // If this fails, the next write finds the damage again and stops there.
                    if let Err(error) = self.put_aside(&path) {
                        self.tell_error(&error);
                    }
                }
                Found::Whole(body) => {
                    let snapshot = body.decode(&self.layout, &path)?;
                    if kind == PREVIOUS {
                        self.tell(&format!(
                            "The latest save in slot {slot} was lost, so the previous good one was loaded."
                        ));
                    }
                    return Ok(Some(snapshot));
                }
            }
        }
        if damaged && place.name.is_none() {
            self.tell(&format!("Slot {slot} has no good save left, so a new game starts in it."));
        }
        Ok(None)
    }

    pub fn write(&self, place: &Place, snapshot: &Snapshot) -> Result<(), SaveError> {
        self.writable()?;
        let bytes = snapshot.encode(&self.layout)?;
        let latest = self.file(place, LATEST);
        // The file may have changed since the load, and only a good one may become the previous.
        let found = self.examine(&latest)?;
        if matches!(found, Found::Damaged) {
            self.put_aside(&latest)?;
        }

        let unfinished = self.file(place, UNFINISHED);
        let replace = || {
            store::create_dir_all(&self.path)?;
            store::write_durably(&unfinished, &bytes)?;
            if matches!(found, Found::Whole(_)) {
                // A kill between the two renames leaves the old save whole, as the previous one.
                store::rename(&latest, self.file(place, PREVIOUS))?;
            }
            store::rename(&unfinished, &latest)
        };
        if let Err(cause) = replace() {
            // Gives the space back; a leftover would be harmless.
            let _ = store::remove_file(&unfinished);
            return Err(SaveError::Write { path: latest, cause });
        }
        store::sync_folder(&self.path);
        Ok(())
    }

    pub fn delete(&self, place: &Place) -> Result<(), SaveError> {
        self.writable()?;
        // The latest goes last, so a kill half way does not bring an older game back.
        for path in [UNFINISHED, PREVIOUS, LATEST].map(|kind| self.file(place, kind)) {
            match store::remove_file(&path) {
                Err(cause) if cause.kind() != ErrorKind::NotFound => {
                    return Err(SaveError::Write { path, cause })
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn file(&self, place: &Place, kind: &str) -> PathBuf {
        self.path.join(format!("{}.{kind}", place.stem))
    }

    fn examine(&self, path: &Path) -> Result<Found, SaveError> {
        match read_at_most(path, MAX_SAVE_BYTES) {
            Ok(Contents::Missing) => Ok(Found::Missing),
            Ok(Contents::TooLarge) => Err(SaveError::TooLarge(path.to_owned())),
            Ok(Contents::Bytes(bytes)) => {
                Ok(Body::parse(&bytes, &self.layout, path)?.map_or(Found::Damaged, Found::Whole))
            }
            Err(cause) => {
                Err(SaveError::Unreadable { path: path.to_owned(), cause: cause.to_string() })
            }
        }
    }

    fn put_aside(&self, path: &Path) -> Result<(), SaveError> {
        self.writable()?;
        let aside =
            set_aside(path).map_err(|cause| SaveError::Write { path: path.to_owned(), cause })?;
        self.queue(Notice {
            full: format!("A damaged save was set aside as {}.", aside.display()),
            short: "A damaged save was set aside.".to_owned(),
        });
        Ok(())
    }
}
