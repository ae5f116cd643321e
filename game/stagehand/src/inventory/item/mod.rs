//! The item resource.

mod data;

mod file;

use crate::{FileStruct, OpenStruct, StructTypes};
pub(crate) use data::ITEM_DATA;
pub(super) use file::ItemFile;

use super::{InventoryError, ItemKind, StackData};
use crate::{
    macros::derives::*,
    text_file::{self, text_resource, ProjectFiles, References, TextResource},
};
use fyrox::{
    asset::{state::LoadError, Resource},
    resource::{model::ModelResource, texture::TextureResource},
};
use serde::{Deserialize, Serialize};
use std::path::Path;
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// An `.item` file.
pub type ItemResource = Resource<Item>;

/// A kind of thing that inventories hold. How many there are is the inventory's business.
#[derive(Visit, Reflect, Debug, Clone, PartialEq, TypeUuidProvider)]
#[type_uuid(id = "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c6001")]
#[visit(optional)]
pub struct Item {
    /// The name of the item in saves and code. A new item takes its file's name. Never change it once
    /// players have saves.
    pub id: String,
    /// Another item, which gives this one every value that is not changed here, apart from the id.
    pub base: Option<ItemResource>,
    /// The name that the player sees.
    pub name: String,
    /// The picture in its slot. With none, the slot shows a placeholder.
    pub icon: Option<TextureResource>,
    /// The text of its tooltip.
    pub description: String,
    /// The most that one slot holds.
    #[reflect(min_value = 1.0, max_value = 1_000_000.0, step = 1.0)]
    pub stack_limit: u32,
    /// Words that slots and bags can ask for.
    pub tags: Vec<String>,
    /// The pooled prefab, with a Pickup script in it, that shows it lying in the world.
    pub world_prefab: Option<ModelResource>,
    /// What one of it weighs, for bags that have a weight limit.
    #[reflect(min_value = 0.0, max_value = 1_000_000.0, step = 0.1)]
    pub weight: f32,
    /// Whether the player can drop it.
    pub droppable: bool,
    /// What happens when the player uses it.
    pub on_use: OnUse,
    /// The game's own structs, such as how much it heals. They are the same for every stack.
    pub data: Vec<OpenStruct>,
    /// Numbers that each stack has for itself, such as wear.
    pub stack_fields: Vec<StackField>,

    #[visit(skip)]
    #[reflect(hidden)]
    references: References,
    /// What it had from its base when it was read, or else the defaults.
    #[visit(skip)]
    #[reflect(hidden)]
    inherited: Option<Box<ItemFile>>,
}

/// What happens when the player uses an item.
#[derive(
    Visit,
    Reflect,
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
    Serialize,
    Deserialize,
)]
#[type_uuid(id = "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c6020")]
#[non_exhaustive]
pub enum OnUse {
    /// It is equipped, if a slot of the equipment accepts it. Otherwise it cannot be used.
    #[default]
    Equip,
    /// The game hears of it, and the item stays.
    Announce,
    /// One is used up, and the game hears of it.
    Consume,
}

row! {
    /// A number that each stack of an item has for itself.
    #[derive(Serialize, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    #[non_exhaustive]
    StackField "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c6021" {
        /// Its name in the stack's data, such as "wear".
        name: String,
        /// What the tooltip calls it. With none, the tooltip leaves it out.
        label: String,
        /// Its value in a new stack.
        start: f32,
        /// Above 0, the slot shows the number as a bar that ends at this value.
        #[reflect(min_value = 0.0)]
        bar_end: f32,
        /// Whether the bar empties as the number rises, as it does for wear.
        bar_drains: bool,
    }
}

impl Default for Item {
    fn default() -> Self {
        Self {
            id: String::new(),
            base: None,
            name: String::new(),
            icon: None,
            description: String::new(),
            stack_limit: 64,
            tags: Vec::new(),
            world_prefab: None,
            weight: 0.0,
            droppable: true,
            on_use: OnUse::default(),
            data: Vec::new(),
            stack_fields: Vec::new(),
            references: References::default(),
            inherited: None,
        }
    }
}

