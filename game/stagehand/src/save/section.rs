//! The parts of a save, and the list of them that a game registers.

use super::SaveSlot;
use serde::{de::DeserializeOwned, Serialize};
use serde_json::value::{to_raw_value, RawValue};
use serde_json::Value;
use std::any::Any;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

/// One named, versioned part of a save.
#[allow(unused_variables)]
pub trait Section: Serialize + DeserializeOwned + Clone + Send + Sync + 'static {
    /// Its key in the file. Never change it.
    const NAME: &'static str;
    /// Starts at 1. Raise it, and extend [`Self::migrate`], when old data would no longer load.
    const VERSION: u32;

    /// Rewrites data of version `from` as version `from + 1`. Called once for each step.
    fn migrate(from: u32, data: Value) -> Result<Value, String> {
        Err("the game has no migration for it".into())
    }
}

/// A section's value with its type erased. Shared, so that a snapshot copies no data.
pub(super) type Shared = Arc<dyn Any + Send + Sync>;

/// What the store needs to know of one section type.
#[derive(Clone)]
pub(super) struct Codec {
    pub version: u32,
    pub fresh: Arc<dyn Fn() -> Shared + Send + Sync>,
    pub encode: fn(&Shared) -> Result<Box<RawValue>, String>,
    pub decode: fn(u32, &RawValue) -> Result<Shared, String>,
}

/// How many slots a game has, and which sections are in each.
#[derive(Clone)]
pub struct SaveLayout {
    pub(super) slots: u8,
    pub(super) codecs: BTreeMap<&'static str, Codec>,
}

impl SaveLayout {
    /// A layout with `slots` slots, at least 1, and no sections.
    pub fn new(slots: u8) -> Self {
        Self { slots: slots.max(1), codecs: BTreeMap::new() }
    }

    /// Adds a section, which has its default value in a save that lacks it.
    #[must_use]
    pub fn section<S: Section + Default>(self) -> Self {
        self.section_with(S::default)
    }

    /// Adds a section that `fresh` makes for a save that lacks it, for example with a new seed.
    /// Of two sections with one name, the first stays.
    #[must_use]
    pub fn section_with<S: Section>(
        mut self,
        fresh: impl Fn() -> S + Send + Sync + 'static,
    ) -> Self {
        self.codecs.entry(S::NAME).or_insert(Codec {
            version: S::VERSION,
            fresh: Arc::new(move || Arc::new(fresh())),
            encode: encode::<S>,
            decode: decode::<S>,
        });
        self
    }

    /// If the game has added `S`, reads a `null` in its place as the default.
    pub(crate) fn accepting_null<S: Section + Default>(mut self) -> Self {
        if let Some(codec) = self.codecs.get_mut(S::NAME).filter(|codec| (codec.fresh)().is::<S>())
        {
            codec.decode = |version, data| match data.get() {
                "null" => Ok(Arc::new(S::default())),
                _ => decode::<S>(version, data),
            };
        }
        self
    }

    pub(super) fn all_slots(&self) -> impl Iterator<Item = SaveSlot> {
        (1..=self.slots).map(SaveSlot)
    }
}

impl fmt::Debug for SaveLayout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SaveLayout")
            .field("slots", &self.slots)
            .field("sections", &self.codecs.keys())
            .finish()
    }
}

fn encode<S: Section>(value: &Shared) -> Result<Box<RawValue>, String> {
    let value = value.downcast_ref::<S>().ok_or("it has the wrong type")?;
    let data = to_raw_value(value).map_err(|e| e.to_string())?;
    // JSON writes NaN as null without complaint. A save that will not load must not replace one
    // that does.
    serde_json::from_str::<S>(data.get()).map_err(|e| format!("it would not load again ({e})"))?;
    Ok(data)
}

fn decode<S: Section>(version: u32, data: &RawValue) -> Result<Shared, String> {
    let section: serde_json::Result<S> = if version == S::VERSION {
        serde_json::from_str(data.get())
    } else {
        let mut value = serde_json::from_str(data.get()).map_err(|e| e.to_string())?;
        for from in version..S::VERSION {
            value = S::migrate(from, value).map_err(|e| format!("version {from}: {e}"))?;
        }
        serde_json::from_value(value)
    };
    Ok(Arc::new(section.map_err(|e| e.to_string())?))
}
