//! A long list shown through a few widgets, which are filled anew as it scrolls. The engine's scroll
//! viewer needs a widget for every entry.

use super::{covers, Painter, Widget};
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    graph::SceneGraph,
    gui::{
        border::BorderBuilder,
        button::ButtonBuilder,
        message::UiMessage,
        scroll_bar::{ScrollBar, ScrollBarBuilder, ScrollBarMessage},
        stack_panel::StackPanelBuilder,
        widget::{WidgetBuilder, WidgetMessage},
        wrap_panel::WrapPanelBuilder,
        Orientation, Thickness, UserInterface,
    },
};
use std::ops::Range;

/// The room that a scroll bar takes, with its margins.
pub(in crate::inventory) const BAR_WIDTH: f32 = 16.0;

/// How much of a list is shown at once.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(in crate::inventory) struct Room {
    pub columns: usize,
    pub rows: usize,
    /// The size of one entry.
    pub pitch: Vector2<f32>,
    /// With no bar, a list is one row that slides along.
    pub has_bar: bool,
}

#[derive(Debug, Clone)]
pub(in crate::inventory) struct Shelf {
    /// The widget that the entries' widgets go into.
    pub holder: Widget,
    pub total: usize,
    pub room: Room,
    /// The entry that the first widget shows.
    first: usize,
    /// What was added to the container so as to scroll, and the container's width before that.
    frame: Option<(Widget, f32)>,
    bar: Widget,
    container: Widget,
}

impl Shelf {
    pub fn new(container: Widget, total: usize, room: Room, painter: &mut Painter) -> Self {
        let mut shelf = Self {
            holder: container,
            total,
            room,
            first: 0,
            frame: None,
            bar: Widget::NONE,
            container,
        };
        if room.has_bar && total > shelf.widgets() {
            shelf.add_bar(painter);
        }
        shelf
    }

    /// How many widgets it needs.
    pub fn widgets(&self) -> usize {
        self.total.min(self.room.columns * self.room.rows)
    }

    /// The entries that the widgets stand for. The last row may reach past the end of the list.
    pub fn shown(&self) -> Range<usize> {
        self.first..self.first + self.widgets()
    }

    /// Takes out what it has added to its container.
    pub fn remove(&self, painter: &Painter) {
        if let Some((frame, width)) = self.frame {
            painter.screen.send_to(frame, WidgetMessage::Remove);
            painter.screen.send_to(self.container, WidgetMessage::Width(width));
        }
    }

    /// Follows the scroll bar and the wheel. Returns whether `message` was for it.
    pub fn follow(&mut self, message: &UiMessage, painter: &Painter) -> bool {
        if let Some(&ScrollBarMessage::Value(row)) = message.data_from(self.bar) {
            self.first = row.round() as usize * self.room.columns;
            return true;
        }
        match message.data() {
            Some(&WidgetMessage::MouseWheel { pos, amount })
                if self.scrolls_at(pos, painter.ui) =>
            {
                let rows = (amount.abs().ceil() * -amount.signum()) as isize;
                self.scroll_to(
                    (self.first / self.room.columns).saturating_add_signed(rows),
                    painter,
                );
                true
            }
            _ => false,
        }
    }

    /// Scrolls as little as brings an entry into sight.
    pub fn reveal(&mut self, entry: usize, painter: &Painter) {
        if !self.room.has_bar {
            self.first = self.first.clamp((entry + 1).saturating_sub(self.widgets()), entry);
        } else if !self.shown().contains(&entry) && entry < self.total {
            let row = entry / self.room.columns;
            self.scroll_to(
                if entry < self.first { row } else { row + 1 - self.room.rows },
                painter,
            );
        }
    }

    /// The entry a row below or above this one, if the list has such a row. It is scrolled to.
    pub fn step(&mut self, entry: usize, down: bool, painter: &Painter) -> Option<usize> {
        let (columns, last) = (self.room.columns, self.total.checked_sub(1)?);
        let next = match down {
            true if entry / columns == last / columns => return None,
            true => last.min(entry + columns),
            false => entry.checked_sub(columns)?,
        };
        self.reveal(next, painter);
        Some(next)
    }

    /// Goes on from where another shelf of the same list was.
    pub fn succeed(&mut self, old: &Self, painter: &Painter) {
        self.scroll_to(old.first / old.room.columns, painter);
    }

    fn scroll_to(&mut self, row: usize, painter: &Painter) {
        let row = row.min(self.last_row());
        self.first = row * self.room.columns;
        painter.screen.send_to(self.bar, ScrollBarMessage::Value(row as f32));
    }

    /// The last row that can be at the top.
    fn last_row(&self) -> usize {
        self.total.div_ceil(self.room.columns).saturating_sub(self.room.rows)
    }

    fn scrolls_at(&self, point: Vector2<f32>, ui: &UserInterface) -> bool {
        self.frame.is_some_and(|(frame, _)| covers(frame, point, ui))
    }

    fn add_bar(&mut self, painter: &mut Painter) {
        let Ok(old_width) = painter.ui.try_get_node(self.container).map(|it| it.width()) else {
            return;
        };
        let Room { columns, rows, pitch, .. } = self.room;
        let size = Vector2::new(pitch.x * columns as f32 + 1.0, pitch.y * rows as f32);
        self.bar = scroll_bar(self.last_row() as f32, painter).to_base();
        let share = rows as f32 / (rows + self.last_row()) as f32;
        painter.screen.send_to(self.bar, ScrollBarMessage::SizeRatio(share));
        let ctx = &mut painter.ui.build_ctx();
        let entries = WidgetBuilder::new().with_width(size.x).with_height(size.y);
        self.holder = WrapPanelBuilder::new(entries)
            .with_orientation(Orientation::Horizontal)
            .build(ctx)
            .to_base();
        let both = WidgetBuilder::new().with_height(size.y).with_children([self.holder, self.bar]);
        let frame = StackPanelBuilder::new(both)
            .with_orientation(Orientation::Horizontal)
            .build(ctx)
            .to_base();
        painter.link(frame, self.container);
        if old_width < size.x + BAR_WIDTH {
            painter.screen.send_to(self.container, WidgetMessage::Width(size.x + BAR_WIDTH));
        }
        self.frame = Some((frame, old_width));
    }
}

/// The engine's scroll bar, upright and in the colours of a slot.
pub(in crate::inventory) fn scroll_bar(max: f32, painter: &mut Painter) -> Handle<ScrollBar> {
    let (ground, edge) = painter.brushes();
    let ctx = &mut painter.ui.build_ctx();
    let [track, thumb] = [ground, edge].map(|brush| {
        BorderBuilder::new(WidgetBuilder::new().with_background(brush.into()))
            .with_stroke_thickness(Thickness::zero().into())
            .build(ctx)
            .to_base()
    });
    let [up, down] = [(); 2]
        .map(|()| ButtonBuilder::new(WidgetBuilder::new().with_visibility(false)).build(ctx));
    let widget =
        WidgetBuilder::new().with_width(BAR_WIDTH - 4.0).with_margin(Thickness::uniform(2.0));
    ScrollBarBuilder::new(widget)
        .with_orientation(Orientation::Vertical)
        .with_max(max)
        .with_body(track)
        .with_indicator(thumb)
        .with_decrease(up)
        .with_increase(down)
        .build(ctx)
}
