//! The table of pools, and the buttons that size, add and preview them.

use crate::{
    fields::prefab_name,
    measured::{Measure, Measured, GRAPH_POINTS},
    open_scene,
    preview::Preview,
    widgets::*,
};
use fyrox::{
    core::{algebra::Vector2, color::Color, futures::executor::block_on, pool::Handle, uuid::Uuid},
    graph::SceneGraph,
    gui::{
        border::BorderBuilder,
        brush::Brush,
        grid::{Column, GridBuilder, Row},
        message::UiMessage,
        numeric::{NumericUpDownBuilder, NumericUpDownMessage},
        text::TextMessage,
        vector_image::{Primitive, VectorImage, VectorImageBuilder},
        widget::{WidgetBuilder, WidgetMessage},
        BuildContext, Thickness, UserInterface,
    },
    resource::model::{Model, ModelResource},
    scene::node::Node,
};
use fyroxed_base::{
    asset::{
        item::AssetItem,
        selector::{AssetSelectorMessage, AssetSelectorWindowBuilder},
    },
    Editor,
};

const COLUMNS: [(&str, f32); 9] = [
    ("Prefab", 90.0),
    ("Group", 100.0),
    ("Size", 54.0),
    ("In use", 54.0),
    ("Peak", 54.0),
    ("Grown", 54.0),
    ("Recycled", 60.0),
    ("Refused", 56.0),
    ("Advice", 150.0),
];

const GRAPH_SIZE: Vector2<f32> = Vector2::new(56.0, ROW_HEIGHT - 4.0);

struct PoolLine {
    prefab: Uuid,
    root: Widget,
    cells: [Widget; 9],
    graph: Widget,
    apply: Widget,
    preview: Widget,
    /// The texts, and the graph's points, as they were last drawn.
    shown: ([String; 9], Option<Measure>),
}

#[derive(Default)]
pub(crate) struct PoolsPanel {
    pub root: Widget,
    pub measured: Measured,
    headroom: u32,
    headroom_field: Widget,
    /// Apply, shrink, load a report, clear, add, preview.
    buttons: [Widget; 6],
    note: Widget,
    list: Widget,
    lines: Vec<PoolLine>,
    chooser: Widget,
    reports: crate::reports::ReportChooser,
}

/// What a pool's size should become, if it is too small or more than twice too large.
fn advice(measure: &Measure, size: u32, headroom: u32) -> Option<u32> {
    // A pool that the runs never reached has not been measured.
    let wanted = Some(measure.counts.recommended_up_to(headroom, measure.limit))
        .filter(|&wanted| wanted > 0);
    wanted.filter(|&wanted| wanted > size || wanted <= size / 2)
}

impl PoolsPanel {
    pub fn new(ctx: &mut BuildContext) -> Self {
        let headroom: u32 = 25;
        let field = NumericUpDownBuilder::new(
            named("stagehand-headroom").with_width(50.0).with_margin(Thickness::uniform(1.0)),
        );
        let headroom_field = field
            .with_value(headroom)
            .with_min_value(0)
            .with_max_value(1000)
            .with_step(5)
            .build(ctx)
            .to_base();
        let buttons = [
            (
                "apply",
                "Apply recommended",
                140.0,
                "Raise each pool that is smaller than its peak plus the headroom.",
            ),
            (
                "shrink",
                "Shrink idle",
                86.0,
                "Lower each pool that is at least twice its peak plus the headroom.",
            ),
            (
                "report",
                "Load report…",
                100.0,
                "Add the peaks of a --report file, or of a folder of them.",
            ),
            ("clear", "Clear", 52.0, "Forget what was measured."),
            (
                "add",
                "Add prefab…",
                96.0,
                "Choose a prefab to pool. You can also drop one on this panel.",
            ),
            (
                "preview",
                "Preview selected",
                120.0,
                "Play the selected node or asset in the viewport.",
            ),
        ]
        .map(|(name, text, width, tooltip)| {
            button(&format!("stagehand-{name}"), text, width, tooltip, ctx)
        });
        let caption = label(WidgetBuilder::new().with_width(90.0), "Headroom, %", ctx);
        let toolbar =
            row(WidgetBuilder::new(), [caption, headroom_field].into_iter().chain(buttons), ctx);
        let headings = COLUMNS
            .map(|(heading, width)| label(WidgetBuilder::new().with_width(width), heading, ctx));
        let headings = row(WidgetBuilder::new().on_row(1), headings, ctx);
        let (scroller, list) = list(WidgetBuilder::new().on_row(2), ctx);
        let note =
            label(named("stagehand-note").on_row(3), "Press Play to measure the pools.", ctx);
        let root = GridBuilder::new(
            WidgetBuilder::new()
                .with_allow_drop(true)
                .with_children([toolbar, headings, scroller, note]),
        )
        .add_rows(vec![Row::auto(), Row::auto(), Row::stretch(), Row::auto()])
        .add_column(Column::stretch());
        Self {
            root: root.build(ctx).to_base(),
            headroom,
            headroom_field,
            buttons,
            note,
            list,
            ..Self::default()
        }
    }

    pub fn say(&self, note: impl Into<String>, editor: &Editor) {
        editor.engine.user_interfaces.first().send(self.note, TextMessage::Text(note.into()));
    }

