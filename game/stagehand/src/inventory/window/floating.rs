//! The widgets that lie on the window's canvas: the window itself, the tooltip and a carried stack.

use super::tooltip::Tooltip;
use crate::{
    inventory::{
        view::{covers, show_icon, Painter, Widget},
        ItemKind,
    },
    screen::{mark_pointable, OUTSIDE},
};
use fyrox::{
    core::{algebra::Vector2, color::Color},
    graph::SceneGraph,
    gui::{
        border::BorderBuilder,
        brush::Brush,
        text::TextMessage,
        widget::{WidgetBuilder, WidgetMessage},
        Thickness, UserInterface,
    },
};

/// From the pointer to the tooltip's corner.
const TOOLTIP_OFFSET: Vector2<f32> = Vector2::new(14.0, 18.0);

#[derive(Debug, Clone, Default)]
pub(super) struct Floating {
    /// Where the player has put the window. Until then it is centred.
    position: Option<Vector2<f32>>,
    /// While the title is held: from the window's corner to the pointer.
    pub title_grip: Option<Vector2<f32>>,
    tooltip: Option<Tooltip>,
    carried: Option<(ItemKind, u32)>,
    carried_count: Widget,
    /// Unseen, for a replay to drag to.
    outside: Widget,
    /// Marks where the keyboard or the gamepad is.
    frame: Widget,
}

impl Floating {
    pub fn new(painter: &mut Painter) -> Self {
        let count = painter.part(painter.screen.widget("slot-template"), "count");
        let carried_count = painter.copy(count, "carried-count", painter.screen.widget("carried"));
        painter.screen.send_to(carried_count, WidgetMessage::Width(f32::NAN));
        let clear = Brush::Solid(Color::TRANSPARENT);
        let dot = WidgetBuilder::new()
            .with_name(OUTSIDE)
            .with_width(4.0)
            .with_height(4.0)
            .with_background(clear.into());
        let dot = BorderBuilder::new(dot).with_stroke_thickness(Thickness::zero().into());
        let canvas =
            painter.ui.try_get_node(painter.screen.widget("window")).map(|window| window.parent());
        let mut outside = Widget::NONE;
        if let Ok(canvas) = canvas {
            outside = dot.build(&mut painter.ui.build_ctx()).to_base();
            mark_pointable(painter.ui.node_mut(outside));
            painter.link(outside, canvas);
        }
        let frame = new_frame(painter);
        Self { carried_count, outside, frame, ..Self::default() }
    }

    pub fn press(&mut self, at: Vector2<f32>, painter: &Painter) {
        if covers(painter.screen.widget("title"), at, painter.ui) {
            let window = painter.ui.try_get_node(painter.screen.widget("window")).ok();
            self.title_grip = window.map(|window| at - window.screen_position());
        }
    }

    pub fn point(&mut self, at: Vector2<f32>, painter: &Painter) {
        if let Some(offset) = self.title_grip {
            self.position =
                Some(on_canvas(painter.screen.widget("window"), at - offset, painter.ui));
        }
    }

    pub fn show_tooltip(&mut self, tooltip: Option<Tooltip>, painter: &Painter) {
        if tooltip == self.tooltip {
            return;
        }
        painter.screen.set_visible("tooltip", tooltip.is_some());
        if let Some(Tooltip { name, lines }) = &tooltip {
            painter.screen.set_text("tooltip-name", name);
            painter.screen.set_text("tooltip-text", lines.join("\n"));
            painter.screen.set_visible("tooltip-text", !lines.is_empty());
        }
        self.tooltip = tooltip;
    }

    pub fn show_carried(&mut self, carried: Option<(ItemKind, u32)>, painter: &Painter) {
        if carried == self.carried {
            return;
        }
        let icon =
            carried.as_ref().and_then(|(item, _)| painter.inventories.icon(item.id().as_str()));
        show_icon(painter.screen, painter.screen.widget("carried"), icon);
        let count =
            carried.as_ref().filter(|(_, count)| *count > 1).map(|(_, count)| count.to_string());
        painter.screen.send_to(self.carried_count, TextMessage::Text(count.unwrap_or_default()));
        self.carried = carried;
    }

