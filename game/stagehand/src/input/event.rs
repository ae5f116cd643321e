//! One piece of input, and its line in a replay.

use serde::{Deserialize, Serialize};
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

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Button {
    #[default]
    Left,
    Right,
    Middle,
}

/// A key that is held during a click.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Modifier {
    Shift,
    Ctrl,
}

/// An event with what a line may say beside it.
#[derive(Debug, Clone)]
pub(super) struct FullEvent<A> {
    pub event: InputEvent<A>,
    pub button: Button,
    pub with: Option<Modifier>,
    /// The data of the stack that is given.
    pub data: Option<Map<String, Value>>,
}

impl<A> From<InputEvent<A>> for FullEvent<A> {
    fn from(event: InputEvent<A>) -> Self {
        Self { event, button: Button::Left, with: None, data: None }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Line<A> {
    pub frame: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    press: Option<A>,
    #[serde(skip_serializing_if = "Option::is_none")]
    release: Option<A>,
    #[serde(skip_serializing_if = "Option::is_none")]
    look: Option<[f32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    wheel: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    click: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    drag: Option<[String; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    give: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    data: Option<Map<String, Value>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    button: Option<Button>,
    #[serde(skip_serializing_if = "Option::is_none")]
    with: Option<Modifier>,
}

impl<A> Line<A> {
    pub fn new(frame: u64, event: FullEvent<A>) -> Self {
        let FullEvent { event, button, with, data } = event;
        let button = Some(button).filter(|&button| button != Button::Left);
        let (press, release, look, wheel, click, drag, give, count) = Default::default();
        let mut line = Self {
            frame,
            press,
            release,
            look,
            wheel,
            click,
            drag,
            give,
            count,
            data,
            button,
            with,
        };
        match event {
            InputEvent::Press(action) => line.press = Some(action),
            InputEvent::Release(action) => line.release = Some(action),
            InputEvent::Look(degrees) => line.look = Some(degrees),
            InputEvent::Wheel(slots) => line.wheel = Some(slots),
            InputEvent::Click(widget) => line.click = Some(widget),
            InputEvent::Drag(widgets) => line.drag = Some(widgets),
            InputEvent::Give(item, count) => (line.give, line.count) = (Some(item), Some(count)),
        }
        line
    }

    pub fn event(self) -> Result<FullEvent<A>, &'static str> {
        if self.give.is_some() != self.count.is_some() {
            return Err("give and count go together");
        }
        if self.data.is_some() && self.give.is_none() {
            return Err("data goes with give");
        }
        if (self.button.is_some() || self.with.is_some())
            && self.click.is_none()
            && self.drag.is_none()
        {
            return Err("button and with go with click or drag");
        }
        if self.look.is_some_and(|look| !look.iter().all(|degrees| degrees.is_finite())) {
            return Err("look is out of range");
        }
        let events = [
            self.press.map(InputEvent::Press),
            self.release.map(InputEvent::Release),
            self.look.map(InputEvent::Look),
            self.wheel.map(InputEvent::Wheel),
            self.click.map(InputEvent::Click),
            self.drag.map(InputEvent::Drag),
            self.give.zip(self.count).map(|(item, count)| InputEvent::Give(item, count)),
        ];
        let mut events = events.into_iter().flatten();
        let only = events.next().filter(|_| events.next().is_none());
        let event = only.ok_or(
            "a line needs exactly one of press, release, look, wheel, click, drag and give",
        )?;
        Ok(FullEvent {
            event,
            button: self.button.unwrap_or_default(),
            with: self.with,
            data: self.data,
        })
    }
}
