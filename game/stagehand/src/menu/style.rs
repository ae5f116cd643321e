//! How buttons show the focus, and how they sound.

use super::prelude::*;
use fyrox::{
    core::{color::Color, pool::Handle},
    graph::SceneGraph,
    gui::{
        brush::Brush,
        button::Button,
        decorator::{Decorator, DecoratorMessage},
        widget::WidgetMessage,
        UiNode, UserInterface,
    },
    scene::sound::SoundBufferResource,
    script::ScriptTrait,
};

/// The opacity of a disabled button's label, where the file gives the colours.
const DISABLED: f32 = 0.4;

script! {
    /// How the buttons of every menu look and sound. Without it they are silent, and have the Normal
    /// and Selected brushes of their .ui file.
    #[non_exhaustive]
    MenuStyle "3f0c6f0e-51b7-4b53-9a55-6f1d0a7cd000" {
        /// The fill of a button.
        fill: Color = Color::from_rgba(35, 31, 74, 235),
        /// The fill of the button that has the focus.
        focus_fill: Color = Color::opaque(255, 207, 74),
        /// The label of a button.
        label: Color = Color::opaque(236, 233, 255),
        /// The label of the button that has the focus.
        focus_label: Color = Color::opaque(20, 18, 43),
        /// The fill of a disabled button that has the focus.
        disabled_focus_fill: Color = Color::opaque(84, 78, 130),
        /// The label of a disabled button.
        disabled_label: Color = Color::opaque(128, 122, 170),
        /// Played when the focus moves.
        tick: Option<SoundBufferResource>,
        /// Played when a button is pressed.
        click: Option<SoundBufferResource>,
        /// Played when a disabled button is pressed.
        denied: Option<SoundBufferResource>,
    }
}

impl ScriptTrait for MenuStyle {
    fn on_init(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.menus().set_style(self.clone());
        Ok(())
    }
}

#[derive(Clone, Copy)]
pub(super) struct Look {
    pub has_focus: bool,
    pub is_enabled: bool,
}

pub(super) fn paint(
    button: Handle<UiNode>,
    look: Look,
    style: Option<&MenuStyle>,
    ui: &UserInterface,
) {
    let Ok(button) = ui.try_get_of_type::<Button>(button) else { return };
    let (back, content) = (*button.decorator, *button.content);
    let has_brushes = ui.try_get_of_type::<Decorator>(back).is_ok();
    if has_brushes {
        ui.send(back, DecoratorMessage::Select(look.has_focus));
    }
    if has_brushes && style.is_none() {
        ui.send(content, WidgetMessage::Opacity((!look.is_enabled).then_some(DISABLED)));
        return;
    }
    let (fill, label) = style.unwrap_or(&MenuStyle::default()).colours(look);
    let fill = || Brush::Solid(fill).into();
    if has_brushes {
        ui.send(back, DecoratorMessage::NormalBrush(fill()));
        ui.send(back, DecoratorMessage::HoverBrush(fill()));
        ui.send(back, DecoratorMessage::PressedBrush(fill()));
        ui.send(back, DecoratorMessage::SelectedBrush(fill()));
    }
    ui.send(back, WidgetMessage::Background(fill()));
    if ui.is_valid_handle(content) {
        for (part, _) in ui.traverse_iter(content) {
            ui.send(part, WidgetMessage::Foreground(Brush::Solid(label).into()));
        }
    }
}

impl MenuStyle {
    /// Of the fill, and of the label.
    fn colours(&self, look: Look) -> (Color, Color) {
        match (look.has_focus, look.is_enabled) {
            (true, true) => (*self.focus_fill, *self.focus_label),
            (true, false) => (*self.disabled_focus_fill, *self.label),
            (false, true) => (*self.fill, *self.label),
            (false, false) => (*self.fill, *self.disabled_label),
        }
    }
}