    pub fn place_frame(&self, around: Option<Widget>, painter: &Painter) {
        let Ok(frame) = painter.ui.try_get_node(self.frame) else { return };
        let around = around.and_then(|widget| painter.ui.try_get_node(widget).ok());
        if frame.visibility() != around.is_some() {
            painter.screen.send_to(self.frame, WidgetMessage::Visibility(around.is_some()));
        }
        let Some(bounds) = around.map(|widget| widget.screen_bounds()) else { return };
        let corner = on_canvas(self.frame, bounds.position, painter.ui);
        let size = on_canvas(self.frame, bounds.right_bottom_corner(), painter.ui) - corner;
        if (corner, size)
            != (frame.desired_local_position(), Vector2::new(frame.width(), frame.height()))
        {
            painter.screen.send_to(self.frame, WidgetMessage::DesiredPosition(corner));
            painter.screen.send_to(self.frame, WidgetMessage::Width(size.x));
            painter.screen.send_to(self.frame, WidgetMessage::Height(size.y));
        }
    }

    pub fn place_all(&self, pointer: Vector2<f32>, painter: &Painter) {
        let screen = painter.screen;
        let window = screen.widget("window");
        let pointer = on_canvas(window, pointer, painter.ui);
        if self.carried.is_some() {
            place(screen.widget("carried"), Some(pointer - TOOLTIP_OFFSET), painter);
        } else if self.tooltip.is_some() {
            place(screen.widget("tooltip"), Some(pointer + TOOLTIP_OFFSET), painter);
        }
        place(window, self.position, painter);
        let size = painter.ui.screen_size();
        let corners = [[0.01, 0.01], [0.99, 0.01], [0.01, 0.99], [0.99, 0.99]];
        let mut corners = corners.into_iter().map(|[x, y]| Vector2::new(size.x * x, size.y * y));
        let free = corners.find(|&corner| !covers(window, corner, painter.ui)).unwrap_or_default();
        place(self.outside, Some(on_canvas(window, free, painter.ui)), painter);
    }
}

/// An outline above the window, in the colour of a tooltip's name.
fn new_frame(painter: &mut Painter) -> Widget {
    let widget = |name| painter.ui.try_get_node(painter.screen.widget(name));
    let (Ok(window), Ok(name)) = (widget("window"), widget("tooltip-name")) else {
        return Widget::NONE;
    };
    let canvas = window.parent();
    let frame = WidgetBuilder::new()
        .with_name("cursor")
        .with_visibility(false)
        .with_hit_test_visibility(false)
        .with_foreground(name.foreground().into())
        .with_background(Brush::Solid(Color::TRANSPARENT).into());
    let frame = BorderBuilder::new(frame).with_stroke_thickness(Thickness::uniform(3.0).into());
    let frame = frame.build(&mut painter.ui.build_ctx()).to_base();
    painter.link(frame, canvas);
    for above in ["tooltip", "carried"] {
        painter.screen.send(above, WidgetMessage::Topmost);
    }
    frame
}

/// A point on the screen, in the units of the canvas that a widget is on.
fn on_canvas(widget: Widget, point: Vector2<f32>, ui: &UserInterface) -> Vector2<f32> {
    let canvas = ui.try_get_node(widget).and_then(|widget| ui.try_get_node(widget.parent()));
    canvas.map_or(point, |canvas| canvas.screen_to_local(point))
}

/// Puts a widget at `position` or in the middle, and wholly on the screen.
fn place(widget: Widget, position: Option<Vector2<f32>>, painter: &Painter) {
    let Ok(node) = painter.ui.try_get_node(widget) else { return };
    let screen = on_canvas(widget, painter.ui.screen_size(), painter.ui);
    let room = (screen - node.desired_size()).sup(&Vector2::zeros());
    let position = position.unwrap_or(room / 2.0).inf(&room).sup(&Vector2::zeros()).map(f32::floor);
    if position != node.desired_local_position() {
        painter.screen.send_to(widget, WidgetMessage::DesiredPosition(position));
    }
}
