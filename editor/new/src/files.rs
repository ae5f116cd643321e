//! Reading and writing, with errors that name the file.

use crate::Result;
use std::{fs, path::Path};
use toml_edit::DocumentMut;

pub fn read(path: &Path) -> Result<String> {
    fs::read_to_string(path).map_err(|error| format!("Cannot read {}: {error}.", path.display()))
}

pub fn read_toml(path: &Path) -> Result<DocumentMut> {
    read(path)?.parse().map_err(|_| format!("{} is not valid TOML.", path.display()))
}

/// Makes the file's folder too.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    path.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| fs::write(path, contents))
        .map_err(|error| format!("Cannot write {}: {error}.", path.display()))
}
