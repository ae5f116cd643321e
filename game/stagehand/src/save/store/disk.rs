//! Saves as files.

use std::{
    fs::{self, File, TryLockError},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
    time::SystemTime,
};

pub use std::fs::{create_dir_all, exists, remove_file, rename};

pub(in crate::save) use crate::files::write_atomically;

pub fn user_data_dir(app_name: &str) -> Option<PathBuf> {
    directories::ProjectDirs::from("", "", app_name).map(|dirs| dirs.data_dir().to_owned())
}

pub fn read_at_most(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    // Opening a pipe would wait for ever.
    if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
        return Err(io::Error::other("it is not a plain file"));
    }
    crate::files::read_at_most(path, limit)
}

pub fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).and_then(|metadata| metadata.modified()).ok()
}

pub fn file_names(folder: &Path) -> Vec<String> {
    let files = fs::read_dir(folder).into_iter().flatten().flatten();
    files.filter_map(|file| file.file_name().into_string().ok()).collect()
}

pub fn write_durably(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::create(path)?;
    file.write_all(bytes)?;
    file.sync_all()
}

/// Makes renames outlast a power cut, on the systems that can sync a folder.
pub fn sync_folder(folder: &Path) {
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
}

/// The system lets go of this lock when the process dies, so a kill leaves nothing to clean up.
pub struct Lock(File);

impl Lock {
    pub fn take(folder: &Path) -> Result<Self, TryLockError> {
        fs::create_dir_all(folder).map_err(TryLockError::Error)?;
        let file = File::options()
            .create(true)
            .truncate(false)
            .write(true)
            .open(folder.join("saves.lock"))
            .map_err(TryLockError::Error)?;
        match file.try_lock() {
            // On a file system with no locks, saving unguarded is better than not saving.
            Err(TryLockError::Error(error)) if error.kind() == ErrorKind::Unsupported => {
                Ok(Self(file))
            }
            locked => locked.map(|()| Self(file)),
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Closing is not enough: a child process that is just starting shares the open file.
        let _ = self.0.unlock();
    }
}
