//! What is saved, and what is not.

use crate::{
    chart::Chart,
    feel::Afterimage,
    inventory::Pickup,
    macros::derives::*,
    swarm::{Swarm, SwarmEmitter},
    SavedFields,
};
use fyrox::{scene::node::Node, script::ScriptTrait};

script! {
    /// Puts this node and all below it into saves. In a prefab, it marks every instance that is spawned.
    #[non_exhaustive]
    Saved "3f0c6f0e-51b7-4b53-9a55-6f1d0a7ce000" {}
}

impl ScriptTrait for Saved {}

script! {
    /// Keeps this node and all below it out of saves, and out of their audit. It is for decoration.
    #[non_exhaustive]
    Unsaved "3f0c6f0e-51b7-4b53-9a55-6f1d0a7ce001" {}
}

impl ScriptTrait for Unsaved {}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Mark {
    #[default]
    None,
    /// It is saved, and so its level is.
    Saved,
    /// It is saved if its level is.
    WithLevel,
    Unsaved,
}

impl Mark {
    pub fn of(node: &Node, above: Self) -> Self {
        let has_saved_fields = node.scripts().any(|script| {
            script.query_component_ref::<SavedFields>().is_some()
                && script.cast::<Pickup>().is_none()
        });
        let goes_with_level = node.has_script::<Pickup>()
            || node.has_script::<Chart>()
            || node.has_script::<SwarmEmitter>()
            || node.cast::<Swarm>().is_some();
        match above {
            _ if node.has_script::<Unsaved>() || node.has_script::<Afterimage>() => Self::Unsaved,
            _ if node.has_script::<Saved>() => Self::Saved,
            Self::None | Self::WithLevel if has_saved_fields => Self::Saved,
            Self::None if goes_with_level => Self::WithLevel,
            _ => above,
        }
    }

    pub fn is_saved(self) -> bool {
        matches!(self, Self::Saved | Self::WithLevel)
    }
}

pub(crate) fn mistakes(node: &Node) -> Option<String> {
    (node.has_script::<Saved>() && node.has_script::<Unsaved>())
        .then(|| "it has both a Saved and an Unsaved script. Remove one.".to_owned())
}
