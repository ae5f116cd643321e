//! An event as a line of a replay.

use super::{
    event::{name_in_replay, Event, PlayerEvent},
    pointer::{Button, Gesture, Modifier},
    source::{key_named, Source},
    widgets::WidgetEvent,
    MenuInput, MAX_PLAYERS,
};
use crate::screen::HeldKeys;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// The longest side of a window, in pixels.
const LARGEST_WINDOW: f32 = 32_768.0;

/// Declares the line, each of whose keys but `frame` may be absent.
macro_rules! line {
    ($($key:ident: $kind:ty,)*) => {
        #[derive(Default, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(super) struct Line {
            pub frame: u64,
            $(#[serde(skip_serializing_if = "Option::is_none")] $key: Option<$kind>,)*
        }
    };
}

line! {
    press: Value,
    release: Value,
    axis: String,
    control: String,
    look: [f32; 2],
    wheel: i64,
    click: String,
    drag: [String; 2],
    give: String,
    text: String,
    key: String,
    pointer: [f32; 2],
    mouse: Button,
    scroll: f32,
    modifiers: Vec<Modifier>,
    window: [f32; 2],
    heard: String,
    menu: MenuInput,
    connected: bool,
    focus: bool,
    // These go beside one of the above.
    value: [f32; 2],
    down: bool,
    count: i64,
    data: Map<String, Value>,
    button: Button,
    with: Modifier,
    on: String,
    player: usize,
}

/// Finds what a game's own type calls an action, which may have other names too.
pub(super) type OwnName = fn(&Value) -> Option<String>;

impl Line {
    pub fn new(frame: u64, (player, event): PlayerEvent) -> Self {
        let mut line = Self { frame, player: (player != 0).then_some(player), ..Self::default() };
        match event {
            Event::Press(action) => line.press = Some(action.into()),
            Event::Release(action) => line.release = Some(action.into()),
            Event::Axis(axis, value) => {
                line.axis = Some(axis);
                line.value = Some(value.into());
            }
            Event::Look(degrees) => line.look = Some(degrees.into()),
            Event::Wheel(slots) => line.wheel = Some(slots),
            Event::Gesture(Gesture { from, to, button, with }) => {
                match to {
                    Some(to) => line.drag = Some([from, to]),
                    None => line.click = Some(from),
                }
                line.button = Some(button).filter(|&button| button != Button::Left);
                line.with = with;
            }
            Event::Give { id, count, data } => {
                line.give = Some(id);
                line.count = Some(count);
                line.data = data;
            }
            Event::Control(source, value) => {
                line.control = Some(source.to_string());
                line.value = Some([value, 0.0]);
            }
            Event::Stick(stick, value) => {
                line.control = Some(stick.as_ref().to_owned());
                line.value = Some(value.into());
            }
            Event::Heard(source) => line.heard = Some(source.to_string()),
            Event::Menu(input) => line.menu = Some(input),
            Event::Connected(connected) => line.connected = Some(connected),
            Event::Focus(focus) => line.focus = Some(focus),
            Event::Widget(event) => line.set_widget_event(event),
        }
        line
    }

    fn set_widget_event(&mut self, event: WidgetEvent) {
        match event {
            WidgetEvent::Pointer { at, on } => {
                self.pointer = Some(at.into());
                self.on = on;
            }
            WidgetEvent::Button(button, down) => {
                self.mouse = Some(button);
                self.down = Some(down);
            }
            WidgetEvent::Scroll(lines) => self.scroll = Some(lines),
            WidgetEvent::Text(text) => self.text = Some(text),
            WidgetEvent::Key(key) => self.key = Some(format!("{key:?}")),
            WidgetEvent::Modifiers(HeldKeys { shift, control }) => {
                let held = [shift.then_some(Modifier::Shift), control.then_some(Modifier::Ctrl)];
                self.modifiers = Some(held.into_iter().flatten().collect());
            }
            WidgetEvent::Size(size) => self.window = Some(size.into()),
        }
    }

