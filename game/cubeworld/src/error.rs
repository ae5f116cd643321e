//! What can be wrong with a designer's data or a save.

use std::{fmt::Display, ops::RangeInclusive};

/// Why a planet could not be made or loaded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// A field holds a value that cannot be used.
    #[error("{owner}, field `{field}`: {advice}")]
    Field {
        /// What the field belongs to, such as `Block "grass"`.
        owner: String,
        /// The field's name, such as `ores[1].rarity`.
        field: String,
        /// What is wrong, and what to do about it.
        advice: String,
    },
    /// Saved edits cannot be read.
    #[error("The saved planet is damaged: {0}. Restore a backup or start a new save.")]
    Damaged(String),
    /// Saved edits come from another version of the game.
    #[error(
        "The saved planet has {what} version {found}, but this build reads version {supported}. \
         Open it with the version of the game that saved it."
    )]
    Version {
        /// `format` or `generator`.
        what: &'static str,
        /// The version in the save.
        found: u32,
        /// The version that this build reads.
        supported: u32,
    },
}

/// The thing whose fields are being checked, as errors name it.
pub(crate) struct Owner(pub String);

impl Owner {
    pub fn error(&self, field: &str, advice: impl Into<String>) -> Error {
        Error::Field { owner: self.0.clone(), field: field.into(), advice: advice.into() }
    }

    pub fn within<T>(&self, field: &str, value: T, range: RangeInclusive<T>) -> Result<(), Error>
    where
        T: PartialOrd + Display,
    {
        if range.contains(&value) {
            return Ok(());
        }
        let (low, high) = range.into_inner();
        Err(self.error(field, format!("{value} is out of range. Use {low} to {high}.")))
    }
}
