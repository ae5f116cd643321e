//! What the pointer did, as the clicks and drags of a replay.

use super::{
    event::{Button, FullEvent, Modifier},
    InputEvent,
};
use crate::screen::{is_pointable, HeldKeys, PointerMessage, DRAG_THRESHOLD, OUTSIDE};
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    graph::SceneGraph,
    gui::{
        button::ButtonMessage,
        message::{MouseButton, UiMessage},
        widget::WidgetMessage,
        UiNode, UserInterface,
    },
};

#[derive(Default)]
pub(super) struct Gestures {
    pressed: Option<Press>,
    keys: HeldKeys,
}

/// A button that has gone down on a slot, or on a row of recipes or offers.
struct Press {
    name: String,
    widget: Handle<UiNode>,
    button: MouseButton,
    at: Vector2<f32>,
    has_moved: bool,
}

impl Gestures {
    /// The event that `message` completes, if any.
    pub fn follow<A>(&mut self, message: &UiMessage, ui: &UserInterface) -> Option<FullEvent<A>> {
        if let Some(ButtonMessage::Click) = message.data() {
            let name = ui.try_get_node(message.destination()).ok()?.name();
            return Some(InputEvent::Click(name.to_owned()).into());
        }
        if let Some(&PointerMessage::Keys(keys)) = message.data() {
            self.keys = keys;
        }
        match *message.data()? {
            WidgetMessage::MouseDown { pos, button }
                if self.pressed.as_ref().is_none_or(|it| it.button == button) =>
            {
                self.pressed = target_at(pos, ui).map(|(widget, name)| Press {
                    name,
                    widget,
                    button,
                    at: pos,
                    has_moved: false,
                });
            }
            WidgetMessage::MouseMove { pos, .. } => {
                let press = self.pressed.as_mut()?;
                press.has_moved |= (pos - press.at).norm() > DRAG_THRESHOLD;
            }
            WidgetMessage::MouseUp { pos, button } => {
                let press = self.pressed.take_if(|press| press.button == button)?;
                return self.complete(press, pos, ui);
            }
            _ => (),
        }
        None
    }

    fn complete<A>(
        &self,
        press: Press,
        at: Vector2<f32>,
        ui: &UserInterface,
    ) -> Option<FullEvent<A>> {
        let button = match press.button {
            MouseButton::Left => Button::Left,
            MouseButton::Right => Button::Right,
            MouseButton::Middle => Button::Middle,
            _ => return None,
        };
        let with = match self.keys {
            HeldKeys { control: true, .. } => Some(Modifier::Ctrl),
            HeldKeys { shift: true, .. } => Some(Modifier::Shift),
            _ => None,
        };
        let event = match target_at(at, ui) {
            _ if !press.has_moved => InputEvent::Click(press.name),
            Some((_, end)) => InputEvent::Drag([press.name, end]),
            None if is_outside(at, press.widget, ui) => {
                InputEvent::Drag([press.name, OUTSIDE.to_owned()])
            }
            None => return None,
        };
        Some(FullEvent { event, button, with, data: None })
    }
}

fn target_at(point: Vector2<f32>, ui: &UserInterface) -> Option<(Handle<UiNode>, String)> {
    let mut is_target = |widget: &UiNode| {
        is_pointable(widget)
            || ["slot-", "chest-"].iter().any(|kind| is_numbered(widget.name(), kind))
    };
    let (widget, found) = ui.find_up(ui.hit_test_unrestricted(point), &mut is_target)?;
    Some((widget, found.name().to_owned()))
}

/// Whether `point` is on the screen, but beyond the window that `widget` is in.
fn is_outside(point: Vector2<f32>, widget: Handle<UiNode>, ui: &UserInterface) -> bool {
    let is_on_screen = point.min() >= 0.0 && (ui.screen_size() - point).min() >= 1.0;
    let window = ui.find_up(widget, &mut |above| above.name() == "window");
    is_on_screen && window.is_some_and(|(_, window)| !window.screen_bounds().contains(point))
}

fn is_numbered(name: &str, prefix: &str) -> bool {
    name.strip_prefix(prefix).is_some_and(|rest| rest.parse::<usize>().is_ok())
}
