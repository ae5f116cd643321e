//! What the pointer did, as the clicks and drags of a replay.

use super::InputEvent;
use fyrox::{
    core::algebra::Vector2,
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
    /// The slot that the left button went down on, and where.
    pressed: Option<(String, Vector2<f32>)>,
    moved: bool,
}

impl Gestures {
    /// The event that `message` completes, if any.
    pub fn follow<A>(&mut self, message: &UiMessage, ui: &UserInterface) -> Option<InputEvent<A>> {
        let slot = || {
            let mut is_slot = |widget: &UiNode| {
                ["slot-", "chest-"].iter().any(|kind| is_numbered(widget.name(), kind))
            };
            Some(ui.find_up(message.destination(), &mut is_slot)?.1.name().to_owned())
        };
        if let Some(ButtonMessage::Click) = message.data() {
            return Some(InputEvent::Click(
                ui.try_get_node(message.destination()).ok()?.name().to_owned(),
            ));
        }
        match *message.data()? {
            WidgetMessage::MouseDown { pos, button: MouseButton::Left } => {
                (self.pressed, self.moved) = (slot().map(|name| (name, pos)), false);
            }
            WidgetMessage::MouseMove { pos, .. } => {
                let far = |(_, start): &(String, Vector2<f32>)| {
                    (pos - start).norm() > crate::screen::DRAG_THRESHOLD
                };
                self.moved |= self.pressed.as_ref().is_some_and(far);
            }
            WidgetMessage::MouseUp { button: MouseButton::Left, .. } => {
                let (from, _) = self.pressed.take()?;
                return Some(if self.moved {
                    InputEvent::Drag([from, slot()?])
                } else {
                    InputEvent::Click(from)
                });
            }
            _ => (),
        }
        None
    }
}

fn is_numbered(name: &str, prefix: &str) -> bool {
    name.strip_prefix(prefix).is_some_and(|rest| rest.parse::<usize>().is_ok())
}
