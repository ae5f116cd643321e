//! Watches the texts of the screens for letters that their fonts lack.

use super::{Language, Sentence, Words};
use crate::{macros::derives::*, screen::Screens, shared::shared_plugin, text_file};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    gui::{
        font::FontResource,
        inspector::editors::PropertyEditorDefinitionContainer,
        message::UiMessage,
        text::{Text, TextMessage},
        text_box::TextBox,
        widget::WidgetMessage,
        UiNode, UserInterface,
    },
    plugin::{error::GameResult, Plugin, PluginContext, PluginRegistrationContext},
};
use std::sync::Arc;

shared_plugin! {
    /// Gives the screens their fallback fonts, and adds `.words` files to the engine.
    TextPlugin(State)
}

#[derive(Default)]
struct State {
    screens: Screens,
    /// A browser has no font files to look through.
    #[cfg(not(target_arch = "wasm32"))]
    fonts: super::fonts::Fallbacks,
}

impl TextPlugin {
    pub(crate) fn new(screens: &Screens) -> Self {
        let plugin = Self::default();
        plugin.state.borrow_mut().screens = screens.clone();
        plugin
    }

    pub(crate) fn find_fonts_below(&self, root: Handle<UiNode>, ui: &UserInterface) {
        ui.traverse_iter(root).for_each(|(_, widget)| self.find_fonts(widget));
    }

    fn find_fonts(&self, widget: &UiNode) {
        let of_text = widget.cast::<Text>().map(|text| &text.formatted_text);
        let Some(text) = of_text.or(widget.cast::<TextBox>().map(|it| &it.formatted_text)) else {
            return;
        };
        let text = text.borrow();
        if self.find_fonts_for(text.get_raw_text(), &text.get_font()) {
            widget.invalidate_layout();
        }
    }

    /// Returns whether `font` has gained a fallback.
    pub(crate) fn find_fonts_for(&self, text: &[char], font: &FontResource) -> bool {
        #[cfg(not(target_arch = "wasm32"))]
        return self.state.borrow_mut().fonts.cover(text, font);
        #[cfg(target_arch = "wasm32")]
        false
    }
}

impl Plugin for TextPlugin {
    fn register(&self, ctx: PluginRegistrationContext) -> GameResult {
        text_file::register::<Words>(ctx.resource_manager);
        ctx.serialization_context.script_constructors.add::<Language>("Language");
        #[cfg(not(target_arch = "wasm32"))]
        {
            self.state.borrow_mut().fonts.resources = Some(ctx.resource_manager.clone());
        }
        Ok(())
    }

    fn register_property_editors(&self, editors: Arc<PropertyEditorDefinitionContainer>) {
        register_rows!(editors: Sentence);
    }

    fn on_ui_message(
        &mut self,
        ctx: &mut PluginContext,
        message: &UiMessage,
        ui: Handle<UserInterface>,
    ) -> GameResult {
        let changes_text = message.data::<TextMessage>().is_some()
            || matches!(message.data(), Some(WidgetMessage::Text(_) | WidgetMessage::KeyDown(_)));
        if changes_text && ui == self.state.borrow().screens.ui() {
            if let Ok(widget) = ctx.user_interfaces[ui].try_get_node(message.destination()) {
                self.find_fonts(widget);
            }
        }
        Ok(())
    }
}
