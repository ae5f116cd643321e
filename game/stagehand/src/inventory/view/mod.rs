//! The widgets of slots, which the hotbar and the bag window share. They are copies of widgets in the
//! screen's file, so they have its look.

mod cell;
mod grid;
mod shelf;

pub(super) use cell::{show_icon, Cell, Face};
pub(super) use grid::{Marks, Part, SlotGrid};
pub(super) use shelf::{scroll_bar, Room, Shelf, BAR_WIDTH};

use super::Inventories;
use crate::screen::Screen;
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    graph::SceneGraph,
    gui::{brush::Brush, UiNode, UserInterface},
};

pub(super) type Widget = Handle<UiNode>;

/// The room for a slot whose template sets no size.
const USUAL_PITCH: f32 = 50.0;

/// What making and redrawing widgets needs.
pub(super) struct Painter<'a> {
    pub screen: &'a Screen,
    pub ui: &'a mut UserInterface,
    pub inventories: &'a Inventories,
}

impl Painter<'_> {
    pub fn template(&self) -> Option<&UiNode> {
        self.ui.try_get_node(self.screen.widget("slot-template")).ok()
    }

    /// The width and height that one slot takes, with its margins.
    pub fn pitch(&self) -> Vector2<f32> {
        let size = self
            .template()
            .map(|slot| Vector2::new(slot.width(), slot.height()) + slot.margin().axes_margin());
        size.filter(|size| size.x >= 1.0 && size.y >= 1.0).unwrap_or(Vector2::repeat(USUAL_PITCH))
    }

    /// The colours of a slot: its ground, and its edge.
    pub fn brushes(&self) -> (Brush, Brush) {
        self.template().map(|slot| (slot.background(), slot.foreground())).unwrap_or_default()
    }

    /// A copy of `original` below `parent`, or none if either is missing.
    pub fn copy(&mut self, original: Widget, name: &str, parent: Widget) -> Widget {
        if !self.ui.is_valid_handle(original) || !self.ui.is_valid_handle(parent) {
            return Widget::NONE;
        }
        let copy = self.ui.copy_node(original);
        self.ui.link_nodes(copy, parent, false);
        self.ui.node_mut(copy).set_name(name);
        copy
    }

    pub fn link(&mut self, widget: Widget, parent: Widget) {
        if self.ui.is_valid_handle(parent) {
            self.ui.link_nodes(widget, parent, false);
        }
    }

    /// The widget called `name` at or below `root`.
    pub fn part(&self, root: Widget, name: &str) -> Widget {
        self.ui.find_by_name(root, name).map_or(Widget::NONE, |(part, _)| part)
    }
}

/// Whether `widget` is shown at `point`. One that has been scrolled out of sight is not.
pub(super) fn covers(widget: Widget, point: Vector2<f32>, ui: &UserInterface) -> bool {
    ui.try_get_node(widget).is_ok_and(|widget| {
        widget.is_globally_visible()
            && widget.screen_bounds().contains(point)
            && widget.clip_bounds().contains(point)
    })
}
