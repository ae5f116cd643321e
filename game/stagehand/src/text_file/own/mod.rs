//! A game's own structs in the kit's files: item data, and a chart's actions and guards.

mod types;

pub(crate) use types::Role;
pub use types::StructTypes;

use crate::text_file::{Fields, ProjectFiles, RawField};
use fyrox::{
    asset::untyped::UntypedResource,
    core::{dyntype::DynType, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
};
use serde::{de::DeserializeOwned, Serialize};
use std::any::TypeId;

/// A struct that a designer fills in one of the kit's files. Declare it with `item_data!` or `chart_data!`.
pub trait FileStruct: DynType + TypeUuidProvider + Default + Serialize + DeserializeOwned {
    /// Its name in files and in the inspector.
    const NAME: &'static str;
}

/// What `item_data!` and `chart_data!` have in common.
#[doc(hidden)]
#[macro_export]
macro_rules! file_struct {
    ($(#[$meta:meta])* $name:ident $($rest:tt)*) => {
        $crate::row! {
            #[derive(stagehand_serde::Serialize, stagehand_serde::Deserialize)]
            #[serde(crate = "stagehand_serde", default)]
            $(#[$meta])*
            $name $($rest)*
        }

        impl $crate::FileStruct for $name {
            const NAME: &'static str = stringify!($name);
        }
    };
}

/// One of the game's structs in a file. It is kept as text, so it holds none of the game's code, and
/// what this build does not know of it is written back.
#[derive(Visit, Reflect, Debug, Clone, Default, PartialEq, TypeUuidProvider)]
#[type_uuid(id = "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c6022")]
pub struct OpenStruct {
    #[reflect(hidden)]
    name: String,
    #[reflect(hidden)]
    fields: Fields,
    /// The files that its fields name. A scene that holds the struct loads them with its own.
    #[visit(optional)]
    files: Vec<NamedFile>,
}

#[derive(Visit, Reflect, Debug, Clone, Default, PartialEq)]
struct NamedFile {
    /// How a field names it.
    text: String,
    /// The file.
    file: UntypedResource,
}

impl OpenStruct {
    /// An entry that holds `value`. It fails if that is not a struct with named fields.
    ///
    /// # Panics
    /// If `value` holds a resource that is not a file.
    pub fn new<T: FileStruct>(mut value: T) -> Result<Self, String> {
        let mut files = Vec::new();
        for_each_resource(&mut value, |file| {
            files.push(NamedFile { text: file.resource_uuid().to_string(), file: file.clone() })
        });
        Ok(Self { name: T::NAME.to_owned(), fields: Fields::of(&value)?, files })
    }

    /// The name of its struct.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn from_file(name: String, fields: Fields, project: Option<&ProjectFiles>) -> Self {
        let Some(project) = project else { return Self { name, fields, files: Vec::new() } };
        let mut files = Vec::new();
        for text in fields.0.iter().flat_map(RawField::texts) {
            if let Some((id, _)) = project.find(&text) {
                files.push(NamedFile { text, file: project.open(id) });
            }
        }
        Self { name, fields, files }
    }

    pub(crate) fn fields(&self) -> &Fields {
        &self.fields
    }

    pub(crate) fn files(&self) -> impl Iterator<Item = &UntypedResource> {
        self.files.iter().map(|named| &named.file)
    }

    /// Takes the fields in which `after` differs from `before`. The others stay as they were typed.
    pub(crate) fn apply_edit(&mut self, before: &Self, after: Self) {
        for field in after.fields.0 {
            if before.fields.get(&field.name) != Some(&field) {
                self.fields.set(field);
            }
        }
        self.files.retain(|old| after.files.iter().all(|new| new.text != old.text));
        self.files.extend(after.files);
    }

    /// The value, or a line for each mistake in it.
    pub(crate) fn read<T: FileStruct>(&self) -> Result<T, Vec<String>> {
        let (value, mistakes) = self.read_what_fits();
        if mistakes.is_empty() {
            Ok(value)
        } else {
            Err(mistakes)
        }
    }

    /// The value with the default in each field that is wrong, and a line for each of those.
    pub(crate) fn read_what_fits<T: FileStruct>(&self) -> (T, Vec<String>) {
        let mut mistakes = Vec::new();
        let mut value: T = self.fields.read().unwrap_or_else(|_| {
            let mut fitting = Fields::default();
            for field in &self.fields.0 {
                match self.fit::<T>(field) {
                    Ok(field) => fitting.0.push(field),
                    Err(cause) => {
                        mistakes.push(format!("field {}.{}: {cause}.", self.name, field.name))
                    }
                }
            }
            fitting.read().unwrap_or_default()
        });
        // The engine reads a resource as its bare id.
        for_each_resource(&mut value, |file| {
            let id = file.resource_uuid();
            match self.files().find(|known| known.resource_uuid() == id) {
                Some(known) => *file = known.clone(),
                None => mistakes
                    .push(format!("field {}: the file with the id {id} is gone.", self.name)),
            }
        });
        (value, mistakes)
    }

    /// The field as `T` can read it. The path of a file stands for its id.
    fn fit<T: FileStruct>(&self, field: &RawField) -> Result<RawField, String> {
        let Err(cause) = field.read_alone::<T>() else { return Ok(field.clone()) };
        let mut with_ids = field.clone();
        for NamedFile { text, file } in &self.files {
            let id = format!("\"{}\"", file.resource_uuid());
            with_ids.value = with_ids.value.replace(&format!("{text:?}"), &id);
        }
        match with_ids.read_alone::<T>() {
            Ok(_) => Ok(with_ids),
            Err(_) if cause.contains("UUID") => Err(format!("{} names no file", field.value)),
            Err(_) => Err(format!("it is {}. {cause}", field.value)),
        }
    }
}

fn for_each_resource(value: &mut dyn Reflect, mut visit: impl FnMut(&mut UntypedResource)) {
    let mut look = |part: &mut dyn Reflect| {
        part.fields_mut(&mut |fields| {
            for field in fields {
                if let Some(resource) = field.value.field_value_as_any_mut().downcast_mut() {
                    visit(resource);
                }
            }
        });
    };
    value.apply_recursively_mut(&mut look, &[TypeId::of::<UntypedResource>()]);
}
