//! How a script reaches the kit: `ctx.pools()`, `ctx.effects()`, `ctx.clock()` and the rest.

use crate::{frame::Pace, Stagehand};
use fyrox::{
    asset::manager::ResourceManager,
    core::{log::Log, pool::Handle},
    plugin::{Plugin, PluginContainer},
    scene::{node::Node, Scene},
    script::{ScriptContext, ScriptDeinitContext, ScriptMessageContext, ScriptMessageSender},
};

/// What the services need from whoever calls them.
#[doc(hidden)]
pub struct Caller<'a> {
    pub(crate) plugins: &'a [PluginContainer],
    pub(crate) scene: &'a mut Scene,
    pub(crate) scene_handle: Handle<Scene>,
    pub(crate) resources: &'a ResourceManager,
    pub(crate) sender: &'a ScriptMessageSender,
    pub(crate) node: Handle<Node>,
    pub(crate) script: usize,
    /// Whether that script is running, which a routine's owner is not.
    pub(crate) is_in_script: bool,
}

/// The kit's services, on every script context and inside routines.
pub trait Services {
    #[doc(hidden)]
    fn caller(&mut self) -> Caller<'_>;

    /// The pools of this scene.
    #[cfg(feature = "pool")]
    fn pools(&mut self) -> crate::pool::Pools<'_> {
        let caller = self.caller();
        crate::pool::Pools {
            plugin: plugin(caller.plugins),
            scene: caller.scene,
            scene_handle: caller.scene_handle,
            resources: caller.resources,
            caller: caller.node,
            is_in_script: caller.is_in_script,
        }
    }

    /// The effects of this scene.
    #[cfg(feature = "vfx")]
    fn effects(&mut self) -> crate::vfx::Effects<'_> {
        let caller = self.caller();
        let plugin = plugin::<crate::vfx::VfxPlugin>(caller.plugins);
        let scene = caller.scene_handle;
        let is_heard = plugin.is_some_and(|plugin| plugin.has_manager(scene, &caller.scene.graph));
        crate::vfx::Effects { plugin, scene, sender: is_heard.then_some(caller.sender) }
    }

    /// Hit-stop, shake, flash and feedback lists in this scene.
    #[cfg(feature = "feel")]
    fn feel(&mut self) -> crate::feel::Feel<'_> {
        crate::feel::Feel(self.caller())
    }

    /// Routines owned by the calling script.
    #[cfg(feature = "clock")]
    fn routines(&mut self) -> crate::clock::Routines<'_> {
        crate::clock::Routines(self.caller())
    }

    /// Pauses and slow motions owned by the calling script.
    #[cfg(feature = "clock")]
    fn time(&mut self) -> crate::clock::TimeControl<'_> {
        crate::clock::TimeControl(self.caller())
    }

    /// Game time and real time.
    #[cfg(feature = "clock")]
    fn clock(&mut self) -> crate::clock::Clock {
        service(self.caller().plugins)
    }

    /// The game's statuses.
    #[cfg(feature = "status")]
    fn statuses(&mut self) -> crate::status::Statuses {
        service(self.caller().plugins)
    }

    /// Sound effects and music.
    #[cfg(feature = "audio")]
    fn audio(&mut self) -> crate::audio::Audio {
        service(self.caller().plugins)
    }

    /// The player's inventory, other inventories, and items by id.
    #[cfg(feature = "inventory")]
    fn inventories(&mut self) -> crate::inventory::Inventories {
        let found = required(self.caller().plugins).cloned();
        found.unwrap_or_else(crate::inventory::Inventories::absent)
    }

    /// Saved games.
    #[cfg(feature = "save")]
    fn saves(&mut self) -> crate::save::SaveService {
        service(self.caller().plugins)
    }

    /// The game's actions, from the [`Input`](crate::input::Input) plugin for `A`. Not in routines.
    #[cfg(feature = "input")]
    fn input<A: crate::input::Action>(&mut self) -> crate::input::Input<A>
    where
        Self: Sized,
    {
        service(self.caller().plugins)
    }

    /// Loading and changing scenes.
    #[cfg(feature = "level")]
    fn levels(&mut self) -> crate::level::Levels {
        service(self.caller().plugins)
    }

    /// Screens made from `.ui` files.
    #[cfg(feature = "screen")]
    fn screens(&mut self) -> crate::screen::Screens {
        let caller = self.caller();
        service::<crate::screen::Screens>(caller.plugins).read_by(caller.scene_handle)
    }
}

/// Finds one of the kit's plugins, whether it was added alone or as part of [`Stagehand`].
pub(crate) fn plugin<P: Plugin>(plugins: &[PluginContainer]) -> Option<&P> {
    plugins.iter().find_map(|plugin| match plugin.cast::<Stagehand>() {
        Some(kit) => kit.system::<P>(),
        None => plugin.cast::<P>(),
    })
}

/// Like [`plugin`], with an error in the log if it is not there.
pub(crate) fn required<P: Plugin>(plugins: &[PluginContainer]) -> Option<&P> {
    let found = plugin(plugins);
    if found.is_none() {
        report_missing::<P>();
    }
    found
}

/// The plugin, or an idle stand-in and an error in the log.
pub(crate) fn service<P: Plugin + Clone + Default>(plugins: &[PluginContainer]) -> P {
    required(plugins).cloned().unwrap_or_default()
}

/// What the clock has decided about this update, if there is a clock.
pub(crate) fn pace(plugins: &[PluginContainer]) -> Option<Pace> {
    #[cfg(feature = "clock")]
    return plugin::<crate::clock::Clock>(plugins).map(|clock| clock.pace());
    #[cfg(not(feature = "clock"))]
    None
}

pub(crate) fn report_missing<P>() {
    let name = std::any::type_name::<P>();
    let advice = format!("A script needs the {name} plugin. Add it to the executor.");
    Log::err_once(fyrox::fxhash::hash(name), advice);
}

impl Services for Caller<'_> {
    fn caller(&mut self) -> Caller<'_> {
        Caller { scene: self.scene, ..*self }
    }
}

macro_rules! services_for {
    ($context:ident, $node:ident) => {
        impl Services for $context<'_, '_, '_> {
            fn caller(&mut self) -> Caller<'_> {
                Caller {
                    plugins: &self.plugins,
                    scene: self.scene,
                    scene_handle: self.scene_handle,
                    resources: self.resource_manager,
                    sender: self.message_sender,
                    node: self.$node,
                    script: self.script_index,
                    is_in_script: true,
                }
            }
        }
    };
}

services_for!(ScriptContext, handle);
services_for!(ScriptMessageContext, handle);
services_for!(ScriptDeinitContext, node_handle);
