//! The loot table resource.

mod checked;
mod file;
mod odds;

pub use odds::LootOdds;

use super::{Inventories, InventoryAccess, ItemResource, Stack};
use crate::{
    context::{service, Context},
    macros::derives::*,
    text_file::References,
    Random,
};
use fyrox::{asset::Resource, rand::Rng};

/// A `.loot` file.
pub type LootResource = Resource<LootTable>;

/// What an enemy or a chest may give.
#[derive(Visit, Reflect, Debug, Clone, PartialEq, TypeUuidProvider)]
#[type_uuid(id = "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c6028")]
#[visit(optional)]
pub struct LootTable {
    /// How likely one roll is to give each item.
    #[visit(skip)]
    pub odds: LootOdds,
    /// The fewest picks from Entries in one roll.
    #[reflect(min_value = 0.0, max_value = 10_000.0, step = 1.0)]
    pub min_picks: u32,
    /// The most picks from Entries in one roll.
    #[reflect(min_value = 0.0, max_value = 10_000.0, step = 1.0)]
    pub max_picks: u32,
    /// Each pick chooses one of these rows, by their weights.
    pub entries: Vec<LootEntry>,
    /// Rows that every roll gives, whatever their weights.
    pub always: Vec<LootEntry>,

    #[visit(skip)]
    #[reflect(hidden)]
    references: References,
}

row! {
    /// An item, another table, or with neither of them, nothing.
    #[non_exhaustive]
    LootEntry "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c6029" {
        /// The item that it gives.
        item: Option<ItemResource>,
        /// A table that it rolls, in place of an item.
        table: Option<LootResource>,
        /// How likely it is to be picked, beside the weights of the other rows.
        #[reflect(min_value = 0.0, max_value = 1_000_000.0, step = 1.0)]
        weight: f32 = 1.0,
        /// The fewest of the item, or the fewest rolls of the table.
        #[reflect(min_value = 0.0, max_value = 1_000_000.0, step = 1.0)]
        min: u32 = 1,
        /// The most of the item, or the most rolls of the table.
        #[reflect(min_value = 0.0, max_value = 1_000_000.0, step = 1.0)]
        max: u32 = 1,
        /// Numbers that are rolled for each stack that it gives.
        data: Vec<DataRoll>,
    }
}

row! {
    /// A whole number in a stack's data, chosen by chance.
    #[derive(serde::Serialize, serde::Deserialize)]
    #[serde(deny_unknown_fields)]
    #[non_exhaustive]
    DataRoll "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c602a" {
        /// Its name in the stack's data, such as "damage".
        name: String,
        /// The lowest value.
        min: i32,
        /// The highest value.
        max: i32,
    }
}

impl Default for LootTable {
    fn default() -> Self {
        Self {
            odds: LootOdds::default(),
            min_picks: 1,
            max_picks: 1,
            entries: Vec::new(),
            always: Vec::new(),
            references: References::default(),
        }
    }
}

impl LootTable {
    /// Rolls a table once, with the stream `loot` of the run's [random numbers](Random). An empty field
    /// gives nothing. So does a table with a mistake in it, which is logged.
    pub fn roll(table: &Option<LootResource>, ctx: &mut impl Context) -> Vec<Stack> {
        let mut random = service::<Random>(ctx.caller().plugins).stream("loot");
        ctx.inventories().roll(table, &mut random)
    }
}

impl Inventories {
    /// Like [`LootTable::roll`], with random numbers of your own.
    pub fn roll(&self, table: &Option<LootResource>, random: &mut impl Rng) -> Vec<Stack> {
        let mut stacks = Vec::new();
        if table.is_some() {
            if let Ok(table) = self.checked(table, LootTable::checked) {
                table.roll(random, &mut stacks);
            }
        }
        stacks
    }
}
