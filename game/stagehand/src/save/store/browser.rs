//! Saves in a browser's local storage. A file's path is its key. Each write is whole or fails.

use std::{
    fs::TryLockError,
    io::{self, ErrorKind},
    path::{Path, PathBuf},
    time::SystemTime,
};
use web_sys::Storage;

pub use write_durably as write_atomically;

fn storage() -> io::Result<Storage> {
    let storage = web_sys::window().and_then(|window| window.local_storage().ok().flatten());
    storage.ok_or_else(|| io::Error::other("the browser blocks this site's storage"))
}

/// Storage that is blocked holds nothing. The lock tells the player of it.
fn get(path: &Path) -> io::Result<String> {
    let text = storage().ok().and_then(|storage| storage.get_item(&path.to_string_lossy()).ok());
    text.flatten().ok_or_else(|| ErrorKind::NotFound.into())
}

fn set(path: &Path, text: &str) -> io::Result<()> {
    let full = |_| io::Error::new(ErrorKind::StorageFull, "the browser's storage is full");
    storage()?.set_item(&path.to_string_lossy(), text).map_err(full)
}

pub fn user_data_dir(app_name: &str) -> Option<PathBuf> {
    Some(app_name.into())
}

pub fn read_at_most(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let text = get(path)?;
    if text.len() as u64 > limit {
        return Err(ErrorKind::FileTooLarge.into());
    }
    Ok(text.into_bytes())
}

pub fn exists(path: impl AsRef<Path>) -> io::Result<bool> {
    Ok(get(path.as_ref()).is_ok())
}

pub fn modified(_: &Path) -> Option<SystemTime> {
    None
}

pub fn file_names(folder: &Path) -> Vec<String> {
    let Ok(storage) = storage() else { return Vec::new() };
    let keys = (0..storage.length().unwrap_or(0)).filter_map(|at| storage.key(at).ok().flatten());
    let name = |key: String| Some(Path::new(&key).strip_prefix(folder).ok()?.to_str()?.to_owned());
    keys.filter_map(name).collect()
}

pub fn write_durably(path: &Path, bytes: &[u8]) -> io::Result<()> {
    set(path, crate::files::text_of(bytes)?)
}

pub fn remove_file(path: impl AsRef<Path>) -> io::Result<()> {
    let removed = storage()?.remove_item(&path.as_ref().to_string_lossy());
    removed.map_err(|_| ErrorKind::PermissionDenied.into())
}

/// The old key goes first, so that this needs no room for a second copy.
pub fn rename(from: impl AsRef<Path>, to: impl AsRef<Path>) -> io::Result<()> {
    let text = get(from.as_ref())?;
    remove_file(&from)?;
    set(to.as_ref(), &text).inspect_err(|_| _ = set(from.as_ref(), &text))
}

pub fn create_dir_all(_: impl AsRef<Path>) -> io::Result<()> {
    Ok(())
}

pub fn sync_folder(_: &Path) {}

/// The page holds the lock between tabs, because taking one means waiting.
pub struct Lock;

impl Lock {
    pub fn take(_: &Path) -> Result<Self, TryLockError> {
        storage().map_err(TryLockError::Error)?;
        if !crate::web::page::owns_saves() {
            return Err(TryLockError::WouldBlock);
        }
        Ok(Self)
    }
}
