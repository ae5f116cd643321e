//! The connections between systems that cannot import each other.

use super::Stagehand;
use crate::{
    context::{plugin, Caller, Hooks, Kit},
    frame::Pace,
};
use fyrox::{
    core::pool::Handle,
    gui::{font::FontResource, UiNode, UserInterface},
    plugin::PluginContainer,
    scene::node::Node,
};
use std::rc::Weak;

impl Hooks for Kit {
    fn pace(plugins: &[PluginContainer]) -> Option<Pace> {
        #[cfg(feature = "time")]
        return plugin::<crate::clock::Clock>(plugins).map(|clock| clock.pace());
        #[cfg(not(feature = "time"))]
        None
    }

    fn term_of(caller: &mut Caller) -> Option<Weak<()>> {
        #[cfg(feature = "status")]
        if let Some(statuses) = plugin::<crate::status::Statuses>(caller.plugins) {
            let script = crate::manager::ScriptId { node: caller.node, script: caller.script };
            if let Some(term) = statuses.term_of(caller.scene_handle, script) {
                return Some(term);
            }
        }
        #[cfg(feature = "pool")]
        return crate::pool::PoolAccess::pools(caller).term_of_caller();
        #[cfg(not(feature = "pool"))]
        None
    }

    fn systems(plugins: &[PluginContainer]) -> Vec<PluginContainer> {
        Stagehand::systems_among(plugins)
    }

    fn screen_opened(plugins: &[PluginContainer], root: Handle<UiNode>, ui: &UserInterface) {
        #[cfg(feature = "actions")]
        if let Some(controls) = plugin::<crate::input::Controls>(plugins) {
            controls.adopt_prompts(root, ui);
        }
        #[cfg(feature = "text")]
        if let Some(text) = plugin::<crate::text::TextPlugin>(plugins) {
            text.find_fonts_below(root, ui);
        }
    }

    fn text_shown(plugins: &[PluginContainer], text: &str, font: &FontResource) {
        #[cfg(feature = "text")]
        if let Some(plugin) = plugin::<crate::text::TextPlugin>(plugins) {
            plugin.find_fonts_for(&text.chars().collect::<Vec<char>>(), font);
        }
    }

    fn rumble(plugins: &[PluginContainer], player: usize, strength: f32, seconds: f32) {
        #[cfg(feature = "actions")]
        if let Some(controls) = plugin::<crate::input::Controls>(plugins) {
            controls.player(player).rumble(strength, seconds);
        }
    }

    fn tell_chart(caller: Caller, node: Handle<Node>, event: &str) {
        #[cfg(feature = "chart")]
        crate::chart::ChartControl::near(node, caller).send(event);
    }
}

#[cfg(feature = "actions")]
impl<A: crate::input::Action> crate::input::Input<A> {
    /// Input that follows this kit's clock, levels, screens and inventories.
    pub fn new(kit: &Stagehand, bindings: crate::input::Bindings<A>) -> Self {
        // A second plugin, for another type of action, hears the devices by itself.
        let is_first = !kit.controls.has_driver();
        let input = Self::driving(if is_first { kit.controls.clone() } else { kit.new_controls() });
        input.set_bindings(bindings);
        // Routines find it there, as they do not have the engine's plugins.
        kit.services.add_own(input.clone());
        input
    }
}

#[cfg(feature = "actions")]
impl Stagehand {
    pub(super) fn new_controls(&self) -> crate::input::Controls {
        #[cfg(feature = "items")]
        let items: Option<Box<dyn crate::input::ItemListener>> =
            Some(Box::new(self.inventories.clone()));
        #[cfg(not(feature = "items"))]
        let items = None;
        crate::input::Controls::connected(&self.clock, &self.screens, items)
    }
}
