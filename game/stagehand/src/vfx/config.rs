//! What a designer types into an effect manager.

use crate::macros::derives::*;
use fyrox::resource::model::ModelResource;
use strum_macros::{AsRefStr, EnumString, VariantNames};

row! {
    /// The settings of one effect. An effect with no row has these defaults.
    EffectRow "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c2001" {
        /// The effect. It needs a row in the PoolManager too.
        prefab: Option<ModelResource>,
        /// When the effect goes back to its pool.
        end: EffectEnd,
        /// Copies that may play at once. One more takes the place of the oldest.
        #[reflect(min_value = 0.0, max_value = 100_000.0, step = 1.0)]
        cap: u32 = 64,
        /// Metres from the nearest camera beyond which the effect is not played. With 0 it always is.
        #[reflect(min_value = 0.0, max_value = 100_000.0, step = 1.0)]
        cull_distance: f32,
        /// When the manager's budget is used up, effects with a lower number give way.
        #[reflect(min_value = -100.0, max_value = 100.0, step = 1.0)]
        priority: i32,
    }
}

/// When an effect goes back to its pool.
#[derive(
    Visit,
    Reflect,
    Debug,
    Clone,
    Copy,
    PartialEq,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c2002")]
pub enum EffectEnd {
    /// After a fixed time.
    After {
        /// Seconds of game time that the effect stays.
        #[reflect(min_value = 0.0, max_value = 600.0, step = 0.1)]
        #[strum(default_with = "default_seconds")]
        seconds: f32,
    },
    /// When its last particle, animation and sound have ended. One that loops plays until stopped.
    WhenFinished,
}

fn default_seconds() -> f32 {
    2.0
}

impl Default for EffectEnd {
    fn default() -> Self {
        Self::After { seconds: default_seconds() }
    }
}
