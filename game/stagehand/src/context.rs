//! What a system needs from the script or routine that calls it, and how it is found.

use crate::frame::Pace;
use fyrox::{
    asset::manager::ResourceManager,
    core::{log::Log, pool::Handle},
    gui::{font::FontResource, UiNode, UserInterface},
    plugin::{Plugin, PluginContainer},
    scene::{node::Node, Scene},
    script::{ScriptContext, ScriptDeinitContext, ScriptMessageContext, ScriptMessageSender},
};
use std::rc::Weak;

/// The script or routine that calls a system.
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

/// A script's context, or a routine's `World`. Each has the kit's `Services`.
pub trait Context {
    #[doc(hidden)]
    fn caller(&mut self) -> Caller<'_>;
}

impl Context for Caller<'_> {
    fn caller(&mut self) -> Caller<'_> {
        Caller { scene: self.scene, ..*self }
    }
}

macro_rules! context_for {
    ($context:ident, $node:ident) => {
        impl Context for $context<'_, '_, '_> {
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

context_for!(ScriptContext, handle);
context_for!(ScriptMessageContext, handle);
context_for!(ScriptDeinitContext, node_handle);

/// A plugin of the kit. The top layer implements this, as only it knows the plugin that bundles them.
pub(crate) trait System: Plugin + Sized {
    /// The system, if `plugin` is it or holds it.
    fn within(plugin: &dyn Plugin) -> Option<&Self>;
}

/// What one system asks of others that it must not import. The top layer answers for [`Kit`].
pub(crate) trait Hooks {
    /// What the clock has decided about this update, if there is a clock.
    fn pace(plugins: &[PluginContainer]) -> Option<Pace>;

    /// Dies when the caller's lease ends, or its run as a status. `None` if it has neither.
    fn term_of(caller: &mut Caller) -> Option<Weak<()>>;

    /// A handle to each of the kit's systems that is among `plugins`.
    fn systems(plugins: &[PluginContainer]) -> Vec<PluginContainer>;

    /// Lets the systems prepare the texts of a screen, before it is first drawn.
    fn screen_opened(plugins: &[PluginContainer], root: Handle<UiNode>, ui: &UserInterface);

    /// Lets them prepare a text that is in no widget.
    fn text_shown(plugins: &[PluginContainer], text: &str, font: &FontResource);

    /// Shakes a player's gamepad.
    fn rumble(plugins: &[PluginContainer], player: usize, strength: f32, seconds: f32);

    /// Sends an event to the chart at or near `node`.
    fn tell_chart(caller: Caller, node: Handle<Node>, event: &str);
}

/// All the systems that are compiled in.
pub(crate) struct Kit;

/// Finds one of the kit's plugins, whether it was added alone or as part of `Stagehand`.
pub(crate) fn plugin<S: System>(plugins: &[PluginContainer]) -> Option<&S> {
    plugins.iter().find_map(|plugin| S::within(&**plugin))
}

/// Like [`plugin`], with an error in the log if it is not there.
pub(crate) fn required<S: System>(plugins: &[PluginContainer]) -> Option<&S> {
    let found = plugin(plugins);
    if found.is_none() {
        report_missing::<S>();
    }
    found
}

/// The plugin, or an idle stand-in and an error in the log.
pub(crate) fn service<S: System + Clone + Default>(plugins: &[PluginContainer]) -> S {
    required(plugins).cloned().unwrap_or_default()
}

/// With no plugin to remember that it has been said, the engine's log does.
pub(crate) fn report_missing<P>() {
    let name = std::any::type_name::<P>();
    let advice = format!("A script needs the {name} plugin. Add it to the executor.");
    Log::err_once(fyrox::fxhash::hash(name), advice);
}
