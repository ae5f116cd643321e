//! The kit's own resources: RON text, as the editor writes it and as people type it.

mod fields;
#[cfg(feature = "feel")]
pub(crate) mod named;
mod own;
mod references;
mod resource;

pub(crate) use fields::{Fields, RawField};
pub(crate) use own::Role;
pub use own::{FileStruct, OpenStruct, StructTypes};
pub(crate) use references::{broken, forget_self, ProjectFiles, References};
pub(crate) use resource::{rebuild, register, text_resource, TextResource};

use crate::files;
use fyrox::asset::{io::ResourceIo, state::LoadError};
use ron::{extensions::Extensions, ser::PrettyConfig};
use serde::de::DeserializeOwned;
use std::{error::Error, path::Path};

/// The largest of the kit's text files that is read, such as an item, a chart or an input map.
pub const MAX_FILE_BYTES: u64 = 1 << 20;

/// RON counts each level of brackets about twice.
const MOST_LEVELS: usize = 48;

const BACKSLASH_ADVICE: &str = "Write paths with / in place of backslashes";

pub(crate) fn options() -> ron::Options {
    ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME)
        .with_recursion_limit(MOST_LEVELS)
}

pub(crate) async fn read<T: TextResource>(
    path: &Path,
    io: &dyn ResourceIo,
) -> Result<T::File, LoadError> {
    if std::fs::metadata(path).is_ok_and(|file| file.len() > MAX_FILE_BYTES) {
        return Err(LoadError::new(files::larger_than(MAX_FILE_BYTES)));
    }
    let bytes = io.load_file(path).await.map_err(LoadError::new)?;
    T::parse(files::text_of(&bytes).map_err(LoadError::new)?, path)
}

pub(crate) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, LoadError> {
    parse_with(options(), text)
}

fn parse_with<T: DeserializeOwned>(options: ron::Options, text: &str) -> Result<T, LoadError> {
    options.from_str(text).map_err(|error| {
        let (line, column) = (error.span.start.line, error.span.start.col);
        let cause = match error.code {
            ron::Error::InvalidEscape(_) => format!("{}. {BACKSLASH_ADVICE}", error.code),
            ron::Error::ExceededRecursionLimit => {
                "Exceeded recursion limit: its brackets are nested too deeply".to_owned()
            }
            ron::Error::SuggestRawIdentifier(found) => {
                format!("Expected a name, such as Number({found}), and found {found}")
            }
            other => other.to_string(),
        };
        LoadError::new(format!("line {line}: {cause} (column {column})"))
    })
}

pub(crate) fn check_version(version: u32, newest: u32) -> Result<(), LoadError> {
    if version > newest {
        let cause = format!("field version is {version}, and this build reads up to {newest}");
        return Err(LoadError::new(cause));
    }
    Ok(())
}

pub(crate) fn write<T: TextResource>(path: &Path, value: &T) -> Result<(), Box<dyn Error>> {
    if let Some(refusal) = T::refusal_to_save(path) {
        return Err(refusal.into());
    }
    let layout = PrettyConfig::default().new_line("\n").depth_limit(T::OPEN_LEVELS);
    let text = T::options().to_string_pretty(&value.to_file(), layout)?;
    Ok(files::write_atomically(path, format!("{text}\n").as_bytes())?)
}
