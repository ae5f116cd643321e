//! How the kit's own scripts reach the effects. A game has this as part of `Services`.

use super::{Effects, VfxPlugin};
use crate::context::{plugin, Context};

pub(crate) trait EffectAccess: Context {
    fn effects(&mut self) -> Effects<'_> {
        let caller = self.caller();
        let plugin = plugin::<VfxPlugin>(caller.plugins);
        let scene = caller.scene_handle;
        let is_heard = plugin.is_some_and(|plugin| plugin.has_manager(scene, &caller.scene.graph));
        Effects { plugin, scene, sender: is_heard.then_some(caller.sender) }
    }
}

impl<T: Context + ?Sized> EffectAccess for T {}
