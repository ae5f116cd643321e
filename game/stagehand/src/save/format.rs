//! The bytes of a save file: a header line with a length and a checksum, then JSON.
//!
//! Versions are inside the checksummed part, so damage is never mistaken for a newer save.

use super::about::About;
use super::section::{SaveLayout, Shared};
use super::SaveError;
use crate::files::without_bom;
use serde::{Deserialize, Serialize};
use serde_json::value::{to_raw_value, RawValue};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

/// A larger save is neither read nor written.
pub const MAX_SAVE_BYTES: u64 = 64 << 20;

const FORMAT: u64 = 1;

/// A save whose sections are still text.
#[derive(Serialize, Deserialize)]
pub(super) struct Body {
    format: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    about: Option<Box<RawValue>>,
    sections: BTreeMap<String, Entry>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Entry {
    version: u32,
    data: Box<RawValue>,
}

/// A save in memory. A clone shares all the data.
#[derive(Clone)]
pub(super) struct Snapshot {
    pub known: BTreeMap<&'static str, Shared>,
    pub about: Option<About>,
    /// Sections of a mod or another build, carried along as they were read.
    foreign: Arc<BTreeMap<String, Entry>>,
}

impl Body {
    /// `None` means that the bytes are damaged. An error means that they are whole, but refused.
    pub fn parse(
        bytes: &[u8],
        layout: &SaveLayout,
        path: &Path,
    ) -> Result<Option<Self>, SaveError> {
        #[derive(Deserialize)]
        struct AnyFormat {
            format: u64,
        }

        let Some(json) = checked(bytes) else {
            return Ok(None);
        };
        let unreadable = |error: serde_json::Error| SaveError::Unreadable {
            path: path.to_owned(),
            cause: error.to_string(),
        };
        let AnyFormat { format } = serde_json::from_slice(json).map_err(unreadable)?;
        if format > FORMAT {
            return Err(SaveError::Newer(path.to_owned()));
        }
        let body: Self = serde_json::from_slice(json).map_err(unreadable)?;
        let newer = layout.codecs.iter().any(|(name, codec)| {
            let entry = body.sections.get(*name);
            entry.is_some_and(|entry| entry.version > codec.version)
        });
        if newer {
            return Err(SaveError::Newer(path.to_owned()));
        }
        Ok(Some(body))
    }

    pub fn about(&self) -> Option<About> {
        serde_json::from_str(self.about.as_ref()?.get()).ok()
    }

    pub fn decode(mut self, layout: &SaveLayout, path: &Path) -> Result<Snapshot, SaveError> {
        let mut known = BTreeMap::new();
        for (&name, codec) in &layout.codecs {
            let value = match self.sections.remove(name) {
                Some(entry) => (codec.decode)(entry.version, &entry.data),
                None => Ok((codec.fresh)()),
            };
            let value = value.map_err(|cause| SaveError::Unreadable {
                path: path.to_owned(),
                cause: format!("section \"{name}\": {cause}"),
            })?;
            known.insert(name, value);
        }
        Ok(Snapshot { known, about: self.about(), foreign: Arc::new(self.sections) })
    }
}

impl Snapshot {
    /// A snapshot with no sections, not even the layout's.
    pub fn blank() -> Self {
        Self { known: BTreeMap::new(), about: None, foreign: Arc::default() }
    }

    pub fn fresh(layout: &SaveLayout) -> Self {
        let codecs = layout.codecs.iter();
        Self {
            known: codecs.map(|(&name, codec)| (name, (codec.fresh)())).collect(),
            about: None,
            foreign: Arc::default(),
        }
    }

    pub fn encode(&self, layout: &SaveLayout) -> Result<Vec<u8>, SaveError> {
        let mut sections = BTreeMap::clone(&self.foreign);
        // Both maps have the layout's names as their keys, so they pair up in order.
        for ((name, codec), value) in layout.codecs.iter().zip(self.known.values()) {
            let data = (codec.encode)(value)
                .map_err(|cause| SaveError::Unsavable(format!("section \"{name}\": {cause}")))?;
            let version = codec.version;
            sections.insert(name.to_string(), Entry { version, data });
        }
        let format = FORMAT;
        let about = self.about.as_ref().and_then(|about| to_raw_value(about).ok());
        let json = serde_json::to_vec(&Body { format, about, sections })
            .map_err(|error| SaveError::Unsavable(error.to_string()))?;
        let bytes = [header(&json).as_bytes(), &json].concat();
        if bytes.len() as u64 > MAX_SAVE_BYTES {
            let cause = format!("it is larger than {} MiB", MAX_SAVE_BYTES >> 20);
            return Err(SaveError::Unsavable(cause));
        }
        Ok(bytes)
    }
}

/// This line is the same in every format version, or old builds would call new saves damaged.
fn header(json: &[u8]) -> String {
    let (length, crc) = (json.len(), crc32fast::hash(json));
    format!("stagehand-save length={length} crc32={crc:08x}\n")
}

/// Git and text editors may add a byte order mark and a last line end, and change the first one.
fn checked(bytes: &[u8]) -> Option<&[u8]> {
    let bytes = without_bom(bytes);
    let line_end = bytes.iter().position(|byte| b"\r\n".contains(byte))?;
    let (line, json) = (&bytes[..line_end], bytes[line_end..].trim_ascii_start());
    let fits = |json: &&[u8]| line.trim_ascii_end() == header(json).trim_end().as_bytes();
    [json, json.trim_ascii_end()].into_iter().find(fits)
}
