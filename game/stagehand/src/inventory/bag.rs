//! The bag resource.

use super::{
    file::{self, text_resource, References},
    item::kind_of,
    Inventory, InventoryError, ItemResource, TagFilter,
};
use crate::macros::derives::*;
use fyrox::asset::{manager::ResourceManager, state::LoadError, Resource};
use serde::{Deserialize, Serialize};

/// A `.bag` file.
pub type BagResource = Resource<Bag>;

/// The shape of an inventory, and what it holds in a new game.
#[derive(Visit, Reflect, Debug, Clone, PartialEq, TypeUuidProvider)]
#[type_uuid(id = "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c6002")]
#[visit(optional)]
pub struct Bag {
    /// The number of slots, the hotbar's included.
    #[reflect(min_value = 1.0, max_value = 65_536.0, step = 1.0)]
    pub slots: u32,
    /// How many of the first slots are the hotbar. A chest has 0.
    #[reflect(min_value = 0.0, max_value = 64.0, step = 1.0)]
    pub hotbar_width: u32,
    /// The bag takes only items with one of these tags. With none it takes all.
    pub accepts: Vec<String>,
    /// Runs of slots that take only items with certain tags.
    pub slot_filters: Vec<SlotFilter>,
    /// What it holds in a new game.
    pub contents: Vec<StartingStack>,

    #[visit(skip)]
    #[reflect(hidden)]
    references: References,
}

/// A run of slots that takes only items with certain tags.
#[derive(
    Visit, Reflect, Debug, Clone, Default, PartialEq, TypeUuidProvider, Serialize, Deserialize,
)]
#[type_uuid(id = "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c6003")]
#[visit(optional)]
#[serde(default, deny_unknown_fields)]
pub struct SlotFilter {
    /// The first slot of the run, counted from 0.
    pub first: u32,
    /// The last slot of the run.
    pub last: u32,
    /// An item needs one of these tags.
    pub tags: Vec<String>,
}

row! {
    /// Some of one item.
    StartingStack "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c6004" {
        /// Which item it is.
        item: Option<ItemResource>,
        /// How many there are.
        count: u32,
    }
}

impl Default for Bag {
    fn default() -> Self {
        Self {
            slots: 36,
            hotbar_width: 9,
            accepts: Vec::new(),
            slot_filters: Vec::new(),
            contents: Vec::new(),
            references: References::default(),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Bag", default, deny_unknown_fields)]
struct BagFile {
    version: u32,
    slots: u32,
    hotbar_width: u32,
    accepts: Vec<String>,
    slot_filters: Vec<SlotFilter>,
    contents: Vec<StackFile>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StackFile {
    item: Option<String>,
    #[serde(default = "one")]
    count: u32,
}

fn one() -> u32 {
    1
}

impl Default for BagFile {
    fn default() -> Self {
        Bag::default().to_file()
    }
}

text_resource!(Bag, BagLoader, "bag");

impl Bag {
    /// An inventory of this shape, with nothing in it.
    pub fn empty(&self) -> Result<Inventory, InventoryError> {
        let mut inventory = Inventory::new(self.slots as usize, self.hotbar_width as usize)?;
        inventory.set_filter(TagFilter::any_of(&self.accepts));
        for SlotFilter { first, last, tags } in &self.slot_filters {
            inventory.set_slot_filter(
                *first as usize..(*last as usize).saturating_add(1),
                TagFilter::any_of(tags),
            );
        }
        Ok(inventory)
    }

    /// Adds these rows of the starting contents, and a line to `mistakes` for each that did not go in
    /// whole. Returns the rows whose item is not there.
    pub(super) fn fill(
        &self,
        inventory: &mut Inventory,
        rows: &[usize],
        mistakes: &mut Vec<String>,
    ) -> Vec<usize> {
        let mut left_out = Vec::new();
        for (row, stack) in rows.iter().filter_map(|&row| Some((row, self.contents.get(row)?))) {
            let field = format!("contents, row {}", row + 1);
            let Some(kind) = kind_of(&stack.item) else {
                let unfit =
                    || format!("field {field}: its item is not set, or has a mistake of its own.");
                mistakes.push(file::broken(&field, &stack.item).unwrap_or_else(unfit));
                left_out.push(row);
                continue;
            };
            let left = inventory.add(&kind, stack.count);
            if left > 0 {
                let id = kind.id();
                mistakes.push(format!(
                    "field {field}: {left} of \"{id}\" do not fit. Lower the count."
                ));
            }
        }
        left_out
    }

    pub(crate) fn mistakes(&self) -> Vec<String> {
        let mut mistakes = Vec::new();
        let rows: Vec<usize> = (0..self.contents.len()).collect();
        match self.empty() {
            Ok(mut inventory) => _ = self.fill(&mut inventory, &rows, &mut mistakes),
            Err(error) => mistakes.push(format!("field slots or hotbar_width: {error}")),
        }
        for (filter, row) in self.slot_filters.iter().zip(1..) {
            if filter.first > filter.last || filter.last >= self.slots {
                mistakes.push(format!(
                    "field slot_filters, row {row}: its slots are reversed or not in the bag."
                ));
            }
        }
        mistakes
    }

    fn to_file(&self) -> BagFile {
        let stack = |stack: &StartingStack| StackFile {
            item: self.references.text(&stack.item),
            count: stack.count,
        };
        BagFile {
            version: file::VERSION,
            slots: self.slots,
            hotbar_width: self.hotbar_width,
            accepts: self.accepts.clone(),
            slot_filters: self.slot_filters.clone(),
            contents: self.contents.iter().map(stack).collect(),
        }
    }

    async fn from_file(file: BagFile, resources: &ResourceManager) -> Result<Self, LoadError> {
        file::check_version(file.version)?;
        let (mut references, mut contents) = (References::default(), Vec::new());
        for StackFile { item, count } in file.contents {
            let item: Option<ItemResource> = references.resolve(item.as_deref(), resources);
            if let Some(item) = item.clone() {
                let _ = item.await;
            }
            contents.push(StartingStack { item, count });
        }
        Ok(Self {
            slots: file.slots,
            hotbar_width: file.hotbar_width,
            accepts: file.accepts,
            slot_filters: file.slot_filters,
            contents,
            references,
        })
    }
}