impl Item {
    /// The item as the rules of an inventory know it, with the data of a new stack.
    pub fn kind(&self) -> Result<ItemKind, InventoryError> {
        let kind = ItemKind::new(self.id.as_str(), self.stack_limit)?.with_tags(&self.tags);
        let kind = kind.with_weight(self.weight).with_droppable(self.droppable);
        Ok(kind.with_data(self.new_stack_data().unwrap_or_default()))
    }

    /// The game's own struct of this type, if the item has one and its fields are right.
    pub fn data<T: FileStruct>(&self) -> Option<T> {
        self.entry(T::NAME)?.read().ok()
    }

    pub(super) fn entry(&self, name: &str) -> Option<&OpenStruct> {
        self.data.iter().find(|entry| entry.name() == name)
    }

    /// What the player sees it called.
    pub(super) fn shown_name(&self) -> &str {
        if self.name.is_empty() {
            &self.id
        } else {
            &self.name
        }
    }

    fn new_stack_data(&self) -> Result<StackData, super::StackDataError> {
        if self.stack_fields.is_empty() {
            return Ok(StackData::default());
        }
        let starts = self.stack_fields.iter().map(|field| (field.name.as_str(), field.start));
        StackData::of(&starts.collect::<std::collections::BTreeMap<_, _>>())
    }

    pub(crate) fn mistakes(&self, types: &StructTypes) -> Vec<String> {
        let mut mistakes = Vec::new();
        match self.kind() {
            Err(error @ InventoryError::BlankId) => mistakes.push(format!("field id: {error}")),
            Err(error) => mistakes.push(format!("field stack_limit: {error}")),
            Ok(_) => (),
        }
        mistakes.extend(text_file::broken("icon", &self.icon));
        mistakes.extend(text_file::broken("world_prefab", &self.world_prefab));
        if !(0.0..f32::INFINITY).contains(&self.weight) {
            mistakes.push(format!("field weight: it is {}. Set it to 0 or more.", self.weight));
        }
        mistakes.extend(self.data.iter().flat_map(|entry| types.mistakes(entry)));
        let mut names = std::collections::BTreeSet::new();
        for (field, row) in self.stack_fields.iter().zip(1..) {
            if field.name.trim().is_empty() || !names.insert(&field.name) {
                mistakes.push(format!("field stack_fields, row {row}: give it a name of its own."));
            } else if !field.start.is_finite() || !field.bar_end.is_finite() {
                mistakes
                    .push(format!("field stack_fields, row {row}: a number is NaN or infinite."));
            }
        }
        if let Err(error) = self.new_stack_data() {
            mistakes.push(format!("field stack_fields: {error}."));
        }
        mistakes
    }
}

text_resource!(Item);

impl TextResource for Item {
    const EXTENSION: &'static [&'static str] = &["item"];

    type File = ItemFile;

    fn to_file(&self) -> ItemFile {
        ItemFile::own_part_of(self)
    }

    /// It does not wait for the prefab, whose pickup waits for this item.
    async fn from_file(
        file: ItemFile,
        path: &Path,
        files: &ProjectFiles,
    ) -> Result<Self, LoadError> {
        let inherited = file.inheritance(path, files).await?;
        Ok(file.into_item(inherited, files))
    }

    fn before_saving(&mut self, path: &Path) {
        if self.id.trim().is_empty() {
            self.id = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        }
        text_file::forget_self(&mut self.base);
    }
}

/// The kind of the item in an inspector field, if that holds a valid one.
pub(super) fn kind_of(item: &Option<ItemResource>) -> Option<ItemKind> {
    item.as_ref()?.state().data_ref()?.kind().ok()
}

/// Like [`kind_of`], or else the mistake in `field`.
pub(super) fn required_kind(field: &str, item: &Option<ItemResource>) -> Result<ItemKind, String> {
    kind_of(item).ok_or_else(|| {
        let unfit = || format!("field {field}: its item is not set, or has a mistake of its own.");
        text_file::broken(field, item).unwrap_or_else(unfit)
    })
}

/// The item that `text` refers to, once it has loaded or failed.
pub(super) async fn loaded_item(
    text: Option<&str>,
    references: &mut References,
    files: &ProjectFiles,
) -> Option<ItemResource> {
    let item: ItemResource = references.resolve(text, files)?;
    let _ = item.clone().await;
    Some(item)
}
