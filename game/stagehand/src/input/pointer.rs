//! A replay's clicks and drags, sent through the UI as real pointer events.

use crate::screen::{HeldKeys, PointerMessage, Screens};
use fyrox::{
    core::{algebra::Vector2, log::Log},
    graph::SceneGraph,
    gui::{
        message::{ButtonState, MouseButton, OsEvent},
        UiContainer,
    },
};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

/// A screen takes a few frames to open and be laid out. A gesture waits this long for its widgets.
const PATIENCE: u32 = 30;

/// A drag goes by this detour, so that one back to its start is still a drag.
const DETOUR: Vector2<f32> = Vector2::new(12.0, 12.0);

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Button {
    #[default]
    Left,
    Right,
    Middle,
}

impl Button {
    pub fn of(button: fyrox::event::MouseButton) -> Option<Self> {
        match button {
            fyrox::event::MouseButton::Left => Some(Self::Left),
            fyrox::event::MouseButton::Right => Some(Self::Right),
            fyrox::event::MouseButton::Middle => Some(Self::Middle),
            _ => None,
        }
    }

    pub fn event(self, down: bool) -> OsEvent {
        let button = match self {
            Self::Left => MouseButton::Left,
            Self::Right => MouseButton::Right,
            Self::Middle => MouseButton::Middle,
        };
        let state = if down { ButtonState::Pressed } else { ButtonState::Released };
        OsEvent::MouseInput { button, state }
    }
}

/// A key that is held during a click.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Modifier {
    Shift,
    Ctrl,
}

/// A click on one widget, or a drag from it to another.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Gesture {
    pub from: String,
    pub to: Option<String>,
    pub button: Button,
    pub with: Option<Modifier>,
}

#[derive(Default)]
pub(super) struct Pointer {
    gestures: VecDeque<Gesture>,
    waited: u32,
    /// The button is down, and the drag waits for its end to be scrolled into sight.
    is_pressed: bool,
}

impl Pointer {
    pub fn queue(&mut self, gesture: Gesture) {
        self.gestures.push_back(gesture);
    }

    pub fn is_busy(&self) -> bool {
        !self.gestures.is_empty()
    }

    /// Makes at most one gesture, so that each sees what the one before did.
    pub fn update(&mut self, screens: &Screens, uis: &mut UiContainer) {
        let Some(gesture) = self.gestures.front().cloned() else { return };
        match self.make(&gesture, screens, uis) {
            Err(missing) if self.waited < PATIENCE => {
                screens.post(PointerMessage::Reveal(missing.to_owned()), uis);
                self.waited += 1;
                return;
            }
            Err(missing) => {
                Log::warn(format!(
                    "The replay points at \"{missing}\", which is not on the screen."
                ));
                if self.is_pressed {
                    // What is let go beyond the game's window snaps back.
                    gesture.release(Some(-DETOUR), screens, uis);
                }
            }
            Ok(()) => (),
        }
        self.gestures.pop_front();
        self.waited = 0;
        self.is_pressed = false;
    }

    /// Goes as far as the widgets are on the screen. The error is the name of one that is not.
    fn make<'a>(
        &mut self,
        gesture: &'a Gesture,
        screens: &Screens,
        uis: &mut UiContainer,
    ) -> Result<(), &'a str> {
        if !self.is_pressed {
            let start = reach(&gesture.from, screens, uis).ok_or(gesture.from.as_str())?;
            gesture.press(start, screens, uis);
            self.is_pressed = true;
        }
        let end = gesture.to.as_deref().map(|to| reach(to, screens, uis).ok_or(to)).transpose()?;
        gesture.release(end, screens, uis);
        Ok(())
    }
}

impl Gesture {
    /// With the left button, and no key held.
    pub fn new(from: String, to: Option<String>) -> Self {
        Self { from, to, button: Button::Left, with: None }
    }

    fn press(&self, position: Vector2<f32>, screens: &Screens, uis: &mut UiContainer) {
        let ui = &mut uis[screens.ui()];
        ui.process_os_event(&OsEvent::CursorMoved { position });
        ui.process_os_event(&self.button.event(true));
        if self.to.is_some() {
            ui.process_os_event(&OsEvent::CursorMoved { position: position + DETOUR });
        }
    }

    fn release(&self, end: Option<Vector2<f32>>, screens: &Screens, uis: &mut UiContainer) {
        let keys = HeldKeys {
            shift: self.with == Some(Modifier::Shift),
            control: self.with == Some(Modifier::Ctrl),
        };
        screens.post(PointerMessage::Keys(keys), uis);
        let ui = &mut uis[screens.ui()];
        if let Some(position) = end {
            ui.process_os_event(&OsEvent::CursorMoved { position });
        }
        ui.process_os_event(&self.button.event(false));
        screens.post(PointerMessage::Keys(HeldKeys::default()), uis);
    }
}

/// The middle of a widget, if a pointer there would land on it.
fn reach(name: &str, screens: &Screens, uis: &UiContainer) -> Option<Vector2<f32>> {
    let (widget, ui) = (screens.find(name, uis)?, &uis[screens.ui()]);
    let middle = ui.node(widget).screen_bounds().center();
    let hit = ui.hit_test_unrestricted(middle);
    (hit.is_some() && ui.has_descendant_or_equal(hit, widget)).then_some(middle)
}
