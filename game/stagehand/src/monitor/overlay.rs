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

const EFFECT_HEADINGS: [&str; 7] =
    ["Effect", "Cap", "Playing", "Peak", "Played", "Dropped", "Culled"];

/// A name, and a number for each of the other headings.
type Line = (String, [u64; 6]);

pub(super) struct Overlay {
    root: Handle<UiNode>,
    summary: Handle<UiNode>,
    pools: [Handle<UiNode>; 7],
    effects: [Handle<UiNode>; 7],
    advice: Handle<UiNode>,
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or_default()
}

fn fill(
    columns: [Handle<UiNode>; 7],
    headings: [&str; 7],
    lines: impl Iterator<Item = Line>,
    ui: &UserInterface,
) {
    let mut texts = headings.map(str::to_owned);
    for (name, numbers) in lines {
        texts[0] += &format!("\n{name}");
        for (text, number) in texts[1..].iter_mut().zip(numbers) {
            *text += &format!("\n{number}");
        }
    }
    for (column, text) in columns.into_iter().zip(texts) {
        ui.send(column, TextMessage::Text(text));
    }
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
        let pools = HEADINGS.map(|heading| {
            text(&format!("monitor-{heading}"), if heading == "Pool" { 130.0 } else { 54.0 })
        });
        let effects = EFFECT_HEADINGS.map(|heading| {
            text(
                &format!("monitor-effect-{heading}"),
                if heading == "Effect" { 130.0 } else { 54.0 },
            )
        });
        let advice = text("monitor-advice", 490.0);
        let [pool_table, effect_table] = [pools, effects].map(|columns| {
            let table = StackPanelBuilder::new(WidgetBuilder::new().with_children(columns));
            table.with_orientation(Orientation::Horizontal).build(ctx).to_base()
        });
        let content =
            WidgetBuilder::new().with_children([summary, pool_table, effect_table, advice]);
        let content = StackPanelBuilder::new(content).build(ctx);
        let panel = WidgetBuilder::new()
            .with_child(content)
            .with_background(Brush::Solid(Color::from_rgba(0, 0, 0, 215)).into())
            .with_horizontal_alignment(HorizontalAlignment::Left)
            .with_vertical_alignment(VerticalAlignment::Top)
            .with_hit_test_visibility(false)
            .with_draw_on_top(true);
        let root = BorderBuilder::new(panel).build(ctx).to_base();
        ctx.link(root, host);
        Self { root, summary, pools, effects, advice }
    }

    pub fn show(&self, figures: &Figures, ui: &UserInterface) {
        let Figures { pools, swarms, effects, each_effect, status, overlays, history, .. } =
            figures;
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
        let pools = pools.iter().map(|it| (file_name(&it.prefab), it.counts));
        let pools =
            pools.chain(swarms.iter().map(|it| (it.name.as_str(), it.counts))).map(|(name, it)| {
                let name = format!("{name}{}", if it.ran_short() { "  (short)" } else { "" });
                (
                    name,
                    [
                        it.size.into(),
                        it.active.into(),
                        it.peak.into(),
                        it.grown,
                        it.recycled,
                        it.refused,
                    ],
                )
            });
        fill(self.pools, HEADINGS, pools, ui);
        let effects = each_effect.iter().map(|it| {
            let numbers = [
                it.cap.into(),
                it.active.into(),
                it.peak.into(),
                it.played,
                it.dropped(),
                it.culled,
            ];
            (file_name(&it.prefab).to_owned(), numbers)
        });
        fill(self.effects, EFFECT_HEADINGS, effects, ui);
        let advice = each_effect
            .iter()
            .filter_map(|it| Some(format!("{}: {}.", file_name(&it.prefab), it.advice()?)));
        ui.send(self.advice, TextMessage::Text(advice.collect::<Vec<_>>().join("\n")));
    }

    pub fn close(self, ui: &UserInterface) {
        ui.send(self.root, WidgetMessage::Remove);
    }
}
