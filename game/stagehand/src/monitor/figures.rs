//! What the game and the editor tell each other.

use super::MAX_MESSAGE_BYTES;
use crate::{
    files,
    pool::PoolStats,
    swarm::SwarmStats,
    vfx::{EffectStats, VfxStats},
};
use fyrox::core::uuid::Uuid;
use serde::{de::DeserializeOwned, Deserialize, Serialize};
use std::{collections::BTreeMap, path::Path};

/// The state of the kit in a running game.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Figures {
    /// The pools of every scene.
    pub pools: Vec<PoolStats>,
    /// The swarms of every scene.
    #[serde(default)]
    pub swarms: Vec<SwarmStats>,
    /// The effects of all scenes together.
    pub effects: VfxStats,
    /// Each effect that has been asked for, in every scene.
    #[serde(default)]
    pub each_effect: Vec<EffectStats>,
    /// The same pools, swarms and effects, by scene.
    #[doc(hidden)]
    #[serde(default)]
    pub scenes: Vec<SceneFigures>,
    /// The current status.
    pub status: Option<String>,
    /// Its overlays, lowest first.
    pub overlays: Vec<String>,
    /// The last few statuses, oldest first.
    pub history: Vec<String>,
}

/// What one scene of a running game has counted.
#[doc(hidden)]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SceneFigures {
    /// The UUID of its file. If the game has loaded it without `Levels`, the instance id of its Pool
    /// Manager's node, or else nil.
    pub id: Uuid,
    pub pools: Vec<PoolStats>,
    pub swarms: Vec<SwarmStats>,
    pub effects: Vec<EffectStats>,
}

/// A size that was changed in the inspector during Play.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct SizeTweak {
    /// The UUID of the pool's prefab, or the instance id of a swarm's node.
    pub prefab: Uuid,
    /// The new size.
    pub size: u32,
}

/// The pools in the `--report` file of a run, of at most [`MAX_MESSAGE_BYTES`]. The error names the file.
pub fn pools_in_report(path: &Path) -> Result<Vec<PoolStats>, String> {
    #[derive(Deserialize)]
    struct Report {
        pools: Vec<PoolStats>,
    }
    Ok(read_report::<Report>(path)?.pools)
}

/// The swarms in the `--report` file of a run. The error names the file.
pub fn swarms_in_report(path: &Path) -> Result<Vec<SwarmStats>, String> {
    #[derive(Deserialize)]
    struct Report {
        #[serde(default)]
        swarms: Vec<SwarmStats>,
    }
    Ok(read_report::<Report>(path)?.swarms)
}

/// The UUID of the level that the `--report` file of a run is about, if it says.
#[doc(hidden)]
pub fn level_in_report(path: &Path) -> Result<Option<Uuid>, String> {
    #[derive(Deserialize)]
    struct Report {
        level_id: Option<Uuid>,
    }
    Ok(read_report::<Report>(path)?.level_id)
}

/// The times that each transition was taken, by chart and label, in the `--report` file of a run. The
/// error names the file.
pub fn transitions_in_report(
    path: &Path,
) -> Result<BTreeMap<String, BTreeMap<String, u64>>, String> {
    #[derive(Deserialize)]
    struct Report {
        #[serde(default)]
        chart_transitions: BTreeMap<String, BTreeMap<String, u64>>,
    }
    Ok(read_report::<Report>(path)?.chart_transitions)
}

fn read_report<T: DeserializeOwned>(path: &Path) -> Result<T, String> {
    let fail = |cause: String| format!("{} is not a report of a run: {cause}.", path.display());
    let text =
        files::read_text(path, MAX_MESSAGE_BYTES).map_err(|error| fail(error.to_string()))?;
    serde_json::from_str(&text).map_err(|error| fail(error.to_string()))
}
