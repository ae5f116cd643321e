//! Finds the source that the command is being built from.
//!
//! Cargo does not tell a build script. For `cargo install --git` it builds in
//! `git/checkouts/REPOSITORY/COMMIT`, a clone of `git/db/REPOSITORY`, whose `FETCH_HEAD` has the
//! URL. The files are read directly, because Cargo works without a `git` program.

use std::{
    fs,
    path::{Path, PathBuf},
};

/// An `Option<Kit>`, as Rust source.
pub fn expression(checkout: &Path) -> String {
    let kit = match database(checkout) {
        None => checkout.to_str().map(|path| format!("Kit::Path({path:?}.into())")),
        Some(database) => url(&database).zip(commit(&checkout.join(".git"))).map(|(url, rev)| {
            format!("Kit::Git {{ url: {url:?}.into(), rev: Some({rev:?}.into()) }}")
        }),
    };
    kit.map_or("None".into(), |kit| format!("Some({kit})"))
}

/// Whether this is a build for `cargo install --git`.
pub fn is_git(checkout: &Path) -> bool {
    database(checkout).is_some()
}

/// Cargo's copy of the repository, if the checkout is one of Cargo's own.
fn database(checkout: &Path) -> Option<PathBuf> {
    let repository = checkout.parent()?;
    let checkouts = repository.parent().filter(|folder| folder.ends_with("checkouts"))?;
    let database = checkouts.with_file_name("db").join(repository.file_name()?);
    database.is_dir().then_some(database)
}

/// A line of `FETCH_HEAD` ends in a tab and either `URL` or `branch 'NAME' of URL`.
fn url(database: &Path) -> Option<String> {
    let fetched = fs::read_to_string(database.join("FETCH_HEAD")).ok()?;
    let source = fetched.lines().next()?.rsplit('\t').next()?;
    let url = source.split_once("' of ").map_or(source, |(_, url)| url);
    url.contains("://").then(|| url.to_owned())
}

fn commit(git: &Path) -> Option<String> {
    let mut head = fs::read_to_string(git.join("HEAD")).ok()?;
    if let Some(branch) = head.strip_prefix("ref: ") {
        head = fs::read_to_string(git.join(branch.trim())).ok()?;
    }
    Some(head.trim().to_owned())
}
