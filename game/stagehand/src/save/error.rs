//! What can go wrong with saves, worded for the person who has to act on it.

use super::{SaveSlot, MAX_SAVE_BYTES, MAX_SAVE_NAME};
use std::io;
use std::path::PathBuf;

/// Why a save was not loaded, written or deleted.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// The file, or a section in it, has a version that this build does not know.
    #[error("{0} is from a newer version of the game and was left untouched. Update the game to load it.")]
    Newer(PathBuf),
    /// The file is larger than [`MAX_SAVE_BYTES`].
    #[error("{0} is larger than {mib} MiB and was left untouched. Use another slot, or delete this one.", mib = MAX_SAVE_BYTES >> 20)]
    TooLarge(PathBuf),
    /// The file could not be opened, or it is whole but this build cannot make sense of it.
    #[error("{path} could not be loaded and was left untouched: {cause}. Use another slot.")]
    Unreadable {
        /// The save file.
        path: PathBuf,
        /// What went wrong.
        cause: String,
    },
    /// The game's data cannot be stored in a form that would load again.
    #[error(
        "The game was not saved, and the last save is kept: {0}. Report this to the game's makers."
    )]
    Unsavable(String),
    /// The system refused a write.
    #[error("{path} could not be written: {cause}. The last save is kept. Check the free space and the folder's permissions.")]
    Write {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// Another copy of the game had the folder when this one started.
    #[error("{0} is in use by another copy of the game, so this copy does not save. Close both and start one.")]
    InUse(PathBuf),
    /// The folder could not be created or locked when the game started.
    #[error("{path} cannot be used for saves: {cause}. Nothing is saved. Check the free space and the folder's permissions, then restart the game.")]
    NoFolder {
        /// The save folder.
        path: PathBuf,
        /// What the system said.
        cause: String,
    },
    /// Every slot holds a save that was refused.
    #[error("No save slot can be used, so progress is not saved. Delete a save to free one.")]
    NoFreeSlot,
    /// The slot is not in the layout.
    #[error("There is no save slot {slot}. Choose one from 1 to {slots}.")]
    NoSuchSlot {
        /// The slot asked for.
        slot: SaveSlot,
        /// How many there are.
        slots: u8,
    },
    /// The current slot has no whole save of this name.
    #[error("There is no save called \"{0}\".")]
    NoSuchSave(String),
    /// The name of a save is empty, or longer than [`MAX_SAVE_NAME`].
    #[error("The name of a save must have from 1 to {MAX_SAVE_NAME} characters.")]
    BadName,
    /// The section's type is not in the layout.
    #[error("Save section \"{0}\" is not registered, or another type has that name. Give it a name of its own and add it with `SaveLayout::section`.")]
    Unregistered(&'static str),
}

impl SaveError {
    /// What the screen says, with no path and no words of a parser or the system. The log has those.
    pub(super) fn for_player(&self) -> String {
        let sentence = match self {
            Self::Newer(_) => "A save is from a newer version of the game. Update the game to load it.",
            Self::TooLarge(_) | Self::Unreadable { .. } => {
                "A save could not be loaded, and was left as it is. Use another slot."
            }
            Self::Unsavable(_) | Self::Unregistered(_) => {
                "The game could not be saved whole. Report this to the game's makers."
            }
            Self::Write { .. } => {
                "The game was not saved. Check the free space and the save folder's permissions."
            }
            Self::InUse(_) => "Another copy of the game is running, so this one does not save.",
            Self::NoFolder { .. } => {
                "The save folder cannot be used, so nothing is saved. Check its free space and permissions."
            }
            Self::NoFreeSlot | Self::NoSuchSlot { .. } | Self::NoSuchSave(_) | Self::BadName => {
                return self.to_string()
            }
        };
        sentence.to_owned()
    }
}
