//! Pools of prefab instances. A reused instance cannot be told from a fresh one.
//!
//! A designer lists pools in a [`PoolManager`]. Scripts spawn and release through [`Pools`], and
//! hold a [`Lease`] in between.

mod access;
mod anchor;
mod config;
mod error;
mod instance;
mod lease;
mod ledger;
mod manager;
mod notice;
mod placement;
mod plugin;
mod prefab_pool;
mod release;
#[cfg(feature = "world")]
mod saving;
mod scene_pools;
mod service;
mod setup;
mod slots;
mod spawn;
mod template;

pub(crate) use access::PoolAccess;
pub use config::{PoolGroup, PoolRow, Reset, WhenEmpty, MAX_POOL_NODES, MAX_POOL_SIZE};
pub use error::{SpawnError, StaleLease};
pub use lease::Lease;
pub use ledger::PoolCounts;
pub use manager::PoolManager;
pub use notice::{subscribe, Released, Spawned};
pub use plugin::PoolPlugin;
pub use prefab_pool::PoolStats;
#[cfg(feature = "world")]
pub(crate) use saving::Use;
pub use service::Pools;
pub(crate) use setup::unfit;
pub use spawn::Spawn;
