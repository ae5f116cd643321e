//! Listing, reading and writing the files that people may edit.

use fyrox::{
    asset::manager::ResourceManager,
    core::futures::{executor::block_on, FutureExt},
};
use std::{
    fs::{self, File},
    future::Future,
    io::{self, ErrorKind, Read},
    path::{Path, PathBuf},
};

/// Every file of the open project, in the order of their paths.
pub(crate) fn project_files(resources: &ResourceManager) -> Vec<PathBuf> {
    let registry = resources.state().resource_registry.clone();
    let mut paths: Vec<PathBuf> = registry.lock().inner().values().cloned().collect();
    paths.sort();
    paths
}

/// Waits for a file or a resource. A browser cannot wait, so there it is `None` unless it has arrived.
pub(crate) fn wait_for<T>(arrival: impl Future<Output = T>) -> Option<T> {
    if cfg!(target_arch = "wasm32") {
        arrival.now_or_never()
    } else {
        Some(block_on(arrival))
    }
}

/// `bytes` without the mark that some editors put before UTF-8 text.
pub(crate) fn without_bom(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

/// The text in `bytes`.
pub(crate) fn text_of(bytes: &[u8]) -> io::Result<&str> {
    std::str::from_utf8(without_bom(bytes)).map_err(|_| io::Error::other("it is not UTF-8 text"))
}

/// Reads a file, or fails with [`ErrorKind::FileTooLarge`] if it has more than `limit` bytes.
pub(crate) fn read_at_most(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let too_large = || io::Error::new(ErrorKind::FileTooLarge, larger_than(limit));
    if fs::metadata(path)?.len() > limit {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    // A pipe has no length, and a file may have grown since it was measured.
    File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit {
        return Err(too_large());
    }
    Ok(bytes)
}

/// Reads a text file of at most `limit` bytes.
pub(crate) fn read_text(path: &Path, limit: u64) -> io::Result<String> {
    Ok(text_of(&read_at_most(path, limit)?)?.to_owned())
}

/// Why a file past `limit` is refused.
pub(crate) fn larger_than(limit: u64) -> String {
    match limit >> 20 {
        0 => format!("it is larger than {} KiB", limit >> 10),
        mebibytes => format!("it is larger than {mebibytes} MiB"),
    }
}

/// Replaces a file so that a crash leaves the old one or the new.
#[cfg(all(
    any(
        feature = "actions",
        feature = "feel",
        feature = "items",
        feature = "save",
        feature = "text"
    ),
    not(target_arch = "wasm32")
))]
pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    use std::io::Write;
    let mut file = atomic_write_file::AtomicWriteFile::open(path)?;
    file.write_all(bytes)?;
    file.commit()
}

/// A browser has no files.
#[cfg(target_arch = "wasm32")]
pub(crate) fn write_atomically(_: &Path, _: &[u8]) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
