//! The script that a routine or a hold on time belongs to.

use crate::{
    manager::ScriptId,
    pool::{Lease, PoolPlugin},
    services::{Caller, Services},
};
use fyrox::{core::pool::Handle, graph::SceneGraph, scene::Scene};

#[derive(Debug, Clone, Copy)]
pub(super) struct Owner {
    pub scene: Handle<Scene>,
    pub script_id: ScriptId,
    /// The use of a pooled instance that the script is part of.
    pub lease: Option<Lease>,
}

impl Owner {
    pub fn of(caller: &mut Caller) -> Self {
        let node = caller.node;
        Self {
            scene: caller.scene_handle,
            script_id: ScriptId { node, script: caller.script },
            lease: caller.pools().last_lease_of(node),
        }
    }

    /// Whether both are the same script, in whatever use of its instance.
    pub fn is_same_script(&self, other: &Self) -> bool {
        (self.scene, self.script_id) == (other.scene, other.script_id)
    }

    /// Whether its node and its lease are still there.
    pub fn is_alive(&self, scene: &Scene, pools: Option<&PoolPlugin>) -> bool {
        let is_live =
            |(lease, pools): (Lease, &PoolPlugin)| pools.is_live(self.scene, lease, &scene.graph);
        scene.graph.is_valid_handle(self.script_id.node)
            && self.lease.zip(pools).is_none_or(is_live)
    }
}
