//! Keeps a destructive button from appearing under the pointer, where a double click would press it.

use crate::screen::Screen;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    gui::{widget::WidgetMessage, Thickness, UiNode, UserInterface},
};

/// Updates that a change takes to be laid out.
const SETTLING: u32 = 2;

/// Units between the pointer and the button.
const CLEARANCE: f32 = 10.0;

/// Where a button lies is known only once it is laid out, so until then it is unseen.
#[derive(Debug, Clone)]
pub(super) struct Guard {
    button: Handle<UiNode>,
    /// `None` once it is shown.
    wait: Option<u32>,
    /// The margin and the width that the file gives it, once they have been changed.
    as_in_file: Option<(Thickness, f32)>,
}

impl Guard {
    pub fn new(button: Handle<UiNode>, screen: &Screen) -> Self {
        let guard = Self { button, wait: Some(SETTLING), as_in_file: None };
        screen.send_to(button, WidgetMessage::Visibility(true));
        guard.set_seen(false, screen);
        guard
    }

    pub fn update(&mut self, screen: &Screen, scale: f32, ui: &UserInterface) {
        let Some((wait, button)) = self.wait.zip(ui.try_get_node(self.button).ok()) else { return };
        if wait > 0 {
            self.wait = Some(wait - 1);
            return;
        }
        self.wait = None;
        let (pointer, bounds) = (ui.cursor_position(), button.screen_bounds());
        if bounds.inflate(CLEARANCE * scale, CLEARANCE * scale).contains(pointer) {
            self.step_aside(button, (pointer.x - bounds.x()) / scale, screen);
        }
        self.set_seen(true, screen);
    }

    /// Keeps the part on the wider side of the pointer, which is `at` this far along. The margin takes
    /// up the rest, so nothing else moves.
    fn step_aside(&mut self, button: &UiNode, at: f32, screen: &Screen) {
        let (width, mut margin) = (button.actual_local_size().x, button.margin());
        self.as_in_file = Some((margin, button.width()));
        let kept = at.max(width - at).min(width + CLEARANCE) - CLEARANCE;
        if at < width / 2.0 {
            margin.left += width - kept;
        } else {
            margin.right += width - kept;
        }
        screen.send_to(self.button, WidgetMessage::Margin(margin));
        screen.send_to(self.button, WidgetMessage::Width(kept));
    }

    /// Puts the button back where the file has it.
    pub fn undo(self, screen: &Screen) {
        if let Some((margin, width)) = self.as_in_file {
            screen.send_to(self.button, WidgetMessage::Margin(margin));
            screen.send_to(self.button, WidgetMessage::Width(width));
        }
        self.set_seen(true, screen);
    }

    fn set_seen(&self, seen: bool, screen: &Screen) {
        screen.send_to(self.button, WidgetMessage::Opacity((!seen).then_some(0.0)));
        screen.send_to(self.button, WidgetMessage::HitTestVisibility(seen));
    }
}
