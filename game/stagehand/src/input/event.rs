//! One piece of input.

use super::{
    pointer::Gesture,
    source::{Source, Stick},
    widgets::WidgetEvent,
    Action, MenuInput,
};
use fyrox::core::algebra::Vector2;
use serde_json::{Map, Value};

/// One piece of input.
#[derive(Debug, Clone, PartialEq)]
pub enum InputEvent<A> {
    /// An action begins.
    Press(A),
    /// An action ends.
    Release(A),
    /// Degrees of yaw and pitch; positive is right and up.
    Look([f32; 2]),
    /// Slots that the held slot moves on by.
    Wheel(i64),
    /// A click on the widget of this name.
    Click(String),
    /// A drag from one widget to another.
    Drag([String; 2]),
    /// A change in the count of an item, starting with the held slot.
    Give(String, i64),
}

/// Everything that a replay can say, with actions by name.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Event {
    Press(String),
    Release(String),
    Axis(String, Vector2<f32>),
    Look(Vector2<f32>),
    Wheel(i64),
    Gesture(Gesture),
    Give {
        id: String,
        count: i64,
        data: Option<Map<String, Value>>,
    },
    /// These two go through the bindings. A recording has what came of them.
    Control(Source, f32),
    Stick(Stick, Vector2<f32>),
    /// A control went down, whether or not it is bound.
    Heard(Source),
    Menu(MenuInput),
    /// The player has got a device, or lost it.
    Connected(bool),
    /// The window has got the focus, or lost it.
    Focus(bool),
    Widget(WidgetEvent),
}

/// An event, and the player that it is of.
pub(super) type PlayerEvent = (usize, Event);

/// What a replay calls the value that serde made of an action.
pub(super) fn name_in_replay(action: Value) -> String {
    match action {
        Value::String(name) => name,
        other => other.to_string(),
    }
}

pub(super) fn name_of<A: Action>(action: A) -> String {
    serde_json::to_value(action).map_or_else(|_| format!("{action:?}"), name_in_replay)
}

impl<A: Action> From<InputEvent<A>> for Event {
    fn from(event: InputEvent<A>) -> Self {
        match event {
            InputEvent::Press(action) => Self::Press(name_of(action)),
            InputEvent::Release(action) => Self::Release(name_of(action)),
            InputEvent::Look(degrees) => Self::Look(degrees.into()),
            InputEvent::Wheel(slots) => Self::Wheel(slots),
            InputEvent::Click(widget) => Self::Gesture(Gesture::new(widget, None)),
            InputEvent::Drag([from, to]) => Self::Gesture(Gesture::new(from, Some(to))),
            InputEvent::Give(id, count) => Self::Give { id, count, data: None },
        }
    }
}
