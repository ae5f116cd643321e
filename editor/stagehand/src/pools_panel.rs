//! The table of pools, and the buttons that size, add and preview them.

use crate::{
    fields::prefab_name,
    measured::Measured,
    open_scene,
    pool_line::{advice, PoolLine, COLUMNS},
    preview::Preview,
    widgets::*,
};
use fyrox::{
    core::{futures::executor::block_on, pool::Handle, uuid::Uuid},
    graph::SceneGraph,
    gui::{
        grid::{Column, GridBuilder, Row},
        message::UiMessage,
        numeric::{NumericUpDownBuilder, NumericUpDownMessage},
        text::TextMessage,
        widget::{WidgetBuilder, WidgetMessage},
        BuildContext, Thickness,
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
            ("clear", "Clear", 52.0, "Forget what was measured in this scene."),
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
            measured: Measured::load(),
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
        let measures = self.measured.of_open_scene(editor);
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
            let measure = measures.and_then(|measures| measures.of(prefab));
            line.show([name, group], size, measure, self.headroom, ui);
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
            self.measured.clear_open_scene(editor);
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
            advice(&self.measured.of_open_scene(editor)?.of(prefab)?, size, self.headroom)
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
        let (mut loaded, mut elsewhere, mut notes) = (0, 0, Vec::new());
        for file in files {
            match self.measured.load_report(file, editor) {
                Ok(true) => loaded += 1,
                Ok(false) => elsewhere += 1,
                Err(failure) => notes.push(failure),
            }
        }
        notes.extend((elsewhere > 0).then(|| format!("Kept for other scenes: {elsewhere}.")));
        self.say(format!("Reports loaded: {loaded}. {}", notes.join(" ")), editor);
    }
}