    pub fn refresh(&mut self, editor: &mut Editor) {
        let resources = &editor.engine.resource_manager;
        let mut rows: Vec<_> = (open_scene::pool_rows(editor).into_iter())
            .map(|(group, row, prefab)| {
                (prefab, prefab_name(&row.prefab, resources), group.to_owned(), row.size)
            })
            .collect();
        for (swarm, id) in open_scene::swarms(editor) {
            rows.push((id, swarm.name_owned(), "(swarm)".to_owned(), *swarm.capacity));
        }
        let ui = editor.engine.user_interfaces.first_mut();
        if !rows.iter().map(|row| row.0).eq(self.lines.iter().map(|line| line.prefab)) {
            self.lines = rows
                .iter()
                .map(|(prefab, name, ..)| PoolLine::new(*prefab, name, &mut ui.build_ctx()))
                .collect();
            ui.send(
                self.list,
                WidgetMessage::ReplaceChildren(self.lines.iter().map(|line| line.root).collect()),
            );
        }
        for (line, (prefab, name, group, size)) in self.lines.iter_mut().zip(rows) {
            line.show([name, group], size, self.measured.of(prefab), self.headroom, ui);
        }
    }

    pub fn on_ui_message(
        &mut self,
        message: &UiMessage,
        preview: &mut Preview,
        editor: &mut Editor,
    ) {
        let [apply, shrink, report, clear, add, preview_selected] =
            self.buttons.map(|button| clicked(button, message));
        let ui = editor.engine.user_interfaces.first();
        if apply || shrink {
            self.resize(editor, |_, size, wanted| (wanted > size) == apply);
        } else if report {
            self.reports.open(editor.engine.user_interfaces.first_mut());
        } else if clear {
            self.measured = Measured::default();
            self.say("Press Play to measure the pools.", editor);
        } else if add {
            let (icons, resources) = (
                editor.asset_browser.preview_sender.clone(),
                editor.engine.resource_manager.clone(),
            );
            let ui = editor.engine.user_interfaces.first_mut();
            self.chooser = AssetSelectorWindowBuilder::build_for_type_and_open::<Model>(
                None, icons, resources, ui,
            )
            .to_base();
        } else if preview_selected {
            if preview.play_selection(editor).is_none() {
                self.say("Select an effect in the scene or in the asset browser first.", editor);
            }
        } else if let Some(&NumericUpDownMessage::<u32>::Value(headroom)) =
            message.data_from(self.headroom_field)
        {
            self.headroom = headroom;
        } else if let files @ [_, ..] = self.reports.chosen(message).as_slice() {
            self.load_reports(files, editor);
        } else if let Some(AssetSelectorMessage::Select(resource)) =
            message.data().filter(|_| message.destination() == self.chooser)
        {
            self.add(
                block_on(resource.clone()).ok().and_then(|resource| resource.try_cast()),
                editor,
            );
        } else if let Some(&WidgetMessage::Drop(item)) =
            message.data().filter(|_| message.destination() == self.root)
        {
            let prefab =
                ui.try_get_of_type::<AssetItem>(item).ok().and_then(AssetItem::resource::<Model>);
            self.add(prefab.and_then(|prefab| block_on(prefab).ok()), editor);
        } else if let Some(line) = self.lines.iter().find(|line| clicked(line.apply, message)) {
            self.resize(editor, |prefab, _, _| prefab == line.prefab);
        } else if let Some(swarm) = self.pressed_swarm(message, editor) {
            open_scene::select(swarm, editor);
        } else if let Some(line) = self.lines.iter().find(|line| clicked(line.preview, message)) {
            let row = open_scene::pool_rows(editor).into_iter().find(|row| row.2 == line.prefab);
            row.and_then(|row| row.1.prefab.clone())
                .map(|prefab| preview.play_prefab(&prefab, editor));
        } else if pressed(self.list, message, ui) {
            open_scene::pool_manager(editor)
                .into_iter()
                .for_each(|(node, _)| open_scene::select(node, editor));
        }
    }

    /// Selecting a swarm previews the emitters on it, so its Preview button needs do no more.
    fn pressed_swarm(&self, message: &UiMessage, editor: &Editor) -> Option<Handle<Node>> {
        let ui = editor.engine.user_interfaces.first();
        let is_chosen =
            |line: &&PoolLine| clicked(line.preview, message) || pressed(line.root, message, ui);
        let id = self.lines.iter().find(is_chosen)?.prefab;
        let swarms = open_scene::swarms(editor);
        swarms.iter().find(|(_, other)| *other == id).map(|(swarm, _)| swarm.handle())
    }

    /// `chosen` gets a pool's prefab, its size, and the size that it is advised to have.
    fn resize(&self, editor: &Editor, chosen: impl Fn(Uuid, u32, u32) -> bool) {
        let size_for = |prefab, size| {
            advice(&self.measured.of(prefab)?, size, self.headroom)
                .filter(|&wanted| chosen(prefab, size, wanted))
        };
        match open_scene::resize(editor, size_for) {
            0 => self.say("No measured pool needs that.", editor),
            changed => {
                self.say(format!("Sizes changed: {changed}. Save the scene to keep them."), editor)
            }
        }
    }

    fn add(&self, prefab: Option<ModelResource>, editor: &Editor) {
        let added = prefab
            .ok_or("That is not a prefab that loads.")
            .and_then(|prefab| open_scene::add_pool(&prefab, editor));
        self.say(added.err().unwrap_or("Pool added."), editor);
    }

    fn load_reports(&mut self, files: &[std::path::PathBuf], editor: &Editor) {
        let failures: Vec<_> = files
            .iter()
            .filter_map(|file| {
                self.measured.load_report(file, &editor.engine.resource_manager).err()
            })
            .collect();
        self.say(
            format!("Reports loaded: {}. {}", self.measured.reports, failures.join(" ")),
            editor,
        );
    }
}

impl PoolLine {
    fn new(prefab: Uuid, name: &str, ctx: &mut BuildContext) -> Self {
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

    fn show(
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
