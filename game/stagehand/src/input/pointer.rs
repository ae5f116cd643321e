//! A replay's clicks and drags, sent through the UI as real pointer events.

use crate::screen::Screens;
use fyrox::{
    core::{algebra::Vector2, log::Log},
    graph::SceneGraph,
    gui::{
        message::{ButtonState, MouseButton, OsEvent},
        UiContainer,
    },
};
use std::collections::VecDeque;

/// A screen takes a few frames to open and be laid out. A gesture waits this long for its widgets.
const PATIENCE: u32 = 30;

#[derive(Default)]
pub(super) struct Pointer {
    /// One widget's name for a click, two for a drag.
    gestures: VecDeque<Vec<String>>,
    waited: u32,
}

impl Pointer {
    pub fn queue(&mut self, widgets: Vec<String>) {
        self.gestures.push_back(widgets);
    }

    pub fn is_busy(&self) -> bool {
        !self.gestures.is_empty()
    }

    /// Makes at most one gesture, so that each sees what the one before did.
    pub fn update(&mut self, screens: &Screens, uis: &mut UiContainer) {
        let Some(widgets) = self.gestures.front() else {
            return;
        };
        let points: Result<Vec<_>, _> =
            widgets.iter().map(|name| reach(name, screens, uis).ok_or(name)).collect();
        match points {
            Err(_) if self.waited < PATIENCE => return self.waited += 1,
            Err(name) => {
                Log::warn(format!("The replay points at \"{name}\", which is not on the screen."))
            }
            Ok(points) => {
                let ui = &mut uis[screens.ui()];
                let moved = |position| OsEvent::CursorMoved { position };
                let left = |state| OsEvent::MouseInput { button: MouseButton::Left, state };
                let mut events = vec![moved(points[0]), left(ButtonState::Pressed)];
                if let Some(&end) = points.get(1) {
                    // By a detour, so that a drag back to its start is still a drag.
                    events.extend([moved(points[0] + Vector2::repeat(12.0)), moved(end)]);
                }
                events.push(left(ButtonState::Released));
                for event in &events {
                    ui.process_os_event(event);
                }
            }
        }
        self.gestures.pop_front();
        self.waited = 0;
    }
}

/// The middle of a widget, if a pointer there would land on it.
fn reach(name: &str, screens: &Screens, uis: &UiContainer) -> Option<Vector2<f32>> {
    let (widget, ui) = (screens.find(name, uis)?, &uis[screens.ui()]);
    let middle = ui.node(widget).screen_bounds().center();
    let hit = ui.hit_test_unrestricted(middle);
    (hit.is_some() && ui.has_descendant_or_equal(hit, widget)).then_some(middle)
}
