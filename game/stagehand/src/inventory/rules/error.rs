//! Why an item or an inventory could not be made, and why an exact change was refused.

use super::{ItemId, ItemKind, MAX_SLOTS};

/// A mistake in the definition of an item or a bag. The caller knows the file, and adds it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InventoryError {
    /// An item's id is blank.
    #[error("The id is blank. Give the item one, such as \"stone\".")]
    BlankId,
    /// An item's stack limit is 0.
    #[error("The stack limit of \"{0}\" is 0. Set it to 1 or more.")]
    ZeroLimit(ItemId),
    /// A bag has no slots, or more than [`MAX_SLOTS`].
    #[error("The bag has {0} slots. Give it from 1 to {MAX_SLOTS}.")]
    SlotCount(usize),
    /// A bag's hotbar is wider than the bag.
    #[error(
        "The hotbar width is {width}, but the bag has {slots} slots. Set it to {slots} or less."
    )]
    HotbarWidth {
        /// The width asked for.
        width: usize,
        /// The bag's slots.
        slots: usize,
    },
}

/// Why an exact change was refused. Nothing was changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Shortfall {
    /// This many of the item would not fit.
    #[error("There is no room for {1} of \"{0}\".")]
    NoRoom(ItemId, u32),
    /// This many of the item are not there.
    #[error("It takes {1} more of \"{0}\".")]
    Missing(ItemId, u32),
}

impl Shortfall {
    pub(super) fn no_room(item: &ItemKind, count: u64) -> Self {
        Self::NoRoom(item.id().clone(), count.try_into().unwrap_or(u32::MAX))
    }

    pub(super) fn missing(item: &ItemKind, count: u64) -> Self {
        Self::Missing(item.id().clone(), count.try_into().unwrap_or(u32::MAX))
    }
}
