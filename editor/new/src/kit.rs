//! Where a new project takes the kit from.

use crate::{files, Result};
use std::{
    fmt,
    path::{Path, PathBuf},
};
use toml_edit::InlineTable;

/// One of the kit's crates, and its folder in a checkout.
#[derive(Clone, Copy)]
pub struct Crate {
    pub name: &'static str,
    folder: &'static str,
}

pub const RUNTIME: Crate = Crate { name: "fyrox-stagehand", folder: "game/stagehand" };
pub const PANELS: Crate = Crate { name: "fyrox-stagehand-editor", folder: "editor/stagehand" };

pub enum Kit {
    /// The absolute path of a checkout.
    Path(String),
    /// A repository, at its default branch unless there is a `rev`.
    Git { url: String, rev: Option<String> },
    /// The registry, at this command's own version.
    #[allow(dead_code)] // Only a command that was built from the registry has it.
    Published,
}

impl Kit {
    /// The source that the flags name, or else the one that this command was built from.
    pub fn choose(path: Option<PathBuf>, url: Option<String>, rev: Option<String>) -> Result<Self> {
        match (path, url) {
            (Some(path), _) => Self::checkout(&path),
            (None, Some(url)) => Self::repository(url, rev),
            (None, None) => match include!(concat!(env!("OUT_DIR"), "/origin.rs")) {
                Some(Self::Path(path)) => Self::checkout(path.as_ref())
                    .map_err(|cause| format!("{cause} Give --kit-path or --kit-git.")),
                Some(kit) => Ok(kit),
                None => Err("This command does not know what it was built from. \
                             Give --kit-path or --kit-git."
                    .into()),
            },
        }
    }

    fn checkout(typed: &Path) -> Result<Self> {
        let shown = typed.display();
        let path = dunce::canonicalize(typed)
            .map_err(|error| format!("Cannot find the kit at {shown}: {}.", error.kind()))?;
        for Crate { name, folder } in [RUNTIME, PANELS] {
            let manifest = files::read_toml(&path.join(folder).join("Cargo.toml")).ok();
            let found = manifest.as_ref().and_then(|it| it.get("package")?.get("name")?.as_str());
            if found != Some(name) {
                return Err(format!(
                    "{shown} is not a checkout of Stagehand: {name} is not in its {folder}."
                ));
            }
        }
        let path = path.to_str().ok_or(format!("Cargo cannot use {shown}: it is not UTF-8."))?;
        Ok(Self::Path(path.to_owned()))
    }

    fn repository(url: String, rev: Option<String>) -> Result<Self> {
        let is_url = url.split_once("://").is_some_and(|(scheme, rest)| {
            ["file", "git", "http", "https", "ssh"].contains(&scheme) && !rest.is_empty()
        });
        if !is_url {
            return Err(format!(
                "{url:?} is no URL that Cargo takes. Start it with https://, ssh:// or file://."
            ));
        }
        if rev.as_ref().is_some_and(|rev| rev.trim().is_empty()) {
            return Err("--kit-rev is empty. Give a commit or a tag.".into());
        }
        Ok(Self::Git { url, rev })
    }

    /// The crate's entry in a manifest.
    pub fn dependency(&self, of: Crate) -> InlineTable {
        match self {
            Self::Path(path) => [("path", format!("{path}/{}", of.folder))].into_iter().collect(),
            Self::Git { url, rev } => {
                [("git", url)].into_iter().chain(rev.iter().map(|rev| ("rev", rev))).collect()
            }
            Self::Published => [("version", env!("CARGO_PKG_VERSION"))].into_iter().collect(),
        }
    }
}

impl fmt::Display for Kit {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Path(place) | Self::Git { url: place, rev: None } => write!(out, "{place}"),
            Self::Git { url, rev: Some(rev) } => write!(out, "{url} at {rev}"),
            Self::Published => write!(out, "crates.io"),
        }
    }
}
