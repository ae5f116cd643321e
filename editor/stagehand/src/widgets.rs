//! The few kinds of widget that the panels are made of.

use fyrox::{
    core::{color::Color, pool::Handle},
    gui::{
        brush::Brush,
        button::{ButtonBuilder, ButtonMessage},
        message::UiMessage,
        scroll_viewer::ScrollViewerBuilder,
        stack_panel::StackPanelBuilder,
        text::{TextBuilder, TextMessage},
        text_box::{TextBoxBuilder, TextCommitMode},
        utils::make_simple_tooltip,
        widget::{WidgetBuilder, WidgetMessage},
        BuildContext, Orientation, Thickness, UiNode, UserInterface, VerticalAlignment,
    },
};

pub(crate) type Widget = Handle<UiNode>;

pub(crate) const ROW_HEIGHT: f32 = 22.0;
pub(crate) const PLAIN: Color = Color::opaque(160, 160, 160);
pub(crate) const ALARM: Color = Color::opaque(240, 95, 80);
pub(crate) const ACCENT: Color = Color::opaque(235, 180, 50);
pub(crate) const CALM: Color = Color::opaque(90, 160, 230);

pub(crate) fn named(name: &str) -> WidgetBuilder {
    WidgetBuilder::new().with_name(name)
}

pub(crate) fn label(widget: WidgetBuilder, text: &str, ctx: &mut BuildContext) -> Widget {
    let widget = widget.with_height(ROW_HEIGHT).with_margin(Thickness::left(4.0));
    TextBuilder::new(widget)
        .with_text(text)
        .with_vertical_text_alignment(VerticalAlignment::Center)
        .build(ctx)
        .to_base()
}

pub(crate) fn button(
    name: &str,
    text: &str,
    width: f32,
    tooltip: &str,
    ctx: &mut BuildContext,
) -> Widget {
    let widget = named(name)
        .with_width(width)
        .with_height(ROW_HEIGHT - 2.0)
        .with_margin(Thickness::uniform(1.0));
    let tooltip = (!tooltip.is_empty()).then(|| make_simple_tooltip(ctx, tooltip));
    ButtonBuilder::new(widget.with_opt_tooltip(tooltip)).with_text(text).build(ctx).to_base()
}

pub(crate) fn row(
    widget: WidgetBuilder,
    cells: impl IntoIterator<Item = Widget>,
    ctx: &mut BuildContext,
) -> Widget {
    StackPanelBuilder::new(widget.with_children(cells))
        .with_orientation(Orientation::Horizontal)
        .build(ctx)
        .to_base()
}

/// A list that scrolls: the widget to place, and the one that holds the rows.
pub(crate) fn list(widget: WidgetBuilder, ctx: &mut BuildContext) -> (Widget, Widget) {
    let rows = StackPanelBuilder::new(WidgetBuilder::new()).build(ctx).to_base();
    (ScrollViewerBuilder::new(widget).with_content(rows).build(ctx).to_base(), rows)
}

pub(crate) fn paint(widget: Widget, color: Color, ui: &UserInterface) {
    ui.send(widget, WidgetMessage::Foreground(Brush::Solid(color).into()));
}

pub(crate) fn clicked(button: Widget, message: &UiMessage) -> bool {
    matches!(message.data_from(button), Some(ButtonMessage::Click))
}

/// Whether `message` is a press on `widget` or on anything in it that no button has taken.
pub(crate) fn pressed(widget: Widget, message: &UiMessage, ui: &UserInterface) -> bool {
    matches!(message.data(), Some(WidgetMessage::MouseDown { .. }))
        && !message.handled()
        && ui.has_descendant_or_equal(message.destination(), widget)
}

pub(crate) fn text_field(
    widget: WidgetBuilder,
    mode: TextCommitMode,
    tooltip: &str,
    ctx: &mut BuildContext,
) -> Widget {
    let widget = widget.with_height(ROW_HEIGHT - 2.0).with_margin(Thickness::uniform(1.0));
    TextBoxBuilder::new(widget.with_tooltip(make_simple_tooltip(ctx, tooltip)))
        .with_text_commit_mode(mode)
        .with_vertical_text_alignment(VerticalAlignment::Center)
        .build(ctx)
        .to_base()
}

/// The text that `message` says was typed in `field`.
pub(crate) fn typed(field: Widget, message: &UiMessage) -> Option<&str> {
    match message.data_from(field) {
        Some(TextMessage::Text(text)) => Some(text),
        _ => None,
    }
}
