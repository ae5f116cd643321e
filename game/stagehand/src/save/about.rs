//! What a menu shows of a save.

use super::Later;
use base64::{engine::general_purpose::STANDARD as BASE64, Engine};
use serde::{Deserialize, Serialize};
use std::time::{Duration, SystemTime};

/// A save as a list shows it. Getting it loads none of its sections.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct SaveInfo {
    /// What it was saved as. The running save of a slot has no name.
    pub name: Option<String>,
    /// When it was written.
    pub saved_at: SystemTime,
    /// Real time that has been spent in levels, apart from pauses.
    pub play_time: Duration,
    /// What the game last gave to [`Saves::set_summary`](super::Saves::set_summary).
    pub summary: String,
    /// A PNG of the last saved level that was played in a window.
    pub thumbnail: Option<Vec<u8>>,
}

/// The same, as the file has it.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct About {
    pub name: Option<String>,
    /// Milliseconds since 1970.
    pub saved_at: u64,
    pub play_seconds: f64,
    pub summary: String,
    /// In base 64.
    pub thumbnail: Option<Later<String>>,
}

impl SaveInfo {
    /// The time since it was written, if the clock has not been put back.
    pub(crate) fn age(&self) -> Option<Duration> {
        since_1970().checked_sub(self.saved_at.duration_since(SystemTime::UNIX_EPOCH).ok()?)
    }
}

/// By the engine's clock, since the standard one panics in a browser.
fn since_1970() -> Duration {
    use fyrox::core::instant::SystemTime;
    SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default()
}

impl About {
    /// What to write now, unless there is nothing to say that the file's own time does not.
    pub fn stamped(&self, name: Option<&str>) -> Option<Self> {
        if name.is_none() && self.play_seconds == 0.0 && self.summary.is_empty() {
            return None;
        }
        let saved_at = since_1970().as_millis() as u64;
        Some(Self { name: name.map(str::to_owned), saved_at, ..self.clone() })
    }

    pub fn into_info(self, file_time: SystemTime) -> SaveInfo {
        let saved_at = SystemTime::UNIX_EPOCH.checked_add(Duration::from_millis(self.saved_at));
        SaveInfo {
            name: self.name,
            saved_at: saved_at.filter(|_| self.saved_at > 0).unwrap_or(file_time),
            play_time: Duration::try_from_secs_f64(self.play_seconds).unwrap_or_default(),
            summary: self.summary,
            thumbnail: self.thumbnail.and_then(|text| BASE64.decode(text.get()).ok()),
        }
    }
}
