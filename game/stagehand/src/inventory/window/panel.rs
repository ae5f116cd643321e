//! What a bag window can show beside the player's bag.

use crate::{
    inventory::{BagResource, RecipeResource, ShopResource},
    macros::derives::*,
    screen::Screen,
};
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// A titled part of the bag window.
#[derive(
    Visit, Reflect, Debug, Clone, PartialEq, TypeUuidProvider, AsRefStr, EnumString, VariantNames,
)]
#[type_uuid(id = "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c602e")]
#[non_exhaustive]
pub enum Panel {
    /// What the player wears. It is left out if the Inventory Manager has no Equipment.
    #[non_exhaustive]
    Equipment {
        /// Its heading. Empty means "Equipment".
        title: String,
    },
    /// Any other inventory, such as a chest's.
    #[non_exhaustive]
    Inventory {
        /// Its heading. Empty means "Chest".
        title: String,
        /// The name of the inventory in the save.
        name: String,
        /// Its shape and starting contents, if it has no bag yet.
        bag: Option<BagResource>,
    },
    /// Recipes that the player can craft from the bag.
    #[non_exhaustive]
    Crafting {
        /// Its heading. Empty means "Crafting".
        title: String,
        /// The recipes, in the order that they are listed.
        recipes: Vec<Option<RecipeResource>>,
    },
    /// A shop that the player can buy from and sell to.
    #[non_exhaustive]
    Shop {
        /// Its heading. Empty means "Shop".
        title: String,
        /// The name of its stock in the save.
        name: String,
        /// What it deals in.
        shop: Option<ShopResource>,
    },
}

impl Default for Panel {
    fn default() -> Self {
        Self::equipment()
    }
}

impl Panel {
    /// What the player wears.
    pub fn equipment() -> Self {
        Self::Equipment { title: String::new() }
    }

    /// The [inventory](crate::inventory::Inventories::named) called `name`.
    pub fn inventory(name: &str, bag: &Option<BagResource>) -> Self {
        Self::Inventory { title: String::new(), name: name.to_owned(), bag: bag.clone() }
    }

    /// These recipes.
    pub fn crafting(recipes: &[Option<RecipeResource>]) -> Self {
        Self::Crafting { title: String::new(), recipes: recipes.to_vec() }
    }

    /// The [shop](crate::inventory::Inventories::shop) whose stock is called `name`.
    pub fn shop(name: &str, shop: &Option<ShopResource>) -> Self {
        Self::Shop { title: String::new(), name: name.to_owned(), shop: shop.clone() }
    }

    /// The same panel with another heading.
    #[must_use]
    pub fn titled(mut self, heading: impl Into<String>) -> Self {
        let (Self::Equipment { title }
        | Self::Inventory { title, .. }
        | Self::Crafting { title, .. }
        | Self::Shop { title, .. }) = &mut self;
        *title = heading.into();
        self
    }

    /// Its heading, unless that is left to the default.
    pub(crate) fn title(&self) -> Option<&str> {
        let (Self::Equipment { title }
        | Self::Inventory { title, .. }
        | Self::Crafting { title, .. }
        | Self::Shop { title, .. }) = self;
        Some(title.as_str()).filter(|title| !title.is_empty())
    }

    /// What is written above it.
    pub(super) fn heading(&self, screen: &Screen) -> String {
        match (self.title(), self) {
            (Some(title), _) => screen.say(title, &[]),
            (None, Self::Equipment { .. }) => screen.say("Equipment", &[]),
            (None, Self::Inventory { .. }) => screen.say("Chest", &[]),
            (None, Self::Crafting { .. }) => screen.say("Crafting", &[]),
            (None, Self::Shop { .. }) => screen.say("Shop", &[]),
        }
    }

    /// A line for each field of these panels that is not set.
    pub(crate) fn mistakes(panels: &[Self]) -> Vec<String> {
        let mut mistakes = Vec::new();
        for (panel, row) in panels.iter().zip(1..) {
            let mistake = match panel {
                Self::Inventory { name, .. } | Self::Shop { name, .. } if name.is_empty() => {
                    "it has no name"
                }
                Self::Shop { shop: None, .. } => "its shop is not set",
                Self::Crafting { recipes, .. } if recipes.contains(&None) => "a recipe is not set",
                _ => continue,
            };
            mistakes.push(format!("field Panels, row {row}: {mistake}."));
        }
        mistakes
    }
}
