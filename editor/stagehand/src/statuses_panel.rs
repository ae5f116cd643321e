//! The statuses and their allowed changes as a diagram, live during Play.

use crate::{open_scene, widgets::*};
use fyrox::{
    core::{algebra::Vector2, color::Color},
    gui::{
        border::BorderBuilder,
        brush::Brush,
        canvas::CanvasBuilder,
        grid::{Column, GridBuilder, Row},
        scroll_viewer::ScrollViewerBuilder,
        text::{TextBuilder, TextMessage},
        vector_image::{Primitive, VectorImageBuilder},
        widget::{WidgetBuilder, WidgetMessage},
        BuildContext, HorizontalAlignment, Thickness, VerticalAlignment,
    },
    resource::model::ModelResource,
    scene::Scene,
};
use fyrox_stagehand::{monitor::Figures, status::StatusManager};
use fyroxed_base::Editor;

const BOX: Vector2<f32> = Vector2::new(84.0, 26.0);
const PITCH: Vector2<f32> = Vector2::new(140.0, 56.0);

/// The statuses, the first one first, and the allowed changes by their positions.
#[derive(Debug, Default, PartialEq)]
struct Chart {
    names: Vec<String>,
    changes: Vec<(usize, usize)>,
    /// The table has no rows.
    all_allowed: bool,
}

impl Chart {
    fn of(scene: &Scene) -> Option<Self> {
        let manager =
            scene.graph.linear_iter().find_map(|node| node.try_get_script::<StatusManager>())?;
        let mut names: Vec<String> =
            manager.statuses.iter().map(|entry| entry.name.clone()).collect();
        names.sort_by_key(|name| *name != *manager.first);
        let allows = |from: &str, to: &str| {
            manager
                .allowed
                .iter()
                .any(|row| row.to == to && (row.from.is_empty() || row.from == from))
        };
        let pairs = (0..names.len()).flat_map(|from| (0..names.len()).map(move |to| (from, to)));
        let changes =
            pairs.filter(|&(from, to)| from != to && allows(&names[from], &names[to])).collect();
        Some(Self { all_allowed: manager.allowed.is_empty(), names, changes })
    }

    /// The middle of each box. A status is in the column of its distance from the first.
    fn places(&self) -> Vec<Vector2<f32>> {
        let mut columns: Vec<Option<usize>> =
            (0..self.names.len()).map(|at| (at == 0).then_some(0)).collect();
        for column in 0..self.names.len() {
            for &(from, to) in &self.changes {
                columns[to] = columns[to].or((columns[from] == Some(column)).then_some(column + 1));
            }
        }
        let columns: Vec<usize> =
            columns.iter().enumerate().map(|(at, column)| column.unwrap_or(at % 6)).collect();
        // Odd columns sit half a row lower, so that a line past one does not run through its boxes.
        let place = |(at, &column): (usize, &usize)| {
            let line = columns[..at].iter().filter(|&&other| other == column).count() as f32
                + (column % 2) as f32 * 0.5;
            Vector2::new(column as f32, line).component_mul(&PITCH)
                + BOX / 2.0
                + Vector2::repeat(10.0)
        };
        columns.iter().enumerate().map(place).collect()
    }
}

/// From the edge of the box at `from` to the edge of the one at `to`.
fn arrow(from: Vector2<f32>, to: Vector2<f32>) -> [Primitive; 2] {
    let way = (to - from).normalize();
    let edge = way * (BOX / 2.0).add_scalar(3.0).component_div(&way.abs()).min();
    let (tip, side) = (to - edge, Vector2::new(-way.y, way.x) * 4.0);
    [
        Primitive::Line { begin: from + edge, end: tip, thickness: 1.2 },
        Primitive::Triangle { points: [tip, tip - way * 9.0 + side, tip - way * 9.0 - side] },
    ]
}

#[derive(Default)]
pub(crate) struct StatusesPanel {
    pub root: Widget,
    pub boot_scene: Option<ModelResource>,
    canvas: Widget,
    history: Widget,
    chart: Option<Chart>,
    boxes: Vec<Widget>,
}