    pub fn event(mut self, own_name: OwnName) -> Result<PlayerEvent, String> {
        self.check_companions()?;
        self.check_ranges()?;
        let name = |action: Value| own_name(&action).unwrap_or_else(|| name_in_replay(action));
        let (button, with) = (self.button.unwrap_or_default(), self.with);
        let gesture = |from, to| Event::Gesture(Gesture { from, to, button, with });
        let widget_events = self.take_widget_events()?;
        let events = [
            self.control.as_ref().map(|control| self.control_event(control)).transpose()?,
            self.press.map(name).map(Event::Press),
            self.release.map(name).map(Event::Release),
            self.axis.zip(self.value).map(|(axis, value)| Event::Axis(axis, value.into())),
            self.look.map(|degrees| Event::Look(degrees.into())),
            self.wheel.map(Event::Wheel),
            self.click.map(|widget| gesture(widget, None)),
            self.drag.map(|[from, to]| gesture(from, Some(to))),
            self.give.zip(self.count).map(|(id, count)| Event::Give { id, count, data: self.data }),
            self.heard.map(|control| control.parse()).transpose()?.map(Event::Heard),
            self.menu.map(Event::Menu),
            self.connected.map(Event::Connected),
            self.focus.map(Event::Focus),
        ];
        let mut events = events.into_iter().flatten().chain(widget_events.map(Event::Widget));
        let only = events.next().filter(|_| events.next().is_none()).ok_or(
            "a line needs exactly one of press, release, axis, control, look, wheel, click, drag, \
             text and give",
        )?;
        Ok((self.player.unwrap_or(0), only))
    }

    fn take_widget_events(&mut self) -> Result<impl Iterator<Item = WidgetEvent>, String> {
        let key = |name: String| key_named(&name).ok_or(format!("there is no key {name:?}"));
        let keys = |held: Vec<Modifier>| HeldKeys {
            shift: held.contains(&Modifier::Shift),
            control: held.contains(&Modifier::Ctrl),
        };
        let events = [
            self.pointer.map(|at| WidgetEvent::Pointer { at: at.into(), on: self.on.take() }),
            self.mouse.zip(self.down).map(|(button, down)| WidgetEvent::Button(button, down)),
            self.scroll.map(WidgetEvent::Scroll),
            self.text.take().map(WidgetEvent::Text),
            self.key.take().map(key).transpose()?.map(WidgetEvent::Key),
            self.modifiers.take().map(keys).map(WidgetEvent::Modifiers),
            self.window.map(|size| WidgetEvent::Size(size.into())),
        ];
        Ok(events.into_iter().flatten())
    }

    fn control_event(&self, control: &str) -> Result<Event, String> {
        if let Ok(stick) = control.parse() {
            let value = self.value.ok_or("a whole stick needs a value")?;
            return Ok(Event::Stick(stick, value.into()));
        }
        let source: Source = control.parse()?;
        match (self.down, self.value) {
            (Some(down), None) => Ok(Event::Control(source, f32::from(u8::from(down)))),
            (None, Some([value, _])) => Ok(Event::Control(source, value.max(0.0))),
            _ => Err("control needs either down or value".to_owned()),
        }
    }

    fn check_companions(&self) -> Result<(), &'static str> {
        let is_gesture = self.click.is_some() || self.drag.is_some();
        if self.give.is_some() != self.count.is_some() {
            Err("give and count go together")
        } else if self.data.is_some() && self.give.is_none() {
            Err("data goes with give")
        } else if (self.button.is_some() || self.with.is_some()) && !is_gesture {
            Err("button and with go with click or drag")
        } else if self.control.is_none() && self.axis.is_some() != self.value.is_some() {
            Err("axis and value go together")
        } else if self.control.is_none() && self.mouse.is_some() != self.down.is_some() {
            Err("down goes with control or mouse, and they need it")
        } else if self.on.is_some() && self.pointer.is_none() {
            Err("on goes with pointer")
        } else {
            Ok(())
        }
    }

    fn check_ranges(&self) -> Result<(), String> {
        let ranges = [
            ("look", self.look, f32::MIN..=f32::MAX),
            ("value", self.value, -1.0..=1.0),
            ("pointer", self.pointer, -LARGEST_WINDOW..=LARGEST_WINDOW),
            ("window", self.window, 1.0..=LARGEST_WINDOW),
            ("scroll", self.scroll.map(|lines| [lines; 2]), -LARGEST_WINDOW..=LARGEST_WINDOW),
        ];
        for (key, pair, range) in ranges {
            if pair.is_some_and(|pair| !pair.iter().all(|number| range.contains(number))) {
                return Err(format!("{key} is out of range"));
            }
        }
        if self.player.is_some_and(|player| player >= MAX_PLAYERS) {
            return Err(format!("player is from 0 to {}", MAX_PLAYERS - 1));
        }
        Ok(())
    }
}
