//! Lists the starter files for `include_bytes!`.

use std::{fs, io, path::Path};

/// A slice of `(path below folder, bytes)`, as Rust source.
pub fn expression(folder: &Path) -> io::Result<String> {
    let mut rows = Vec::new();
    list(folder, "", &mut rows)?;
    rows.sort();
    Ok(format!("&[{}]", rows.concat()))
}

fn list(folder: &Path, prefix: &str, rows: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
        if entry.path().is_dir() {
            list(&entry.path(), &format!("{name}/"), rows)?;
        } else {
            let path = format!("/starter/{name}");
            rows.push(format!(
                "({name:?}, include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?}))),\n"
            ));
        }
    }
    Ok(())
}
