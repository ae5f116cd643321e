//! How the kit's own scripts reach the pools. A game has this as part of `Services`.

use super::Pools;
use crate::context::{plugin, Context};

pub(crate) trait PoolAccess: Context {
    fn pools(&mut self) -> Pools<'_> {
        let caller = self.caller();
        Pools {
            plugin: plugin(caller.plugins),
            scene: caller.scene,
            scene_handle: caller.scene_handle,
            resources: caller.resources,
            caller: caller.node,
            is_in_script: caller.is_in_script,
        }
    }
}

impl<T: Context + ?Sized> PoolAccess for T {}
