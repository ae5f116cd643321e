//! What the pointer and the keyboard do to widgets. The engine delivers that itself, so the kit only
//! records it, and delivers it in a replay.

use super::pointer::Button;
use crate::screen::{is_pointable, HeldKeys, PointerMessage, Screens};
use fyrox::{
    core::algebra::Vector2,
    graph::SceneGraph,
    gui::{
        message::{self, ButtonState, KeyboardModifiers, OsEvent},
        text_box::TextBox,
        UiContainer, UiNode, UserInterface,
    },
    keyboard::KeyCode,
    utils::translate_key_to_ui,
};

#[derive(Debug, Clone, PartialEq)]
pub(super) enum WidgetEvent {
    /// In pixels. With the button or slot that is there, it plays back in a window of another size.
    Pointer {
        at: Vector2<f32>,
        on: Option<String>,
    },
    Button(Button, bool),
    Scroll(f32),
    Text(String),
    /// A key that edits text, or presses a focused widget.
    Key(KeyCode),
    Modifiers(HeldKeys),
    /// Of the window, in pixels.
    Size(Vector2<f32>),
}

impl WidgetEvent {
    pub fn deliver(&self, screens: &Screens, uis: &mut UiContainer) {
        let key = |button, text: &str| OsEvent::KeyboardInput {
            button,
            state: ButtonState::Pressed,
            text: text.to_owned(),
        };
        let event = match self {
            Self::Pointer { at, on } => {
                OsEvent::CursorMoved { position: aim(*at, on.as_deref(), screens, uis) }
            }
            Self::Button(button, down) => button.event(*down),
            Self::Scroll(lines) => OsEvent::MouseWheel(0.0, *lines),
            Self::Text(text) => key(message::KeyCode::Unknown, text),
            Self::Key(code) => key(translate_key_to_ui(*code), ""),
            &Self::Modifiers(keys @ HeldKeys { shift, control }) => {
                screens.post(PointerMessage::Keys(keys), uis);
                let modifiers = KeyboardModifiers { shift, control, ..Default::default() };
                OsEvent::KeyboardModifiers(modifiers)
            }
            Self::Size(_) => return,
        };
        for ui in uis.iter_mut() {
            ui.process_os_event(&event);
        }
    }
}

/// `at`, or else the middle of the widget that was there when it was recorded.
fn aim(at: Vector2<f32>, on: Option<&str>, screens: &Screens, uis: &UiContainer) -> Vector2<f32> {
    let Some(widget) = on.and_then(|name| screens.find(name, uis)) else { return at };
    let ui = &uis[screens.ui()];
    if name_at(at, ui).as_deref() == on {
        return at;
    }
    ui.node(widget).screen_bounds().center()
}

/// The name of the button or slot at a point.
pub(super) fn name_at(point: Vector2<f32>, ui: &UserInterface) -> Option<String> {
    let mut is_target = |widget: &UiNode| {
        is_pointable(widget) || widget.cast::<fyrox::gui::button::Button>().is_some()
    };
    let (_, found) = ui.find_up(ui.hit_test_unrestricted(point), &mut is_target)?;
    Some(found.name().to_owned()).filter(|name| !name.is_empty())
}

/// Whether a text box has the keyboard.
pub(super) fn is_typing(uis: &UiContainer) -> bool {
    let mut widgets = uis.iter().flat_map(|ui| ui.nodes().iter());
    widgets.any(|widget| {
        widget.cast::<TextBox>().is_some_and(|field| field.has_focus && field.is_globally_visible())
    })
}
