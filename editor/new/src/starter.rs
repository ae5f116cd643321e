//! Copies the files of `starter/` over the project.

use crate::{files, Result};
use clap::ValueEnum;
use std::path::Path;

/// Each file's path below `starter/`, and its bytes.
const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/starter.rs"));

/// Stands for the game's crate in `.rs` and `.md` files.
const PLACEHOLDER: &str = "__crate__";

#[derive(Clone, Copy, ValueEnum)]
pub enum Style {
    #[value(name = "2d")]
    Flat,
    #[value(name = "3d")]
    Solid,
}

impl Style {
    /// The style's name in the template, and its folder in `starter/`.
    pub fn word(self) -> &'static str {
        match self {
            Self::Flat => "2d",
            Self::Solid => "3d",
        }
    }
}

/// Writes the common files, and then the style's.
pub fn copy(project: &Path, name: &str, style: Style) -> Result<()> {
    for layer in ["common", style.word()] {
        for &(path, bytes) in FILES {
            let Some((_, path)) = path.split_once('/').filter(|(folder, _)| *folder == layer)
            else {
                continue;
            };
            if path.ends_with(".rs") || path.ends_with(".md") {
                let text = String::from_utf8_lossy(bytes).replace(PLACEHOLDER, name);
                files::write(&project.join(path), text)?;
            } else {
                files::write(&project.join(path), bytes)?;
            }
        }
    }
    Ok(())
}
