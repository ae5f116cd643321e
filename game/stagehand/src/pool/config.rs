//! What a designer types into a pool manager.

use crate::macros::derives::*;
use fyrox::resource::model::ModelResource;
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// The most instances that one pool holds.
pub const MAX_POOL_SIZE: u32 = 100_000;

/// The most nodes that one pool holds: its instances times the nodes of its prefab.
pub const MAX_POOL_NODES: u32 = 2_500_000;

row! {
    /// Pools that belong together, and can be released together.
    PoolGroup "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c1001" {
        /// The name used in messages and reports, and to release the whole group.
        name: String,
        /// One row for each prefab.
        pools: Vec<PoolRow>,
    }
}

row! {
    /// The settings of one pool.
    PoolRow "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c1002" {
        /// The prefab that this pool holds copies of.
        prefab: Option<ModelResource>,
        /// Instances made before first use.
        #[reflect(min_value = 0.0, max_value = 100_000.0, step = 1.0)]
        size: u32 = 10,
        /// Instances that the pool may grow to. A maximum below the size counts as the size.
        #[reflect(min_value = 0.0, max_value = 100_000.0, step = 1.0)]
        maximum: u32 = 1000,
        /// What a spawn does when every instance is in use.
        when_empty: WhenEmpty,
        /// How much of an instance goes back to the prefab's state between uses.
        reset: Reset,
    }
}

impl PoolRow {
    /// A pool of `size` instances, with the other settings at their defaults.
    pub fn new(prefab: &ModelResource, size: u32) -> Self {
        Self { prefab: Some(prefab.clone()), size, ..Self::default() }
    }
}

/// What a spawn does when every instance is in use.
#[derive(
    Visit,
    Reflect,
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c1003")]
pub enum WhenEmpty {
    /// Make more instances, up to the maximum.
    Grow {
        /// Instances added each time the pool runs out.
        #[reflect(min_value = 1.0, max_value = 100_000.0, step = 1.0)]
        #[strum(default_with = "default_step")]
        step: u32,
    },
    /// Take back the instance that was spawned first.
    RecycleOldest,
    /// Return an error.
    Refuse,
}

fn default_step() -> u32 {
    1
}

impl Default for WhenEmpty {
    fn default() -> Self {
        Self::Grow { step: default_step() }
    }
}

/// How much of an instance goes back to the prefab's state between uses.
#[derive(
    Visit,
    Reflect,
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c1004")]
pub enum Reset {
    /// Everything. Each use has new node handles and newly started scripts.
    #[default]
    Full,
    /// Only the root's transform, parent, visibility, lifetime and velocity. Handles stay the
    /// same, and scripts keep their state.
    RootOnly,
}
