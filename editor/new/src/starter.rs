//! Copies the files of `starter/` over the project.

use crate::{files, Result};
use clap::ValueEnum;
use std::path::Path;

/// Each file's path below `starter/`, and its bytes.
const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/starter.rs"));

/// Stands for the game's crate in `.rs` and `.md` files.
pub const PLACEHOLDER: &str = "__crate__";

/// The plain starter's script, which is among the common files.
const LAUNCHER: &str = "game/src/launcher.rs";

/// The editor's first view of the plain scenes, and of a game that is seen from above.
const LEVEL_VIEW: [&str; 2] = ["position: (0.0, 0.5, -11.0)", "pitch: 0.3"];
const HIGH_VIEW: [&str; 2] = ["position: (0.0, 9.0, -11.0)", "pitch: 0.75"];

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Template {
    /// A scene with one script, in the chosen style
    Plain,
    /// A small, whole top-down game in 3D
    Survivor,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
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

/// Writes the common files, and then the template's or the style's.
pub fn copy(project: &Path, name: &str, template: Template, style: Style) -> Result<()> {
    let own_layer = match template {
        Template::Plain => style.word(),
        Template::Survivor => "survivor",
    };
    for layer in ["common", own_layer] {
        for &(path, bytes) in FILES {
            let Some((_, path)) = path.split_once('/').filter(|(folder, _)| *folder == layer)
            else {
                continue;
            };
            if path == LAUNCHER && template != Template::Plain {
                continue;
            }
            if path.ends_with(".rs") || path.ends_with(".md") {
                let text = String::from_utf8_lossy(bytes).replace(PLACEHOLDER, name);
                files::write(&project.join(path), text)?;
            } else {
                files::write(&project.join(path), bytes)?;
            }
        }
    }
    if template == Template::Survivor {
        let path = project.join("editor/settings.ron");
        let settings = files::read(&path)?.replace(LEVEL_VIEW[0], HIGH_VIEW[0]);
        files::write(&path, settings.replace(LEVEL_VIEW[1], HIGH_VIEW[1]))?;
    }
    files::write(&project.join("Cargo.lock"), crate::lock::for_game(name))
}
