//! What the game and the editor tell each other.

use crate::{pool::PoolStats, vfx::VfxStats};
use fyrox::core::uuid::Uuid;
use serde::{Deserialize, Serialize};

/// The state of the kit in a running game.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Figures {
    /// The pools of every scene.
    pub pools: Vec<PoolStats>,
    /// The effects of all scenes together.
    pub effects: VfxStats,
    /// The current status.
    pub status: Option<String>,
    /// Its overlays, lowest first.
    pub overlays: Vec<String>,
    /// The last few statuses, oldest first.
    pub history: Vec<String>,
}

/// A size that was changed in the inspector during Play.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct SizeTweak {
    /// The UUID of the pool's prefab.
    pub prefab: Uuid,
    /// The new size.
    pub size: u32,
}
