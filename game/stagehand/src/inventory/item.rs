//! The item resource.

use super::{
    file::{self, text_resource, References},
    InventoryError, ItemKind,
};
use fyrox::{
    asset::{manager::ResourceManager, state::LoadError, Resource},
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    resource::{model::ModelResource, texture::TextureResource},
};
use serde::{Deserialize, Serialize};

/// An `.item` file.
pub type ItemResource = Resource<Item>;

/// A kind of thing that inventories hold. How many there are is the inventory's business.
#[derive(Visit, Reflect, Debug, Clone, PartialEq, TypeUuidProvider)]
#[type_uuid(id = "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c6001")]
#[visit(optional)]
pub struct Item {
    /// The name of the item in saves and code. Never change it once players have saves.
    pub id: String,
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

    #[visit(skip)]
    #[reflect(hidden)]
    references: References,
}

impl Default for Item {
    fn default() -> Self {
        Self {
            id: String::new(),
            name: String::new(),
            icon: None,
            description: String::new(),
            stack_limit: 64,
            tags: Vec::new(),
            world_prefab: None,
            references: References::default(),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Item", default, deny_unknown_fields)]
struct ItemFile {
    version: u32,
    id: String,
    name: String,
    icon: Option<String>,
    description: String,
    stack_limit: u32,
    tags: Vec<String>,
    world_prefab: Option<String>,
}

impl Default for ItemFile {
    fn default() -> Self {
        Item::default().to_file()
    }
}

text_resource!(Item, ItemLoader, "item");

impl Item {
    /// The item as the rules of an inventory know it.
    pub fn kind(&self) -> Result<ItemKind, InventoryError> {
        Ok(ItemKind::new(self.id.as_str(), self.stack_limit)?.with_tags(&self.tags))
    }

    pub(crate) fn mistakes(&self) -> Vec<String> {
        let rules = self.kind().err().map(|error| match error {
            InventoryError::BlankId => format!("field id: {error}"),
            _ => format!("field stack_limit: {error}"),
        });
        let files =
            [file::broken("icon", &self.icon), file::broken("world_prefab", &self.world_prefab)];
        [rules].into_iter().chain(files).flatten().collect()
    }

    fn to_file(&self) -> ItemFile {
        ItemFile {
            version: file::VERSION,
            id: self.id.clone(),
            name: self.name.clone(),
            icon: self.references.text(&self.icon),
            description: self.description.clone(),
            stack_limit: self.stack_limit,
            tags: self.tags.clone(),
            world_prefab: self.references.text(&self.world_prefab),
        }
    }

    /// It does not wait for the prefab, whose pickup waits for this item.
    async fn from_file(file: ItemFile, resources: &ResourceManager) -> Result<Self, LoadError> {
        file::check_version(file.version)?;
        let mut references = References::default();
        Ok(Self {
            icon: references.resolve(file.icon.as_deref(), resources),
            world_prefab: references.resolve(file.world_prefab.as_deref(), resources),
            id: file.id,
            name: file.name,
            description: file.description,
            stack_limit: file.stack_limit,
            tags: file.tags,
            references,
        })
    }
}

/// The kind of the item in an inspector field, if that holds a valid one.
pub(super) fn kind_of(item: &Option<ItemResource>) -> Option<ItemKind> {
    item.as_ref()?.state().data_ref()?.kind().ok()
}
