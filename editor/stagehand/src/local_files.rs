//! What the editor remembers for one user of one project. It is kept out of version control.

use fyrox::core::log::Log;
use serde::{de::DeserializeOwned, Serialize};
use std::{fs, io, path::Path};

const FOLDER: &str = ".stagehand";

/// The editor's own file, which it writes whenever the camera moves.
const SETTINGS: &str = "settings.ron";
const PROJECT_SETTINGS: &str = "editor/settings.ron";

/// Copies `editor/settings.ron` to `settings.ron`, unless that exists. Call it before `Editor::new`.
///
/// The editor writes its camera and its window's size to `settings.ron`. So have git ignore that
/// file, and commit the other with the build profiles and the settings that everyone starts with.
pub fn start_from_project_settings() {
    if !Path::new(SETTINGS).exists() && Path::new(PROJECT_SETTINGS).is_file() {
        let copied = fs::read(PROJECT_SETTINGS).and_then(|bytes| fs::write(SETTINGS, bytes));
        Log::verify_message(copied, format!("Cannot copy {PROJECT_SETTINGS} to {SETTINGS}"));
    }
}

/// `None` if there is no such file. One that cannot be read is named in the log.
pub(crate) fn read<T: DeserializeOwned>(name: &str) -> Option<T> {
    let path = Path::new(FOLDER).join(name);
    let value = serde_json::from_slice(&fs::read(&path).ok()?);
    value.inspect_err(|cause| Log::warn(format!("{} is ignored: {cause}.", path.display()))).ok()
}

pub(crate) fn write(name: &str, value: &impl Serialize) {
    let path = Path::new(FOLDER).join(name);
    let write = || -> io::Result<()> {
        fs::create_dir_all(FOLDER)?;
        fs::write(Path::new(FOLDER).join(".gitignore"), "*\n")?;
        replace(&path, &serde_json::to_vec(value)?)
    };
    Log::verify_message(write(), format!("Cannot write {}", path.display()));
}

/// A reader, or a crash, meets the old file or the new.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = atomic_write_file::AtomicWriteFile::open(path)?;
    io::Write::write_all(&mut file, bytes)?;
    file.commit()
}
