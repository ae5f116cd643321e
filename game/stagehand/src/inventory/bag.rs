//! The bag resource.

use super::{
    item::{loaded_item, required_kind},
    item_count::CountFile,
    Inventory, InventoryError, ItemResource, TagFilter,
};
use crate::{
    macros::derives::*,
    text_file::{self, text_resource, ProjectFiles, References, TextResource},
};
use fyrox::{
    asset::{state::LoadError, Resource},
    resource::texture::TextureResource,
};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeSet, path::Path};

const VERSION: u32 = 2;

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
    /// The most that its items may weigh. With 0 there is no limit.
    #[reflect(min_value = 0.0, max_value = 1_000_000.0, step = 1.0)]
    pub weight_limit: f32,
    /// The slots of equipment. A bag that has any has no others, and no hotbar.
    pub named_slots: Vec<NamedSlot>,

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
        #[reflect(min_value = 1.0, step = 1.0)]
        count: u32 = 1,
    }
}

row! {
    /// A slot of equipment.
    #[non_exhaustive]
    NamedSlot "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c6023" {
        /// Its name in code, such as "weapon".
        name: String,
        /// What the player sees it called. With none, that is its name.
        label: String,
        /// It takes only items with one of these tags. With none it takes all.
        accepts: Vec<String>,
        /// Shown dimly while it is empty, to say what it takes.
        picture: Option<TextureResource>,
        /// The most that it holds, such as 1 ring or 64 arrows.
        #[reflect(min_value = 1.0, max_value = 1_000_000.0, step = 1.0)]
        limit: u32 = 1,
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
            weight_limit: 0.0,
            named_slots: Vec::new(),
            references: References::default(),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Bag", default, deny_unknown_fields)]
pub(crate) struct BagFile {
    version: u32,
    slots: u32,
    hotbar_width: u32,
    accepts: Vec<String>,
    slot_filters: Vec<SlotFilter>,
    contents: Vec<CountFile>,
    weight_limit: f32,
    named_slots: Vec<NamedSlotFile>,
}

#[derive(Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct NamedSlotFile {
    name: String,
    label: String,
    accepts: Vec<String>,
    picture: Option<String>,
    limit: u32,
}

impl NamedSlotFile {
    fn of(slot: &NamedSlot, references: &References) -> Self {
        let NamedSlot { name, label, accepts, picture, limit } = slot.clone();
        Self { name, label, accepts, picture: references.text(&picture), limit }
    }
}

impl Default for NamedSlotFile {
    fn default() -> Self {
        Self::of(&NamedSlot::default(), &References::default())
    }
}

impl Default for BagFile {
    fn default() -> Self {
        Bag::default().to_file()
    }
}

impl Bag {
    /// An inventory of this shape, with nothing in it.
    pub fn empty(&self) -> Result<Inventory, InventoryError> {
        let mut inventory = match self.named_slots.len() {
            0 => Inventory::new(self.slots as usize, self.hotbar_width as usize)?,
            named => Inventory::new(named, 0)?,
        };
        inventory.set_filter(TagFilter::any_of(&self.accepts));
        inventory.set_weight_limit(Some(self.weight_limit).filter(|&limit| limit > 0.0));
        for SlotFilter { first, last, tags } in &self.slot_filters {
            inventory.set_slot_filter(
                *first as usize..(*last as usize).saturating_add(1),
                TagFilter::any_of(tags),
            );
        }
        for (at, slot) in self.named_slots.iter().enumerate() {
            inventory.name_next_slot(&slot.name, slot.limit);
            inventory.set_slot_filter(at..at + 1, TagFilter::any_of(&slot.accepts));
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
            let kind = match required_kind(&field, &stack.item) {
                Ok(kind) => kind,
                Err(mistake) => {
                    mistakes.push(mistake);
                    left_out.push(row);
                    continue;
                }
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
        if !(0.0..f32::INFINITY).contains(&self.weight_limit) {
            mistakes.push(format!(
                "field weight_limit: it is {}. Set it to 0 or more.",
                self.weight_limit
            ));
        }
        let mut names = BTreeSet::new();
        for (slot, row) in self.named_slots.iter().zip(1..) {
            let field = format!("named_slots, row {row}");
            if slot.name.trim().is_empty() || !names.insert(&slot.name) {
                mistakes.push(format!("field {field}: give it a name of its own."));
            }
            if slot.limit == 0 {
                mistakes.push(format!("field {field}: its limit is 0. Set it to 1 or more."));
            }
            mistakes.extend(text_file::broken(&field, &slot.picture));
        }
        mistakes
    }
}

text_resource!(Bag);

impl TextResource for Bag {
    const EXTENSION: &'static [&'static str] = &["bag"];

    type File = BagFile;

    fn to_file(&self) -> BagFile {
        let references = &self.references;
        let stack = |stack: &StartingStack| CountFile {
            item: references.text(&stack.item),
            count: stack.count,
        };
        BagFile {
            version: VERSION,
            slots: self.slots,
            hotbar_width: self.hotbar_width,
            accepts: self.accepts.clone(),
            slot_filters: self.slot_filters.clone(),
            contents: self.contents.iter().map(stack).collect(),
            weight_limit: self.weight_limit,
            named_slots: self
                .named_slots
                .iter()
                .map(|it| NamedSlotFile::of(it, references))
                .collect(),
        }
    }

    async fn from_file(file: BagFile, _: &Path, files: &ProjectFiles) -> Result<Self, LoadError> {
        text_file::check_version(file.version, VERSION)?;
        let mut references = References::default();
        let mut contents = Vec::new();
        for CountFile { item, count } in file.contents {
            let item = loaded_item(item.as_deref(), &mut references, files).await;
            contents.push(StartingStack { item, count });
        }
        let mut named_slots = Vec::new();
        for NamedSlotFile { name, label, accepts, picture, limit } in file.named_slots {
            let picture = references.resolve(picture.as_deref(), files);
            named_slots.push(NamedSlot { name, label, accepts, picture, limit });
        }
        Ok(Self {
            slots: file.slots,
            hotbar_width: file.hotbar_width,
            accepts: file.accepts,
            slot_filters: file.slot_filters,
            contents,
            weight_limit: file.weight_limit,
            named_slots,
            references,
        })
    }
}
