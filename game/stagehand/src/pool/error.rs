//! Why a spawn or a release did nothing.

use fyrox::plugin::error::GameError;
use std::sync::Arc;

/// Why nothing was spawned. Names are shared, so that a refusal every frame allocates nothing.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SpawnError {
    /// The prefab field was left empty.
    #[error("A script spawned from an empty prefab field. Set it in the inspector.")]
    NoPrefab,
    /// The scene has no pool manager, or the engine has no pool plugin.
    #[error("Cannot spawn {0}: the scene has no PoolManager. Add one to any node.")]
    NoManager(Arc<str>),
    /// The manager has no working pool for the prefab.
    #[error("{0} has no pool. Add a row for it to the PoolManager, or switch on Pool On Demand.")]
    NoPool(Arc<str>),
    /// The prefab has not finished loading.
    #[error("{0} is still loading.")]
    Loading(Arc<str>),
    /// Every instance is in use, and the pool may not grow or recycle.
    #[error("Every instance of {0} is in use.")]
    Exhausted(Arc<str>),
    /// The parent is not in the scene, or is part of an instance that has been released.
    #[error("Cannot spawn {0}: its parent is not in the scene.")]
    NoParent(Arc<str>),
    /// The position, direction, rotation or scale has a NaN or an infinity in it.
    #[error("Cannot spawn {0}: its position, direction, rotation or scale is NaN or infinite.")]
    NotFinite(Arc<str>),
    /// An item's world prefab has no Pickup script to hold the items.
    #[error("Cannot drop items as {0}: it has no Pickup script. Add one to any of its nodes.")]
    NoPickup(Arc<str>),
}

/// The lease has ended: its instance was released, recycled or removed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("The lease has ended: its instance was released, recycled or removed.")]
pub struct StaleLease;

impl From<SpawnError> for GameError {
    fn from(error: SpawnError) -> Self {
        Self::user(error)
    }
}

impl From<StaleLease> for GameError {
    fn from(error: StaleLease) -> Self {
        Self::user(error)
    }
}
