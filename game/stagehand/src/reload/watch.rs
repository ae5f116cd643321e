//! Noticing that the game's library has been built again.

use std::{
    cell::Cell,
    path::PathBuf,
    time::{Duration, SystemTime},
};

/// A file that is younger than this may still be being written.
const SETTLING: Duration = Duration::from_millis(500);

/// The engine watches the file itself, which Cargo replaces. On Linux it then sees the first build
/// too early, and the later ones not at all. So this looks at the path.
pub(super) struct Watch {
    path: PathBuf,
    loaded: Cell<Option<SystemTime>>,
}

impl Watch {
    pub fn new(path: PathBuf) -> Self {
        let watch = Self { path, loaded: Cell::default() };
        watch.note_loaded();
        watch
    }

    fn built(&self) -> Option<SystemTime> {
        self.path.metadata().and_then(|file| file.modified()).ok()
    }

    pub fn note_loaded(&self) {
        self.loaded.set(self.built());
    }

    pub fn has_changed(&self) -> bool {
        let settled = |built: SystemTime| built.elapsed().map_or(true, |age| age >= SETTLING);
        self.built().is_some_and(|built| Some(built) != self.loaded.get() && settled(built))
    }
}
