//! What the engine reads and writes of a project passes through here.
//!
//! The engine takes a file with a byte order mark for a damaged one, overflows its stack on one that
//! nests too deeply, and replaces a `.meta` file that it cannot read, which loses the id in it.

use super::nesting;
use crate::files::without_bom;
use fyrox::{
    asset::{
        io::{FileReader, ResourceIo, ResourceIoFuture},
        manager::ResourceManager,
        metadata::ResourceMetadata,
        registry::ResourceRegistry,
    },
    core::{io::FileError, parking_lot::Mutex},
};
use std::{
    ffi::OsStr,
    future::ready,
    path::{Path, PathBuf},
    sync::Arc,
};

type Outcome<'a, T = ()> = ResourceIoFuture<'a, Result<T, FileError>>;
type Paths = Box<dyn Iterator<Item = PathBuf> + Send>;

struct FileGuard {
    files: Arc<dyn ResourceIo>,
    /// Writes are dropped, and reported as done.
    read_only: bool,
}

/// Guards the files of `resources` from now on.
pub(crate) fn install(resources: &ResourceManager) {
    let mut state = resources.state();
    state.resource_io = Arc::new(FileGuard { files: state.resource_io.clone(), read_only: false });
}

/// Also keeps the engine from writing the registry and new `.meta` files. Call it before the scan.
pub(crate) fn install_read_only(resources: &ResourceManager) {
    let mut state = resources.state();
    state.resource_io = Arc::new(FileGuard { files: state.resource_io.clone(), read_only: true });
    let mut registry = ResourceRegistry::new(state.resource_io.clone());
    registry.set_path(state.resource_registry.lock().path());
    state.resource_registry = Arc::new(Mutex::new(registry));
}

/// Whether `path` is the `.meta` file of another.
pub(crate) fn is_meta(path: &Path) -> bool {
    path.extension() == Some(OsStr::new(ResourceMetadata::EXTENSION))
}

impl FileGuard {
    /// Whether `path` is a `.meta` file with something in it that the engine cannot read.
    async fn is_damaged_meta(&self, path: &Path) -> bool {
        is_meta(path)
            && self.load_file(path).await.is_ok_and(|bytes| !bytes.trim_ascii().is_empty())
            && ResourceMetadata::load_from_file_async(path, self).await.is_err()
    }
}

impl ResourceIo for FileGuard {
    fn load_file<'a>(&'a self, path: &'a Path) -> Outcome<'a, Vec<u8>> {
        Box::pin(async move {
            let mut bytes = self.files.load_file(path).await?;
            let mark = bytes.len() - without_bom(&bytes).len();
            bytes.drain(..mark);
            match nesting::refusal(&bytes) {
                Some(cause) => Err(FileError::Custom(cause)),
                None => Ok(bytes),
            }
        })
    }

    fn write_file<'a>(&'a self, path: &'a Path, data: Vec<u8>) -> Outcome<'a> {
        if self.read_only {
            return Box::pin(ready(Ok(())));
        }
        Box::pin(async move {
            if self.is_damaged_meta(path).await {
                let advice = format!("{} is damaged. Restore or delete it.", path.display());
                return Err(FileError::Custom(advice));
            }
            self.files.write_file(path, data).await
        })
    }

    fn write_file_sync(&self, path: &Path, data: &[u8]) -> Result<(), FileError> {
        if self.read_only {
            return Ok(());
        }
        self.files.write_file_sync(path, data)
    }

    fn create_dir_all_sync(&self, path: &Path) -> Result<(), FileError> {
        if self.read_only {
            return Ok(());
        }
        self.files.create_dir_all_sync(path)
    }

    fn can_write(&self) -> bool {
        self.files.can_write()
    }

    fn can_read_directories(&self) -> bool {
        self.files.can_read_directories()
    }

    fn move_file<'a>(&'a self, source: &'a Path, dest: &'a Path) -> Outcome<'a> {
        self.files.move_file(source, dest)
    }

    fn delete_file<'a>(&'a self, path: &'a Path) -> Outcome<'a> {
        self.files.delete_file(path)
    }

    fn delete_file_sync(&self, path: &Path) -> Result<(), FileError> {
        self.files.delete_file_sync(path)
    }

    fn copy_file<'a>(&'a self, source: &'a Path, dest: &'a Path) -> Outcome<'a> {
        self.files.copy_file(source, dest)
    }

    fn canonicalize_path<'a>(&'a self, path: &'a Path) -> Result<PathBuf, FileError> {
        self.files.canonicalize_path(path)
    }

    fn read_directory<'a>(&'a self, path: &'a Path) -> Outcome<'a, Paths> {
        self.files.read_directory(path)
    }

    fn walk_directory<'a>(&'a self, path: &'a Path, max_depth: usize) -> Outcome<'a, Paths> {
        self.files.walk_directory(path, max_depth)
    }

    fn file_reader<'a>(&'a self, path: &'a Path) -> Outcome<'a, Box<dyn FileReader>> {
        self.files.file_reader(path)
    }

    fn is_valid_file_name(&self, name: &OsStr) -> bool {
        self.files.is_valid_file_name(name)
    }

    fn exists<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        self.files.exists(path)
    }

    fn exists_sync(&self, path: &Path) -> bool {
        self.files.exists_sync(path)
    }

    fn is_file<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        self.files.is_file(path)
    }

    fn is_dir<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        self.files.is_dir(path)
    }
}
