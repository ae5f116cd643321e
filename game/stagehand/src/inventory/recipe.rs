//! The recipe resource, and crafting.

use super::{
    item_count::{counts_from_file, counts_to_file, goods_of, CountFile},
    Goods, Inventories, ItemCount, ItemError, ItemEvent, SharedInventory,
};
use crate::{
    macros::derives::*,
    text_file::{self, text_resource, ProjectFiles, References, TextResource},
};
use fyrox::asset::{state::LoadError, Resource};
use serde::{Deserialize, Serialize};
use std::path::Path;

const VERSION: u32 = 1;

/// A `.recipe` file.
pub type RecipeResource = Resource<Recipe>;

/// Items that the player can turn into others.
#[derive(Visit, Reflect, Debug, Clone, Default, PartialEq, TypeUuidProvider)]
#[type_uuid(id = "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c6025")]
#[visit(optional)]
pub struct Recipe {
    /// What the player sees it called. With none, that is the name of its first output.
    pub name: String,
    /// What it uses up.
    pub inputs: Vec<ItemCount>,
    /// What it makes.
    pub outputs: Vec<ItemCount>,

    #[visit(skip)]
    #[reflect(hidden)]
    references: References,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(rename = "Recipe", default, deny_unknown_fields)]
pub(crate) struct RecipeFile {
    version: u32,
    name: String,
    inputs: Vec<CountFile>,
    outputs: Vec<CountFile>,
}

/// A recipe with no mistake in it.
#[derive(Debug, Clone)]
pub(crate) struct CheckedRecipe {
    pub name: String,
    pub inputs: Goods,
    pub outputs: Goods,
}

impl Recipe {
    pub(crate) fn checked(&self) -> Result<CheckedRecipe, Vec<String>> {
        let mut mistakes = Vec::new();
        let inputs = goods_of("inputs", &self.inputs, &mut mistakes);
        let outputs = goods_of("outputs", &self.outputs, &mut mistakes);
        for (field, rows) in [("inputs", &self.inputs), ("outputs", &self.outputs)] {
            if rows.is_empty() {
                mistakes.push(format!("field {field}: it is empty. Add a row."));
            }
        }
        if !mistakes.is_empty() {
            return Err(mistakes);
        }
        Ok(CheckedRecipe { name: self.name.clone(), inputs, outputs })
    }
}

text_resource!(Recipe);

impl TextResource for Recipe {
    const EXTENSION: &'static [&'static str] = &["recipe"];

    type File = RecipeFile;

    fn to_file(&self) -> RecipeFile {
        RecipeFile {
            version: VERSION,
            name: self.name.clone(),
            inputs: counts_to_file(&self.inputs, &self.references),
            outputs: counts_to_file(&self.outputs, &self.references),
        }
    }

    async fn from_file(
        file: RecipeFile,
        _: &Path,
        files: &ProjectFiles,
    ) -> Result<Self, LoadError> {
        text_file::check_version(file.version, VERSION)?;
        let mut references = References::default();
        let inputs = counts_from_file(file.inputs, &mut references, files).await;
        let outputs = counts_from_file(file.outputs, &mut references, files).await;
        Ok(Self { name: file.name, inputs, outputs, references })
    }
}

impl Inventories {
    /// Crafts a recipe `times` over in `inventory`, or changes nothing. The inputs stay unless all the
    /// outputs fit.
    pub fn craft(
        &self,
        recipe: &Option<RecipeResource>,
        times: u32,
        inventory: &SharedInventory,
    ) -> Result<(), ItemError> {
        let checked = self.checked(recipe, Recipe::checked)?;
        inventory.lock().exchange(&checked.inputs, &checked.outputs, times)?;
        self.announce_crafted(recipe, times, inventory);
        Ok(())
    }

    /// Crafts a recipe as often as the inputs and the room allow, and returns how often. If that is not
    /// even once, the error says why.
    pub fn craft_all(
        &self,
        recipe: &Option<RecipeResource>,
        inventory: &SharedInventory,
    ) -> Result<u32, ItemError> {
        let checked = self.checked(recipe, Recipe::checked)?;
        let times = inventory.lock().exchange_all(&checked.inputs, &checked.outputs)?;
        self.announce_crafted(recipe, times, inventory);
        Ok(times)
    }

    fn announce_crafted(
        &self,
        recipe: &Option<RecipeResource>,
        times: u32,
        inventory: &SharedInventory,
    ) {
        if let Some(recipe) = recipe.clone().filter(|_| times > 0) {
            self.announce(ItemEvent::Crafted { inventory: inventory.clone(), recipe, times });
        }
    }
}
