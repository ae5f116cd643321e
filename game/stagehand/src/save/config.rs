//! The config file: JSON that people edit by hand, so it is read leniently and written carefully.

use super::files::{read_at_most, set_aside, Contents};
use super::settings::{brief, from_keys, to_keys, Keys, Settings};
use super::store;
use std::io;
use std::path::{Path, PathBuf};

/// A larger config file is neither read nor written.
pub const MAX_CONFIG_BYTES: u64 = 256 * 1024;

const FILE_NAME: &str = "config.json";
const VERSION_KEY: &str = "version";

/// Why settings were not written. They stay in effect until the game quits.
#[derive(Debug, thiserror::Error)]
pub enum ConfigError {
    /// The file belongs to a newer version of the game.
    #[error("{0} is from a newer version of the game, so changes to settings are not saved. Update the game.")]
    Newer(PathBuf),
    /// The file could not be written.
    #[error("Settings could not be saved to {path}: {cause}. Check the free space and the folder's permissions.")]
    Write {
        /// The config file.
        path: PathBuf,
        /// What went wrong.
        cause: io::Error,
    },
}

/// A game's settings, and the `config.json` that remembers them.
#[derive(Debug)]
pub struct ConfigFile<T> {
    path: PathBuf,
    settings: T,
    /// The settings as last loaded or saved, to tell which keys the game has changed.
    stored: Keys,
    warnings: Vec<String>,
    format: Format,
}

/// The version of a file, and how older ones become it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Format {
    version: u32,
    migrate: fn(u32, &mut Keys),
}

impl Format {
    pub fn of<T: Settings>() -> Self {
        Self { version: T::VERSION, migrate: T::migrate }
    }
}

enum Document {
    Usable(Keys),
    Newer(Keys),
    Broken(String),
}

impl<T: Settings> ConfigFile<T> {
    /// Reads `config.json` in `folder`. Whatever cannot be used gets its default and a line in
    /// [`Self::take_warnings`]. Nothing is written.
    pub fn load(folder: impl AsRef<Path>) -> Self {
        Self::load_beside::<T>(folder.as_ref(), Format::of::<T>())
    }

    /// Reads a file that has the settings `U` too.
    pub(crate) fn load_beside<U: Settings>(folder: &Path, format: Format) -> Self {
        let path = folder.join(FILE_NAME);
        let file = path.display();
        let mut warnings = Vec::new();
        let document = format.read(&path).unwrap_or_else(|e| Document::Broken(e.to_string()));
        let mut keys = match document {
            Document::Usable(keys) => keys,
            Document::Newer(keys) => {
                warnings.push(ConfigError::Newer(path.clone()).to_string());
                keys
            }
            Document::Broken(cause) => {
                warnings.push(format!(
                    "{file} cannot be read ({cause}), so default settings are used. Correct or remove it."
                ));
                Keys::new()
            }
        };
        if keys.remove(VERSION_KEY).is_some() {
            warnings.push(format!(
                "{file}: \"{VERSION_KEY}\" is ignored (expected a whole number from 1). Set it to {}.",
format.version
            ));
        }
        let own = to_keys(&T::default()).unwrap_or_default();
        let others = to_keys(&U::default()).unwrap_or_default();
        keys.retain(|key, _| own.contains_key(key) || !others.contains_key(key));
        let settings = from_keys(&keys, |key, problem| {
            warnings.push(format!("{file}: \"{}\" {problem}", brief(key)));
        });
        Self { stored: to_keys(&settings).unwrap_or_default(), path, settings, warnings, format }
    }

    /// The file has been migrated in memory, and this only matters if it is written by an older game meanwhile.
    pub(crate) fn forget_migrations(&mut self) {
        self.format.migrate = |_, _| ();
    }

    /// Where the file is, or will be.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The settings in effect.
    pub fn get(&self) -> &T {
        &self.settings
    }

    /// Changes the settings in memory, then brings them into range.
    pub fn edit(&mut self, change: impl FnOnce(&mut T)) {
        change(&mut self.settings);
        self.settings.sanitize();
    }

    /// What was ignored or set aside since the last call, one line each.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    /// Writes the settings that changed, atomically, and says whether there were any. Every other
    /// key stays as it is in the file. A file that cannot be parsed is set aside first.
    pub fn save(&mut self) -> Result<bool, ConfigError> {
        let path = self.path.clone();
        let failed = |cause| ConfigError::Write { path: path.clone(), cause };
        let wanted = to_keys(&self.settings).map_err(|e| failed(e.into()))?;
        if wanted == self.stored {
            return Ok(false);
        }

        // Read again, to keep what a person or another copy of the game wrote since the load.
        let (mut keys, broken) = match self.format.read(&path).map_err(failed)? {
            Document::Usable(keys) => (keys, false),
            Document::Broken(_) => (Keys::new(), true),
            Document::Newer(_) => return Err(ConfigError::Newer(path)),
        };
        for (key, value) in &wanted {
            if self.stored.get(key) != Some(value) || !keys.contains_key(key) {
                keys.insert(key.clone(), value.clone());
            }
        }
        keys.insert(VERSION_KEY.into(), self.format.version.into());
        self.write(&keys, broken).map_err(failed)?;
        self.stored = wanted;
        Ok(true)
    }

    fn write(&mut self, keys: &Keys, replaces_broken: bool) -> io::Result<()> {
        let text = serde_json::to_string_pretty(keys)? + "\n";
        if text.len() as u64 > MAX_CONFIG_BYTES {
            return Err(io::Error::other(too_large()));
        }
        if let Some(folder) = self.path.parent() {
            store::create_dir_all(folder)?;
        }
        if replaces_broken {
            let aside = set_aside(&self.path)?;
            self.warnings.push(format!(
                "{} could not be read, and is kept as {}.",
                self.path.display(),
                aside.display()
            ));
        }
        store::write_atomically(&self.path, text.as_bytes())
    }
}

impl Format {
    fn read(self, path: &Path) -> io::Result<Document> {
        Ok(match read_at_most(path, MAX_CONFIG_BYTES)? {
            Contents::Missing => Document::Usable(Keys::new()),
            Contents::TooLarge => Document::Broken(too_large()),
            Contents::Bytes(bytes) => self.parse(&bytes).unwrap_or_else(Document::Broken),
        })
    }

    fn parse(self, bytes: &[u8]) -> Result<Document, String> {
        let text = crate::files::without_bom(bytes);
        if text.trim_ascii().is_empty() {
            return Ok(Document::Usable(Keys::new()));
        }
        let mut keys: Keys = serde_json::from_slice(text).map_err(|e| brief(&e.to_string()))?;
        let version = match keys.get(VERSION_KEY).map(|version| version.as_u64()) {
            None => u64::from(self.version),
            Some(Some(version @ 1..)) => version,
            // Left among the keys, so that it is reported and the others are still used.
            Some(_) => return Ok(Document::Usable(keys)),
        };
        keys.remove(VERSION_KEY);
        if version > u64::from(self.version) {
            return Ok(Document::Newer(keys));
        }
        for from in version as u32..self.version {
            (self.migrate)(from, &mut keys);
        }
        Ok(Document::Usable(keys))
    }
}

fn too_large() -> String {
    crate::files::larger_than(MAX_CONFIG_BYTES)
}
