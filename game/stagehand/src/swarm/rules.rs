//! What a swarm's projectiles hit, and what becomes of them then.

use super::error::Mistakes;
use crate::macros::derives::*;
use fyrox::{resource::model::ModelResource, scene::collider::BitMask};
use strum_macros::{AsRefStr, EnumString, VariantNames};

row! {
    /// What a swarm's projectiles hit, and what becomes of them then.
    #[non_exhaustive]
    HitRules "3f0c6f0e-51b7-4b53-9a55-6f1d0a7cc004" {
        /// Metres from a projectile's middle at which it touches.
        #[reflect(min_value = 0.0, max_value = 100.0, step = 0.05)]
        radius: f32 = 0.1,
        /// It hits each Swarm Target that is on any of these layers.
        layers: BitMask = BitMask(1),
        /// What a hit tells its target, unless the shot gives another.
        damage: f32 = 1.0,
        /// What it does at a target. It never hits the same node twice.
        at_target: AtTarget,
        /// What it does at the scene's colliders. Anything but Ignore costs a ray for each projectile and frame.
        at_scenery: AtScenery,
        /// The collision groups that count as scenery. Sensors never do.
        scenery_groups: BitMask = BitMask::all(),
        /// The share of its speed that a bounce leaves it.
        #[reflect(min_value = 0.0, max_value = 2.0, step = 0.05)]
        bounciness: f32 = 1.0,
        /// Played at each hit. It needs a pool and a Vfx Manager.
        effect: Option<ModelResource>,
    }
}

/// What a projectile does at a target.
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
#[type_uuid(id = "3f0c6f0e-51b7-4b53-9a55-6f1d0a7cc005")]
#[non_exhaustive]
pub enum AtTarget {
    /// It ends there.
    #[default]
    End,
    /// It flies on through.
    Pierce {
        /// Targets that it passes through. It ends at the next.
        #[strum(default_with = "once")]
        times: u32,
    },
    /// It is thrown back.
    Bounce {
        /// Targets that it bounces off. It ends at the next.
        #[strum(default_with = "once")]
        times: u32,
    },
}

/// What a projectile does at a collider.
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
#[type_uuid(id = "3f0c6f0e-51b7-4b53-9a55-6f1d0a7cc006")]
#[non_exhaustive]
pub enum AtScenery {
    /// Nothing: colliders are not looked for.
    #[default]
    Ignore,
    /// It ends there.
    End,
    /// It is thrown back.
    Bounce {
        /// Times that it bounces. It ends at the next.
        #[strum(default_with = "once")]
        times: u32,
    },
}

fn once() -> u32 {
    1
}

impl HitRules {
    pub(super) fn check(&self, mistakes: &mut Mistakes) {
        mistakes.not_negative("Radius", &[self.radius]);
        mistakes.finite("Damage", &[self.damage]);
        mistakes.within("Bounciness", self.bounciness, 0.0..=2.0);
    }
}