impl StatusesPanel {
    pub fn new(ctx: &mut BuildContext) -> Self {
        let canvas = CanvasBuilder::new(WidgetBuilder::new()).build(ctx).to_base();
        let scroller = ScrollViewerBuilder::new(WidgetBuilder::new())
            .with_content(canvas)
            .with_horizontal_scroll_allowed(true)
            .build(ctx);
        let history = label(named("stagehand-history").on_row(1), "", ctx);
        let root = GridBuilder::new(WidgetBuilder::new().with_child(scroller).with_child(history))
            .add_rows(vec![Row::stretch(), Row::auto()])
            .add_column(Column::stretch());
        Self { root: root.build(ctx).to_base(), canvas, history, ..Self::default() }
    }

    /// Shows the open scene's statuses, or else the boot scene's.
    pub fn refresh(&mut self, figures: &Figures, editor: &mut Editor) {
        let in_boot = || Chart::of(self.boot_scene.as_ref()?.state().data_ref()?.get_scene());
        let chart =
            open_scene::scene(editor).and_then(Chart::of).or_else(in_boot).unwrap_or_default();
        if self.chart.as_ref() != Some(&chart) {
            self.draw(&chart, editor);
        }
        let ui = editor.engine.user_interfaces.first();
        for (name, &widget) in chart.names.iter().zip(&self.boxes) {
            let overlay = if figures.overlays.contains(name) { CALM } else { PLAIN };
            let color = if figures.status.as_ref() == Some(name) { ACCENT } else { overlay };
            paint(widget, color, ui);
            ui.send(
                widget,
                WidgetMessage::Background(
                    Brush::Solid(color.with_new_alpha(if color == PLAIN { 0 } else { 110 })).into(),
                ),
            );
        }
        let overlays: String =
            figures.overlays.iter().map(|overlay| format!(" + {overlay}")).collect();
        let text = match (figures.history.is_empty(), chart.names.is_empty()) {
            (false, _) => format!("History: {}{overlays}", figures.history.join(" > ")),
            (true, true) => "Neither this scene nor the boot scene has a StatusManager.".to_owned(),
            (true, false) if chart.all_allowed => {
                "Every change is allowed. Press Play to see the statuses run.".to_owned()
            }
            (true, false) => "Press Play to see the statuses run.".to_owned(),
        };
        ui.send(self.history, TextMessage::Text(text));
        self.chart = Some(chart);
    }

    fn draw(&mut self, chart: &Chart, editor: &mut Editor) {
        let (ui, places) = (editor.engine.user_interfaces.first_mut(), chart.places());
        let size = places
            .iter()
            .fold(Vector2::zeros(), |size: Vector2<f32>, place| size.sup(&(place + BOX)));
        let ctx = &mut ui.build_ctx();
        let arrows =
            chart.changes.iter().flat_map(|&(from, to)| arrow(places[from], places[to])).collect();
        let sheet = WidgetBuilder::new()
            .with_width(size.x)
            .with_height(size.y)
            .with_foreground(Brush::Solid(PLAIN).into());
        let arrows = VectorImageBuilder::new(sheet).with_primitives(arrows).build(ctx).to_base();
        let status_box = |(name, place): (&String, &Vector2<f32>)| {
            let text = TextBuilder::new(
                WidgetBuilder::new().with_foreground(Brush::Solid(Color::WHITE).into()),
            )
            .with_text(name)
            .with_horizontal_text_alignment(HorizontalAlignment::Center)
            .with_vertical_text_alignment(VerticalAlignment::Center);
            let widget =
                named(&format!("stagehand-status-{name}")).with_width(BOX.x).with_height(BOX.y);
            let widget =
                widget.with_desired_position(place - BOX / 2.0).with_child(text.build(ctx));
            BorderBuilder::new(widget)
                .with_stroke_thickness(Thickness::uniform(1.5).into())
                .build(ctx)
                .to_base()
        };
        self.boxes = chart.names.iter().zip(&places).map(status_box).collect();
        let children = std::iter::once(arrows).chain(self.boxes.iter().copied()).collect();
        ui.send_many(
            self.canvas,
            [
                WidgetMessage::ReplaceChildren(children),
                WidgetMessage::Width(size.x),
                WidgetMessage::Height(size.y),
            ],
        );
    }
}
