//! The figures as a table over the game.

use super::Figures;
use fyrox::{
    core::{color::Color, pool::Handle},
    gui::{
        border::BorderBuilder,
        brush::Brush,
        stack_panel::StackPanelBuilder,
        text::{TextBuilder, TextMessage},
        widget::{WidgetBuilder, WidgetMessage},
        HorizontalAlignment, Orientation, Thickness, UiNode, UserInterface, VerticalAlignment,
    },
};

const HEADINGS: [&str; 7] = ["Pool", "Size", "In use", "Peak", "Grown", "Recycled", "Refused"];

pub(super) struct Overlay {
    root: Handle<UiNode>,
    summary: Handle<UiNode>,
    columns: [Handle<UiNode>; 7],
}

impl Overlay {
    pub fn open(ui: &mut UserInterface, host: Handle<UiNode>) -> Self {
        let ctx = &mut ui.build_ctx();
        let mut text = |name: &str, width: f32| {
            let widget = WidgetBuilder::new()
                .with_name(name)
                .with_width(width)
                .with_margin(Thickness::uniform(4.0));
            let widget = widget.with_foreground(Brush::Solid(Color::WHITE).into());
            TextBuilder::new(widget).with_font_size(13.0.into()).build(ctx).to_base()
        };
        let summary = text("monitor-summary", 490.0);
        let columns = HEADINGS.map(|heading| {
            text(&format!("monitor-{heading}"), if heading == "Pool" { 130.0 } else { 54.0 })
        });
        let table = StackPanelBuilder::new(WidgetBuilder::new().with_children(columns));
        let table = table.with_orientation(Orientation::Horizontal).build(ctx);
        let content =
            StackPanelBuilder::new(WidgetBuilder::new().with_child(summary).with_child(table))
                .build(ctx);
        let panel = WidgetBuilder::new()
            .with_child(content)
            .with_background(Brush::Solid(Color::from_rgba(0, 0, 0, 215)).into())
            .with_horizontal_alignment(HorizontalAlignment::Left)
            .with_vertical_alignment(VerticalAlignment::Top)
            .with_hit_test_visibility(false)
            .with_draw_on_top(true);
        let root = BorderBuilder::new(panel).build(ctx).to_base();
        ctx.link(root, host);
        Self { root, summary, columns }
    }

    pub fn show(&self, figures: &Figures, ui: &UserInterface) {
        let Figures { pools, swarms, effects, status, overlays, history } = figures;
        let stack: Vec<&str> = status.iter().chain(overlays).map(String::as_str).collect();
        let summary = format!(
            "Status: {}\nHistory: {}\nEffects: {} playing, {} played, {} dropped\nShift+F3 labels each chart and machine with its states.",
            stack.join(" + "),
            history.join(" > "),
            effects.active,
            effects.played,
            effects.dropped,
        );
        ui.send(self.summary, TextMessage::Text(summary));
        let mut columns = HEADINGS.map(str::to_owned);
        let pools =
            pools.iter().map(|it| (it.prefab.rsplit('/').next().unwrap_or_default(), it.counts));
        for (name, counts) in pools.chain(swarms.iter().map(|it| (it.name.as_str(), it.counts))) {
            columns[0] += &format!("\n{name}{}", if counts.ran_short() { "  (short)" } else { "" });
            let numbers = [
                counts.size.into(),
                counts.active.into(),
                counts.peak.into(),
                counts.grown,
                counts.recycled,
                counts.refused,
            ];
            columns[1..]
                .iter_mut()
                .zip(numbers)
                .for_each(|(column, number)| *column += &format!("\n{number}"));
        }
        self.columns
            .iter()
            .zip(columns)
            .for_each(|(&column, text)| ui.send(column, TextMessage::Text(text)));
    }

    pub fn close(self, ui: &UserInterface) {
        ui.send(self.root, WidgetMessage::Remove);
    }
}
