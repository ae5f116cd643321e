//! What a slot can hold.

use super::InventoryError;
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

/// What the rules know of an item. Cloning it does not allocate. Kinds with one id are equal.
#[derive(Clone, Debug)]
pub struct ItemKind(Arc<Definition>);

#[derive(Clone, Debug)]
struct Definition {
    id: ItemId,
    limit: u32,
    tags: Vec<String>,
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
        let tags = Vec::new();
        Ok(Self(Arc::new(Definition { id, limit, tags })))
    }

    /// The same item with these tags.
    #[must_use]
    pub fn with_tags(mut self, tags: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Arc::make_mut(&mut self.0).tags = tags.into_iter().map(Into::into).collect();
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
}

impl PartialEq for ItemKind {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.id() == other.id()
    }
}

impl Eq for ItemKind {}

/// The contents of a filled slot: from 1 to the limit of one item.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stack {
    pub(super) item: ItemKind,
    pub(super) count: u32,
}

impl Stack {
    /// Which item it is.
    pub fn item(&self) -> &ItemKind {
        &self.item
    }

    /// How many there are.
    pub fn count(&self) -> u32 {
        self.count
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
