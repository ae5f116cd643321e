//! Gives the texts of the screens their style, and fonts for the letters that theirs lack.

use super::{Language, Sentence, TextStyle, Words};
use crate::{macros::derives::*, screen::Screens, shared::shared_plugin, text_file};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    gui::{
        font::{FontResource, BUILT_IN_FONT},
        inspector::editors::PropertyEditorDefinitionContainer,
        message::UiMessage,
        text::{Text, TextMessage},
        text_box::TextBox,
        widget::WidgetMessage,
        UiContainer, UiNode, UserInterface,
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
    style: Option<TextStyle>,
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

    pub(super) fn set_style(&self, style: TextStyle) {
        self.state.borrow_mut().style = Some(style);
    }

    /// Call once the interface has been drawn for the last time in a frame.
    pub(crate) fn add_outlines(&self, uis: &mut UiContainer) {
        let state = self.state.borrow();
        if let (Some(style), Ok(ui)) = (&state.style, uis.try_get_mut(state.screens.ui())) {
            style.add_outlines(&mut ui.drawing_context.render_data);
        }
    }

    pub(crate) fn find_fonts_below(&self, root: Handle<UiNode>, ui: &UserInterface) {
        ui.traverse_iter(root).for_each(|(_, widget)| self.find_fonts(widget));
    }

    fn find_fonts(&self, widget: &UiNode) {
        let of_text = widget.cast::<Text>().map(|text| &text.formatted_text);
        let Some(text) = of_text.or(widget.cast::<TextBox>().map(|it| &it.formatted_text)) else {
            return;
        };
        let mut text = text.borrow_mut();
        let styled = self.state.borrow().style.as_ref().and_then(|style| (*style.font).clone());
        if let Some(font) =
            styled.filter(|it| it.is_ok() && text.get_font() == BUILT_IN_FONT.resource)
        {
            text.set_font(font);
            widget.invalidate_layout();
        }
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
        let scripts = &ctx.serialization_context.script_constructors;
        scripts.add::<Language>("Language").add::<TextStyle>("Text Style");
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
