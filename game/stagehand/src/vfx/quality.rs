//! Quality levels, for machines that cannot draw every effect.

use crate::macros::derives::*;
use fyrox::resource::model::ModelResource;
use serde::{Deserialize, Serialize};
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// How much of the effects is shown.
#[derive(
    Visit,
    Reflect,
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
    Serialize,
    Deserialize,
)]
#[type_uuid(id = "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c2003")]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Quality {
    /// The manager's Low Share of the caps, the budget and the particles.
    Low,
    /// Its Medium Share.
    Medium,
    /// Everything, as designed.
    #[default]
    High,
}

row! {
    /// An effect that lower qualities leave out, or play a simpler one for.
    #[non_exhaustive]
    EffectDetail "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c2004" {
        /// The effect.
        prefab: Option<ModelResource>,
        /// The lowest quality at which it is played.
        least_quality: Quality,
        /// Played in its place below that. It needs a pool too. With none, nothing is.
        simpler: Option<ModelResource>,
    }
}
