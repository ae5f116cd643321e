//! The project's folder, which gets the whole project or nothing.

use crate::Result;
use std::{
    fs,
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

/// A folder that is empty, or is not there and has a parent that is.
pub struct Destination {
    path: PathBuf,
    exists: bool,
}

impl Destination {
    pub fn check(typed: &Path) -> Result<Self> {
        let shown = typed.display();
        let unusable = |error| format!("Cannot use {shown}: {error}.");
        let mut path = std::path::absolute(typed).map_err(unusable)?;
        if path.file_name().is_none() {
            path = dunce::canonicalize(path).map_err(unusable)?;
        }
        // Without a final slash, which would hide a file or a link of this name.
        let path: PathBuf = path.components().collect();
        match fs::symlink_metadata(&path) {
            Ok(_) if !path.is_dir() => {
                Err(format!("{shown} is there already, and is not a folder. Choose another name."))
            }
            Ok(_) if fs::read_dir(&path).map_err(unusable)?.next().is_some() => {
                Err(format!("The folder {shown} is not empty. Choose another name."))
            }
            Ok(_) => Ok(Self { path, exists: true }),
            Err(error) if error.kind() != ErrorKind::NotFound => Err(unusable(error)),
            Err(_) => match path.parent() {
                Some(parent) if !parent.is_dir() => {
                    Err(format!("There is no folder {}. Make it first.", parent.display()))
                }
                _ => Ok(Self { path, exists: false }),
            },
        }
    }

    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Lends `make` a temporary folder on the same file system, and moves in the folder that it
    /// returns. An existing folder is kept, because a shell may be in it.
    pub fn fill(&self, make: impl FnOnce(&Path) -> Result<PathBuf>) -> Result<()> {
        let unwritable =
            |error: io::Error| format!("Cannot make {}: {}.", self.path.display(), error.kind());
        let near = self.path.parent().filter(|_| !self.exists).unwrap_or(&self.path);
        let scratch =
            tempfile::Builder::new().prefix(".stagehand-").tempdir_in(near).map_err(unwritable)?;
        let project = make(scratch.path())?;
        let moved = match self.exists {
            true => move_contents(&project, &self.path),
            false => fs::rename(&project, &self.path),
        };
        moved.map_err(unwritable)
    }
}

/// Moves back what it has moved if any one fails.
fn move_contents(from: &Path, to: &Path) -> io::Result<()> {
    let names: Vec<_> =
        fs::read_dir(from)?.map(|entry| Ok(entry?.file_name())).collect::<io::Result<_>>()?;
    for (moved, name) in names.iter().enumerate() {
        if let Err(error) = fs::rename(from.join(name), to.join(name)) {
            for name in &names[..moved] {
                let _ = fs::rename(to.join(name), from.join(name));
            }
            return Err(error);
        }
    }
    Ok(())
}
