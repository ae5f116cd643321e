//! The project's files, which the page has fetched as one archive. They are read from memory, so no
//! read has to wait: a browser's main thread cannot.

use fyrox::{
    asset::{
        io::{FsResourceIo, ResourceIo, ResourceIoFuture},
        manager::ResourceManager,
        registry::{RegistryContainerExt, ResourceRegistry},
    },
    core::{futures::FutureExt, io::FileError, parking_lot::Mutex},
};
use std::{
    collections::BTreeMap,
    ffi::OsStr,
    future::ready,
    io::{self, ErrorKind, Read},
    path::{Path, PathBuf},
    sync::Arc,
};

type Outcome<'a, T = ()> = ResourceIoFuture<'a, Result<T, FileError>>;
type Paths = Box<dyn Iterator<Item = PathBuf> + Send>;

/// What is written to it lasts until the page is closed.
pub(crate) struct Pack(Mutex<BTreeMap<PathBuf, Vec<u8>>>);

impl Pack {
    /// Has `resources` read the page's files. The error is a line for the player.
    pub fn install(resources: &ResourceManager) -> Result<(), String> {
        let archive = super::page::data()
            .ok_or("The page gave the game no files. Make it with `stagehand web`.")?;
        let files = unpack(&archive).map_err(|cause| format!("data.tar is damaged: {cause}."))?;
        resources.state().set_resource_io(Arc::new(Self(Mutex::new(files))));
        Ok(())
    }

    /// Lists the files in the registry, as the engine does at each start on a desktop. So a file that
    /// the editor has not seen is found too. Call it once the plugins have added their loaders.
    pub fn scan(resources: &ResourceManager) -> Result<(), String> {
        let (io, loaders) = (resources.resource_io(), resources.state().loaders.clone());
        let path = resources.state().resource_registry.lock().path().to_owned();
        let scan = ResourceRegistry::scan(io.clone(), loaders, &path, Default::default());
        let registry = scan.now_or_never().ok_or("The game's files cannot be listed.")?;
        registry.save_sync(&path, &*io).map_err(|cause| cause.to_string())
    }
}

fn unpack(archive: &[u8]) -> io::Result<BTreeMap<PathBuf, Vec<u8>>> {
    let mut files = BTreeMap::new();
    for entry in tar::Archive::new(archive).entries()? {
        let mut entry = entry?;
        if entry.header().entry_type().is_file() {
            let mut bytes = Vec::new();
            entry.read_to_end(&mut bytes)?;
            files.insert(entry.path()?.into_owned(), bytes);
        }
    }
    Ok(files)
}

fn refusal() -> FileError {
    FileError::Io(ErrorKind::Unsupported.into())
}

impl ResourceIo for Pack {
    /// With false, the engine loads the registry that [`Pack::scan`] has written.
    fn can_write(&self) -> bool {
        false
    }

    fn can_read_directories(&self) -> bool {
        false
    }

    fn canonicalize_path<'a>(&'a self, path: &'a Path) -> Result<PathBuf, FileError> {
        FsResourceIo.canonicalize_path(path)
    }

    fn load_file<'a>(&'a self, path: &'a Path) -> Outcome<'a, Vec<u8>> {
        let bytes = self.canonicalize_path(path).and_then(|path| {
            self.0.lock().get(&path).cloned().ok_or(FileError::Io(ErrorKind::NotFound.into()))
        });
        Box::pin(ready(bytes))
    }

    /// Every file below `path`, however deep, since the pack has no folders.
    fn read_directory<'a>(&'a self, path: &'a Path) -> Outcome<'a, Paths> {
        let files = self.0.lock();
        let below: Vec<PathBuf> = files.keys().filter(|it| it.starts_with(path)).cloned().collect();
        Box::pin(ready(Ok(Box::new(below.into_iter()) as Paths)))
    }

    fn write_file_sync(&self, path: &Path, data: &[u8]) -> Result<(), FileError> {
        self.0.lock().insert(self.canonicalize_path(path)?, data.to_owned());
        Ok(())
    }

    fn write_file<'a>(&'a self, path: &'a Path, data: Vec<u8>) -> Outcome<'a> {
        Box::pin(ready(self.write_file_sync(path, &data)))
    }

    fn exists_sync(&self, path: &Path) -> bool {
        self.canonicalize_path(path).is_ok_and(|path| self.0.lock().contains_key(&path))
    }

    fn exists<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        Box::pin(ready(self.exists_sync(path)))
    }

    fn is_file<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        self.exists(path)
    }

    fn is_dir<'a>(&'a self, _: &'a Path) -> ResourceIoFuture<'a, bool> {
        Box::pin(ready(false))
    }

    fn is_valid_file_name(&self, name: &OsStr) -> bool {
        FsResourceIo.is_valid_file_name(name)
    }

    fn create_dir_all_sync(&self, _: &Path) -> Result<(), FileError> {
        Ok(())
    }

    fn move_file<'a>(&'a self, _: &'a Path, _: &'a Path) -> Outcome<'a> {
        Box::pin(ready(Err(refusal())))
    }

    fn copy_file<'a>(&'a self, _: &'a Path, _: &'a Path) -> Outcome<'a> {
        Box::pin(ready(Err(refusal())))
    }

    fn delete_file<'a>(&'a self, _: &'a Path) -> Outcome<'a> {
        Box::pin(ready(Err(refusal())))
    }

    fn delete_file_sync(&self, _: &Path) -> Result<(), FileError> {
        Err(refusal())
    }
}
