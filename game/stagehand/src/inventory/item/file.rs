//! What an `.item` file holds, and what it takes from its base.

use super::{Item, OnUse, OpenStruct, StackField};
use crate::text_file::{self, Fields, ProjectFiles, References};
use fyrox::asset::state::LoadError;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

const VERSION: u32 = 2;

/// The longest chain of items that each take their defaults from the next.
const MOST_BASES: usize = 8;

/// The most text that the game's structs take in one item's file.
const MOST_DATA_BYTES: usize = 64 << 10;

/// A field that a file may leave to its base.
#[derive(Debug, Clone, PartialEq)]
struct Given<T>(Option<T>);

impl<T> Default for Given<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> Given<T> {
    fn is_left_out(&self) -> bool {
        self.0.is_none()
    }
}

impl<T: Serialize> Serialize for Given<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.0 {
            Some(value) => value.serialize(serializer),
            None => serializer.serialize_none(),
        }
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Given<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::deserialize(deserializer).map(|value| Self(Some(value)))
    }
}

/// Declares the file from the fields that are inherited whole.
macro_rules! item_file {
    ($($field:ident: $kind:ty,)*) => {
        #[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
        #[serde(rename = "Item", default, deny_unknown_fields)]
        pub(crate) struct ItemFile {
            version: u32,
            id: String,
            #[serde(skip_serializing_if = "Option::is_none")]
            base: Option<String>,
            $(#[serde(skip_serializing_if = "Given::is_left_out")] $field: Given<$kind>,)*
            /// The game's structs by their names. These are inherited field by field.
            #[serde(skip_serializing_if = "BTreeMap::is_empty")]
            data: BTreeMap<String, Fields>,
        }

        impl ItemFile {
            /// Fills in what this file leaves out.
            fn inherit(&mut self, base: &Self) {
                $(if self.$field.is_left_out() {
                    self.$field = base.$field.clone();
                })*
                for (name, inherited) in &base.data {
                    let own = self.data.insert(name.clone(), inherited.clone()).unwrap_or_default();
                    for field in own.0 {
                        self.data.entry(name.clone()).or_default().set(field);
                    }
                }
            }

            /// Leaves out what `base` would give anyway.
            fn disinherit(&mut self, base: &Self) {
                $(if self.$field == base.$field {
                    self.$field = Given::default();
                })*
                self.data.retain(|name, fields| {
                    let Some(inherited) = base.data.get(name) else { return true };
                    fields.0.retain(|field| inherited.get(&field.name) != Some(field));
                    !fields.0.is_empty()
                });
            }
        }
    };
}

item_file! {
    name: String,
    icon: Option<String>,
    description: String,
    stack_limit: u32,
    tags: Vec<String>,
    world_prefab: Option<String>,
    weight: f32,
    droppable: bool,
    on_use: OnUse,
    stack_fields: Vec<StackField>,
}

impl ItemFile {
    /// Every value of `item`.
    fn of(item: &Item) -> Self {
        let entries = item.data.iter().filter(|entry| !entry.name().is_empty());
        Self {
            version: VERSION,
            id: item.id.clone(),
            base: item.references.text(&item.base),
            name: Given(Some(item.name.clone())),
            icon: Given(Some(item.references.text(&item.icon))),
            description: Given(Some(item.description.clone())),
            stack_limit: Given(Some(item.stack_limit)),
            tags: Given(Some(item.tags.clone())),
            world_prefab: Given(Some(item.references.text(&item.world_prefab))),
            weight: Given(Some(item.weight)),
            droppable: Given(Some(item.droppable)),
            on_use: Given(Some(item.on_use)),
            stack_fields: Given(Some(item.stack_fields.clone())),
            // Of two with one name the first is read, so it is the one to keep.
            data: entries
                .rev()
                .map(|entry| (entry.name().to_owned(), entry.fields().clone()))
                .collect(),
        }
    }

    /// What `item` has to say for itself. With no base, that is everything.
    pub(super) fn own_part_of(item: &Item) -> Self {
        let mut file = Self::of(item);
        if file.base.is_some() {
            file.disinherit(item.inherited.as_deref().unwrap_or(&Self::of(&Item::default())));
        }
        file
    }

    fn check(&self) -> Result<(), LoadError> {
        text_file::check_version(self.version, VERSION)?;
        let size: usize =
            self.data.iter().map(|(name, it)| name.len() + it.to_string().len()).sum();
        if size > MOST_DATA_BYTES {
            let cause =
                format!("field data: {}", crate::files::larger_than(MOST_DATA_BYTES as u64));
            return Err(LoadError::new(cause));
        }
        Ok(())
    }

    /// What this file, which is at `path`, gets from its bases. They are read as files, since two
    /// resources that waited for each other would never load.
    pub async fn inheritance(
        &self,
        path: &Path,
        files: &ProjectFiles,
    ) -> Result<Option<Box<Self>>, LoadError> {
        self.check()?;
        let fail = |cause: String| LoadError::new(format!("field base: {cause}"));
        let mut chain: Vec<PathBuf> = vec![path.to_owned()];
        let mut inherited = Self::default();
        let mut next = self.base.clone();
        while let Some(text) = next {
            let (_, path) = files.find_as::<Item>(&text).map_err(fail)?;
            if chain.contains(&path) {
                let ring: Vec<_> =
                    chain.iter().chain([&path]).map(|it| it.to_string_lossy()).collect();
                return Err(fail(format!("the bases form a ring: {}", ring.join(" > "))));
            }
            if chain.len() > MOST_BASES {
                return Err(fail(format!("there are more than {MOST_BASES} bases in a row")));
            }
            let base = text_file::read::<Item>(&path, &*files.resources.resource_io()).await;
            let base = base.and_then(|base| base.check().map(|()| base));
            let base = base.map_err(|cause| fail(format!("{}: {cause}", path.display())))?;
            inherited.inherit(&base);
            next = base.base;
            chain.push(path);
        }
        if chain.len() == 1 {
            return Ok(None);
        }
        inherited.inherit(&Self::of(&Item::default()));
        Ok(Some(Box::new(inherited)))
    }

    pub fn into_item(mut self, inherited: Option<Box<Self>>, files: &ProjectFiles) -> Item {
        if let Some(inherited) = &inherited {
            self.inherit(inherited);
        }
        let default = Item::default();
        let mut references = References::default();
        let entry = |(name, fields)| OpenStruct::from_file(name, fields, Some(files));
        Item {
            id: self.id,
            base: references.resolve(self.base.as_deref(), files),
            name: self.name.0.unwrap_or(default.name),
            icon: references.resolve(self.icon.0.flatten().as_deref(), files),
            description: self.description.0.unwrap_or(default.description),
            stack_limit: self.stack_limit.0.unwrap_or(default.stack_limit),
            tags: self.tags.0.unwrap_or(default.tags),
            world_prefab: references.resolve(self.world_prefab.0.flatten().as_deref(), files),
            weight: self.weight.0.unwrap_or(default.weight),
            droppable: self.droppable.0.unwrap_or(default.droppable),
            on_use: self.on_use.0.unwrap_or(default.on_use),
            data: self.data.into_iter().map(entry).collect(),
            stack_fields: self.stack_fields.0.unwrap_or(default.stack_fields),
            references,
            inherited,
        }
    }
}
