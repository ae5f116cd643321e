//! Turning the keys of a config file into a game's settings, one key at a time.

use serde::{de::DeserializeOwned, Serialize};
use serde_json::{Map, Value};

pub(super) type Keys = Map<String, Value>;

/// A game's settings: a struct with named fields, each of which is one key of the config file.
///
/// Every field must be serialised, and none may be called `version`.
#[allow(unused_variables)]
pub trait Settings: Serialize + DeserializeOwned + Default {
    /// The format version. Adding a field needs no new one.
    const VERSION: u32 = 1;

    /// Brings every field into its range. On load, each field that this changes is reported.
    fn sanitize(&mut self) {}

    /// Rewrites the keys of a file of version `from` as version `from + 1`.
    fn migrate(from: u32, keys: &mut Map<String, Value>) {}
}

pub(super) fn to_keys(settings: &impl Settings) -> serde_json::Result<Keys> {
    // Through text, because `to_value` widens 0.8_f32 to 0.800000011920929.
    serde_json::from_str(&serde_json::to_string(settings)?)
}

/// The defaults with every usable key of `given` applied. `report` gets each other key and why.
pub(super) fn from_keys<T: Settings>(given: &Keys, mut report: impl FnMut(&str, String)) -> T {
    let mut settings = T::default();
    let mut accepted = to_keys(&settings).unwrap_or_default();
    for (key, value) in given {
        if !accepted.contains_key(key) {
            report(key, "is not a setting and is ignored. Check its spelling.".into());
            continue;
        }
        match with_key(&accepted, key, value) {
            Ok(next) => (settings, accepted) = next,
            Err(cause) => {
                report(key, format!("is ignored ({}). Correct or remove it.", brief(&cause)))
            }
        }
    }

    settings.sanitize();
    for (key, used) in to_keys(&settings).unwrap_or_default() {
        if given.contains_key(&key) && accepted.get(&key) != Some(&used) {
            let used = brief(&used.to_string());
            report(&key, format!("is out of range, so {used} is used. Correct or remove it."));
        }
    }
    settings
}

fn with_key<T: Settings>(accepted: &Keys, key: &str, value: &Value) -> Result<(T, Keys), String> {
    let mut keys = accepted.clone();
    keys.insert(key.to_owned(), value.clone());
    let settings = serde_json::from_value(Value::Object(keys)).map_err(|e| e.to_string())?;
    let keys = to_keys(&settings).map_err(|e| e.to_string())?;
    // A number past `f32::MAX` is read as infinity, which is written as null.
    if value.is_number() && keys.get(key).is_some_and(Value::is_null) {
        return Err("the number is too large".into());
    }
    Ok((settings, keys))
}

/// Text from the file, made fit for one line of a log.
pub(super) fn brief(text: &str) -> String {
    const MAX_CHARS: usize = 120;
    let mut chars = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    let mut line: String = chars.by_ref().take(MAX_CHARS).collect();
    if chars.next().is_some() {
        line.push('…');
    }
    line
}
