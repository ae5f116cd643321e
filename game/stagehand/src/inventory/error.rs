//! Why something that a player does with items did not happen.

use super::{ItemId, Shortfall};
use fyrox::plugin::error::GameError;

/// Why nothing was used, dropped, crafted, bought or sold. Nothing was changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ItemError {
    /// Items are missing, or there is no room for them.
    #[error(transparent)]
    Shortfall(#[from] Shortfall),
    /// The slot holds nothing.
    #[error("The slot is empty.")]
    EmptySlot,
    /// The inventory's rule does not let the item go.
    #[error("\"{0}\" cannot be moved now.")]
    Refused(ItemId),
    /// The item has no use, and no slot of the equipment takes it.
    #[error("\"{0}\" cannot be used.")]
    NoUse(ItemId),
    /// The item is marked as not droppable.
    #[error("\"{0}\" cannot be dropped.")]
    Undroppable(ItemId),
    /// No Dropper script allows dropping.
    #[error("Nothing can be dropped here.")]
    NoDropper,
    /// The shop has no price for the item.
    #[error("\"{0}\" is not for sale.")]
    NotForSale(ItemId),
    /// The shop has too few of the item.
    #[error("\"{0}\" is sold out.")]
    SoldOut(ItemId),
    /// The shop pays nothing for the item.
    #[error("The shop does not buy \"{0}\".")]
    NotWanted(ItemId),
    /// The recipe or the shop is not set, did not load, or has a mistake. This has been logged.
    #[error("{0}")]
    Unusable(String),
}

impl ItemError {
    /// The item that it is about.
    pub(super) fn item(&self) -> Option<&ItemId> {
        match self {
            Self::Shortfall(Shortfall::NoRoom(id, _) | Shortfall::Missing(id, _))
            | Self::Refused(id)
            | Self::NoUse(id)
            | Self::Undroppable(id)
            | Self::NotForSale(id)
            | Self::SoldOut(id)
            | Self::NotWanted(id) => Some(id),
            Self::EmptySlot | Self::NoDropper | Self::Unusable(_) => None,
        }
    }
}

impl From<ItemError> for GameError {
    fn from(error: ItemError) -> Self {
        Self::user(error)
    }
}
