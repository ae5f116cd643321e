//! One piece of input, and its line in a replay.

use serde::{Deserialize, Serialize};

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
}

impl<A> Line<A> {
    pub fn new(frame: u64, event: InputEvent<A>) -> Self {
        let (press, release, look, wheel, click, drag, give, count) = Default::default();
        let mut line = Self { frame, press, release, look, wheel, click, drag, give, count };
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

    pub fn event(self) -> Result<InputEvent<A>, &'static str> {
        if self.give.is_some() != self.count.is_some() {
            return Err("give and count go together");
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
        only.ok_or("a line needs exactly one of press, release, look, wheel, click, drag and give")
    }
}
