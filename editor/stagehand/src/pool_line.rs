//! One line of the Pools panel: a pool's or a swarm's counts, its graph and the advice on its size.

use crate::{
    measured::{Measure, GRAPH_POINTS},
    widgets::*,
};
use fyrox::{
    core::{algebra::Vector2, color::Color, uuid::Uuid},
    graph::SceneGraph,
    gui::{
        border::BorderBuilder,
        brush::Brush,
        text::TextMessage,
        vector_image::{Primitive, VectorImage, VectorImageBuilder},
        widget::{WidgetBuilder, WidgetMessage},
        BuildContext, Thickness, UserInterface,
    },
};

pub(crate) const COLUMNS: [(&str, f32); 9] = [
    ("Prefab", 90.0),
    ("Group", 100.0),
    ("Size", 50.0),
    ("In use", 50.0),
    ("Peak", 50.0),
    ("Grown", 50.0),
    ("Recycled", 60.0),
    ("Refused", 56.0),
    ("Advice", 138.0),
];

const GRAPH_SIZE: Vector2<f32> = Vector2::new(56.0, ROW_HEIGHT - 4.0);

pub(crate) struct PoolLine {
    pub prefab: Uuid,
    pub root: Widget,
    cells: [Widget; 9],
    graph: Widget,
    pub apply: Widget,
    pub preview: Widget,
    /// The texts, and the graph's points, as they were last drawn.
    shown: ([String; 9], Option<Measure>),
}

/// What a pool's size should become, if it is too small or more than twice too large.
pub(crate) fn advice(measure: &Measure, size: u32, headroom: u32) -> Option<u32> {
    // A pool that the runs never reached has not been measured.
    let wanted = Some(measure.counts.recommended_up_to(headroom, measure.limit))
        .filter(|&wanted| wanted > 0);
    wanted.filter(|&wanted| wanted > size || wanted <= size / 2)
}

impl PoolLine {
    pub fn new(prefab: Uuid, name: &str, ctx: &mut BuildContext) -> Self {
        let cells = COLUMNS.map(|(heading, width)| {
            label(named(&format!("stagehand-{name}-{heading}")).with_width(width), "", ctx)
        });
        let graph = WidgetBuilder::new()
            .with_width(GRAPH_SIZE.x)
            .with_height(GRAPH_SIZE.y)
            .with_margin(Thickness::uniform(2.0));
        let graph = VectorImageBuilder::new(graph).build(ctx).to_base();
        let apply = button(
            &format!("stagehand-{name}-apply"),
            "Apply",
            50.0,
            "Give this pool the advised size.",
            ctx,
        );
        let preview = button(
            &format!("stagehand-{name}-preview"),
            "Preview",
            60.0,
            "Play this prefab in the viewport.",
            ctx,
        );
        let content =
            row(WidgetBuilder::new(), cells.into_iter().chain([graph, apply, preview]), ctx);
        let back = WidgetBuilder::new()
            .with_child(content)
            .with_background(Brush::Solid(Color::from_rgba(0, 0, 0, 30)).into());
        let root = BorderBuilder::new(back)
            .with_stroke_thickness(Thickness::zero().into())
            .build(ctx)
            .to_base();
        Self { prefab, root, cells, graph, apply, preview, shown: Default::default() }
    }

    pub fn show(
        &mut self,
        [name, group]: [String; 2],
        size: u32,
        measure: Option<Measure>,
        headroom: u32,
        ui: &mut UserInterface,
    ) {
        let counts = measure.as_ref().map(|measure| measure.counts);
        let wanted = measure.as_ref().and_then(|measure| advice(measure, size, headroom));
        let (advice, color) = match (counts, wanted) {
            (Some(counts), Some(wanted)) if wanted > size && counts.ran_short() => {
                (format!("Ran short: set {wanted}"), ALARM)
            }
            (_, Some(wanted)) if wanted > size => (format!("Tight: set {wanted}"), ACCENT),
            (_, Some(wanted)) => (format!("Mostly idle: set {wanted}"), CALM),
            (Some(_), None) => ("Fine".to_owned(), PLAIN),
            (None, None) => (String::new(), PLAIN),
        };
        let numbers = counts.map(|c| {
            [c.active.into(), c.peak.into(), c.grown, c.recycled, c.refused]
                .map(|n: u64| n.to_string())
        });
        let [in_use, peak, grown, recycled, refused] = numbers.unwrap_or_default();
        let shown = (
            [name, group, size.to_string(), in_use, peak, grown, recycled, refused, advice],
            measure,
        );
        if shown == self.shown {
            return;
        }
        for ((&cell, text), _) in
            self.cells.iter().zip(&shown.0).zip(&self.shown.0).filter(|((_, new), old)| new != old)
        {
            ui.send(cell, TextMessage::Text(text.clone()));
        }
        [self.cells[8], self.graph].into_iter().for_each(|widget| paint(widget, color, ui));
        ui.send(self.apply, WidgetMessage::Enabled(wanted.is_some()));
        if let Ok(graph) = ui.try_get_mut_of_type::<VectorImage>(self.graph) {
            *graph.primitives =
                shown.1.as_ref().map(|measure| curve(measure, size)).unwrap_or_default();
            graph.invalidate_visual();
        }
        self.shown = shown;
    }
}

/// The instances in use over time, with the size or the peak at the top.
fn curve(measure: &Measure, size: u32) -> Vec<Primitive> {
    let top = size.max(measure.counts.peak).max(1) as f32;
    let point = |(at, &in_use): (usize, &u32)| {
        Vector2::new(
            GRAPH_SIZE.x * at as f32 / GRAPH_POINTS as f32,
            1.0 + (GRAPH_SIZE.y - 2.0) * (1.0 - in_use as f32 / top),
        )
    };
    let points: Vec<_> = measure.in_use.iter().enumerate().map(point).collect();
    points
        .windows(2)
        .map(|pair| Primitive::Line { begin: pair[0], end: pair[1], thickness: 1.5 })
        .collect()
}
