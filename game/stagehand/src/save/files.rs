//! File handling that the config and the saves share.

use super::store;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// The platform's folder for this user's data of `app_name`, or `None` if the user has no home
/// folder. It is not created. In a browser it is `app_name`, with which the keys in its storage begin.
pub fn user_data_dir(app_name: &str) -> Option<PathBuf> {
    store::user_data_dir(app_name)
}

pub(super) enum Contents {
    Missing,
    TooLarge,
    Bytes(Vec<u8>),
}

pub(super) fn read_at_most(path: &Path, limit: u64) -> io::Result<Contents> {
    match store::read_at_most(path, limit) {
        Ok(bytes) => Ok(Contents::Bytes(bytes)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Contents::Missing),
        Err(error) if error.kind() == ErrorKind::FileTooLarge => Ok(Contents::TooLarge),
        Err(error) => Err(error),
    }
}

/// Renames `path` to the first free `<path>.damaged-N`, and returns that.
pub(super) fn set_aside(path: &Path) -> io::Result<PathBuf> {
    for number in 1..=u32::MAX {
        let mut name = path.as_os_str().to_owned();
        name.push(format!(".damaged-{number}"));
        let aside = PathBuf::from(name);
        if !store::exists(&aside)? {
            store::rename(path, &aside)?;
            return Ok(aside);
        }
    }
    Err(ErrorKind::AlreadyExists.into())
}
