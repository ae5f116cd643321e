//! Two files in a folder, through which the editor and the game that it started exchange messages.

use serde::{de::DeserializeOwned, Deserialize, Serialize};
use std::{
    io,
    path::{Path, PathBuf},
};

/// The environment variable in which the editor names the folder of one Play.
pub const LINK_VARIABLE: &str = "STAGEHAND_LINK";

/// The largest message that is read.
pub const MAX_MESSAGE_BYTES: u64 = 4 << 20;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Envelope<T> {
    version: u32,
    /// The name of the folder, which is new for each Play.
    play: String,
    serial: u64,
    body: T,
}

/// One end of the link. Each message replaces the one before, so it must say everything.
#[derive(Debug)]
pub struct Link {
    play: String,
    inbox: PathBuf,
    outbox: PathBuf,
    sent: u64,
    received: u64,
}

impl Link {
    /// The game's end of the link in `folder`.
    pub fn game(folder: &Path) -> Self {
        Self::new(folder, "editor.json", "game.json")
    }

    /// The editor's end of the link in `folder`.
    pub fn editor(folder: &Path) -> Self {
        Self::new(folder, "game.json", "editor.json")
    }

    /// The game's end of the chart debugger's link in `folder`.
    pub(crate) fn debugged_game(folder: &Path) -> Self {
        Self::new(folder, "debugger.json", "charts.json")
    }

    /// The editor's end of the chart debugger's link in `folder`.
    #[doc(hidden)]
    pub fn debugger(folder: &Path) -> Self {
        Self::new(folder, "charts.json", "debugger.json")
    }

    /// The game's end of the link for script fields in `folder`.
    pub(crate) fn tuned_game(folder: &Path) -> Self {
        Self::new(folder, "fields.json", "tuned.json")
    }

    /// The editor's end of the link for script fields in `folder`.
    #[doc(hidden)]
    pub fn tuner(folder: &Path) -> Self {
        Self::new(folder, "tuned.json", "fields.json")
    }

    fn new(folder: &Path, inbox: &str, outbox: &str) -> Self {
        let play = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Self { play, inbox: folder.join(inbox), outbox: folder.join(outbox), sent: 0, received: 0 }
    }

    /// Sends a message. The other end takes all of it or none, as a part is not valid JSON.
    pub fn send(&mut self, body: &impl Serialize) -> io::Result<()> {
        self.sent += 1;
        let envelope =
            Envelope { version: VERSION, play: self.play.clone(), serial: self.sent, body };
        std::fs::write(&self.outbox, serde_json::to_vec(&envelope)?)
    }

    /// The other end's message, unless it is stale, half-written, too large or from another Play.
    pub fn receive<T: DeserializeOwned>(&mut self) -> Option<T> {
        let bytes = crate::files::read_at_most(&self.inbox, MAX_MESSAGE_BYTES).ok()?;
        let Envelope { version, play, serial, body } = serde_json::from_slice(&bytes).ok()?;
        (version == VERSION && play == self.play && serial > self.received).then(|| {
            self.received = serial;
            body
        })
    }
}
