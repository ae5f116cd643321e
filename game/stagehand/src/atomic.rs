//! Replacing a file so that a crash leaves the old one or the new.

use std::{io, path::Path};

#[cfg(not(target_arch = "wasm32"))]
pub(crate) fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    use std::io::Write;
    let mut file = atomic_write_file::AtomicWriteFile::open(path)?;
    file.write_all(bytes)?;
    file.commit()
}

/// A browser has no files.
#[cfg(target_arch = "wasm32")]
pub(crate) fn write(_: &Path, _: &[u8]) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
