//! Resource fields of structs that are read straight from a file, with `#[serde(with = …)]`.
//!
//! Serde cannot reach the project's files. So it reads a reference as a stand-in that holds its text, and
//! [`References`] swaps those for the files and back.

use super::{ProjectFiles, References};
use fyrox::asset::{
    state::{LoadError, ResourceState},
    untyped::{ResourceKind, UntypedResource},
    Resource, TypedResourceData,
};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

fn stand_in<T: TypedResourceData>(text: String) -> Resource<T> {
    match text.parse() {
        Ok(id) => UntypedResource::new_unloaded(id).into(),
        Err(_) => {
            let cause = LoadError::new(format!("{text} has not been looked for"));
            Resource::new_load_error(ResourceKind::Embedded, text.into(), cause)
        }
    }
}

fn text_of<T: TypedResourceData>(resource: &Resource<T>) -> String {
    let header = resource.header();
    match &header.state {
        ResourceState::LoadError { path, .. } if header.kind.is_embedded() => {
            path.to_string_lossy().into_owned()
        }
        _ => header.uuid.to_string(),
    }
}

/// Does one thing to resource fields of any type.
pub(crate) enum FileSwap<'a> {
    /// Puts the file in place of its stand-in.
    Open(&'a mut References, &'a ProjectFiles),
    /// Puts a stand-in in place of the file.
    Name(&'a References),
}

impl FileSwap<'_> {
    pub fn swap<T: TypedResourceData>(&mut self, field: &mut Option<Resource<T>>) {
        *field = match self {
            Self::Open(references, files) => {
                references.resolve(field.as_ref().map(text_of).as_deref(), files)
            }
            Self::Name(references) => references.text(field).map(stand_in),
        };
    }
}

/// For an `Option<Resource<T>>`.
pub(crate) mod file {
    use super::*;

    pub fn serialize<T: TypedResourceData, S: Serializer>(
        field: &Option<Resource<T>>,
        to: S,
    ) -> Result<S::Ok, S::Error> {
        field.as_ref().map(text_of).serialize(to)
    }

    pub fn deserialize<'de, T: TypedResourceData, D: Deserializer<'de>>(
        from: D,
    ) -> Result<Option<Resource<T>>, D::Error> {
        Ok(Option::<String>::deserialize(from)?.map(stand_in))
    }
}

/// For a list of those.
pub(crate) mod file_list {
    use super::*;

    pub fn serialize<T: TypedResourceData, S: Serializer>(
        fields: &[Option<Resource<T>>],
        to: S,
    ) -> Result<S::Ok, S::Error> {
        to.collect_seq(fields.iter().map(|field| field.as_ref().map(text_of)))
    }

    pub fn deserialize<'de, T: TypedResourceData, D: Deserializer<'de>>(
        from: D,
    ) -> Result<Vec<Option<Resource<T>>>, D::Error> {
        let texts = Vec::<Option<String>>::deserialize(from)?;
        Ok(texts.into_iter().map(|text| text.map(stand_in)).collect())
    }
}
