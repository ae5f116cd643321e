use std::{
    fs,
    path::{Path, PathBuf},
};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

/// Each page's path from the root, and its text.
fn pages() -> Vec<(PathBuf, String)> {
    let mut paths = vec![PathBuf::from("README.md")];
    for folder in ["docs", "docs/kit", "docs/sixfold"] {
        for file in fs::read_dir(Path::new(ROOT).join(folder)).unwrap() {
            paths.push(Path::new(folder).join(file.unwrap().file_name()));
        }
    }
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "md"));
    let read = |path: &Path| fs::read_to_string(Path::new(ROOT).join(path)).unwrap();
    paths.into_iter().map(|path| (path.clone(), read(&path))).collect()
}

#[test]
fn every_rust_block_is_compiled() {
    let compiled = include_str!("../../src/manual.rs");
    for (path, text) in pages() {
        for fence in text.lines().map(str::trim).filter(|line| line.starts_with("```rust")) {
            let name = path.to_string_lossy().replace('\\', "/");
            assert_eq!(fence, "```rust,no_run", "{name}");
            assert!(compiled.contains(&format!("../../{name}")), "Add {name} to src/manual.rs");
        }
    }
}

#[test]
fn every_link_leads_to_a_file() {
    for (path, text) in pages() {
        for rest in text.split("](").skip(1) {
            let target = rest.split([')', '#']).next().unwrap();
            let file = Path::new(ROOT).join(&path).with_file_name(target);
            assert!(target.contains("://") || file.exists(), "{}: {target}", path.display());
        }
    }
}
