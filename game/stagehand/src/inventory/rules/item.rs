//! What a slot can hold.

use super::{limits::Weight, InventoryError, StackData};
use serde::{Deserialize, Serialize};
use std::borrow::Borrow;
use std::fmt;
use std::sync::Arc;

/// The stable text that names an item in saves. Cloning it does not allocate.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct ItemId(Arc<str>);

impl ItemId {
    /// The id as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<&str> for ItemId {
    fn from(id: &str) -> Self {
        Self(id.into())
    }
}

impl From<String> for ItemId {
    fn from(id: String) -> Self {
        Self(id.into())
    }
}

impl From<ItemId> for String {
    fn from(id: ItemId) -> Self {
        id.as_str().to_owned()
    }
}

impl Borrow<str> for ItemId {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for ItemId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// What the rules know of an item, with the data that a stack of it gets. Cloning it does not allocate.
/// Kinds with one id are equal, whatever their data.
#[derive(Clone, Debug)]
pub struct ItemKind(Arc<Definition>);

#[derive(Clone, Debug)]
struct Definition {
    id: ItemId,
    limit: u32,
    tags: Arc<[String]>,
    weight: Weight,
    is_droppable: bool,
    data: StackData,
}

impl ItemKind {
    /// An item with no tags, of which one slot holds up to `limit`.
    pub fn new(id: impl Into<ItemId>, limit: u32) -> Result<Self, InventoryError> {
        let id = id.into();
        if id.as_str().trim().is_empty() {
            return Err(InventoryError::BlankId);
        }
        if limit == 0 {
            return Err(InventoryError::ZeroLimit(id));
        }
        Ok(Self(Arc::new(Definition {
            id,
            limit,
            tags: Arc::default(),
            weight: Weight::default(),
            is_droppable: true,
            data: StackData::default(),
        })))
    }

    /// The same item with these tags.
    #[must_use]
    pub fn with_tags(mut self, tags: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Arc::make_mut(&mut self.0).tags = tags.into_iter().map(Into::into).collect();
        self
    }

    /// The same item, of which one weighs this much. A negative weight or NaN counts as 0.
    #[must_use]
    pub fn with_weight(mut self, weight: f32) -> Self {
        Arc::make_mut(&mut self.0).weight = Weight::from(weight);
        self
    }

    /// The same item with this data, which each stack that is added as it gets.
    #[must_use]
    pub fn with_data(mut self, data: StackData) -> Self {
        if self.0.data != data {
            Arc::make_mut(&mut self.0).data = data;
        }
        self
    }

    /// The same item, which the player can or cannot drop.
    #[must_use]
    pub fn with_droppable(mut self, is_droppable: bool) -> Self {
        Arc::make_mut(&mut self.0).is_droppable = is_droppable;
        self
    }

    /// The item's id.
    pub fn id(&self) -> &ItemId {
        &self.0.id
    }

    /// The most that one slot holds.
    pub fn limit(&self) -> u32 {
        self.0.limit
    }

    /// Whether the item has this tag.
    pub fn has_tag(&self, tag: &str) -> bool {
        self.0.tags.iter().any(|own| own == tag)
    }

    /// What one of it weighs.
    pub fn weight(&self) -> f32 {
        self.0.weight.into()
    }

    /// Whether the player can drop it.
    pub fn is_droppable(&self) -> bool {
        self.0.is_droppable
    }

    /// The data of the stack that this kind came from, or that a stack of it will get.
    pub fn data(&self) -> &StackData {
        &self.0.data
    }

    /// Whether both can share a slot: they are one item, with equal data.
    pub fn stacks_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || (self.id() == other.id() && self.data() == other.data())
    }

    pub(super) fn weight_of(&self, count: u32) -> Weight {
        self.0.weight.times(count)
    }
}

impl PartialEq for ItemKind {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.id() == other.id()
    }
}

impl Eq for ItemKind {}

/// The contents of a filled slot: from 1 to the limit of one item, all with the same data.
#[derive(Clone, Debug)]
pub struct Stack {
    pub(super) item: ItemKind,
    pub(super) count: u32,
}

impl PartialEq for Stack {
    fn eq(&self, other: &Self) -> bool {
        self.count == other.count && self.item.stacks_with(&other.item)
    }
}

impl Eq for Stack {}

impl Stack {
    /// `count` of `item`, in as few stacks as hold them.
    pub(crate) fn all_of(item: &ItemKind, count: u32) -> impl Iterator<Item = Self> + '_ {
        let starts = (0..count).step_by(item.limit() as usize);
        starts.map(move |start| Self { item: item.clone(), count: item.limit().min(count - start) })
    }

    /// Which item it is. That has the stack's data, so adding it elsewhere keeps the data.
    pub fn item(&self) -> &ItemKind {
        &self.item
    }

    /// How many there are.
    pub fn count(&self) -> u32 {
        self.count
    }

    /// The stack's own data.
    pub fn data(&self) -> &StackData {
        self.item.data()
    }

    pub(super) fn weight(&self) -> Weight {
        self.item.weight_of(self.count)
    }

    pub(super) fn room(&self) -> u32 {
        self.item.limit() - self.count
    }
}

/// Which items a slot or a bag accepts. The default accepts all.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TagFilter(Option<Arc<[String]>>);

impl TagFilter {
    /// Accepts items that have at least one of `tags`. With no tags it accepts all.
    pub fn any_of(tags: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let tags: Arc<[String]> = tags.into_iter().map(Into::into).collect();
        Self((!tags.is_empty()).then_some(tags))
    }

    /// Accepts no item.
    pub(crate) fn nothing() -> Self {
        Self(Some(Arc::new([])))
    }

    pub(super) fn accepts(&self, item: &ItemKind) -> bool {
        let tags = self.0.as_ref();
        tags.is_none_or(|tags| tags.iter().any(|tag| item.has_tag(tag)))
    }

    pub(super) fn is_open(&self) -> bool {
        self.0.is_none()
    }
}
