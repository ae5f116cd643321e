//! The table of effects: their live counts, their drops, and the advice on their caps.

use crate::{open_scene, widgets::*};
use fyrox::{
    core::pool::Handle,
    core::{uuid::Uuid, variable::InheritableVariable},
    gui::{
        grid::{Column, GridBuilder, Row},
        message::UiMessage,
        text::TextMessage,
        widget::{WidgetBuilder, WidgetMessage},
        BuildContext,
    },
    resource::model::Model,
    scene::node::Node,
};
use fyrox_stagehand::vfx::{EffectRow, EffectStats, VfxManager};
use fyroxed_base::{
    command::{CommandContext, CommandTrait},
    scene::commands::GameSceneContext,
    Editor,
};
use std::path::Path;

const COLUMNS: [(&str, f32); 8] = [
    ("Effect", 130.0),
    ("Cap", 54.0),
    ("Playing", 60.0),
    ("Peak", 54.0),
    ("Played", 64.0),
    ("Dropped", 64.0),
    ("Culled", 60.0),
    ("Advice", 220.0),
];

#[derive(Default)]
pub(crate) struct EffectsPanel {
    pub root: Widget,
    list: Widget,
    note: Widget,
    lines: Vec<Line>,
}

struct Line {
    cells: [Widget; 8],
    apply: Widget,
    shown: EffectStats,
}

fn manager(editor: &Editor) -> Option<(Handle<Node>, &VfxManager)> {
    let mut nodes = open_scene::scene(editor)?.graph.linear_iter();
    nodes.find_map(|node| Some((node.handle(), node.try_get_script()?)))
}

fn is_row_of(row: &EffectRow, prefab: Uuid) -> bool {
    row.prefab.as_ref().is_some_and(|own| own.resource_uuid() == prefab)
}

fn name_of(stats: &EffectStats) -> String {
    Path::new(&stats.prefab).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

impl EffectsPanel {
    pub fn new(ctx: &mut BuildContext) -> Self {
        let headings =
            COLUMNS.map(|(text, width)| label(WidgetBuilder::new().with_width(width), text, ctx));
        let headings = row(WidgetBuilder::new(), headings, ctx);
        let (scroller, list) = list(WidgetBuilder::new().on_row(1), ctx);
        let note = "During Play, each effect gets a line as the game first asks for it.";
        let note = label(named("stagehand-effects-note").on_row(2), note, ctx);
        let root = GridBuilder::new(WidgetBuilder::new().with_children([headings, scroller, note]))
            .add_rows(vec![Row::auto(), Row::stretch(), Row::auto()])
            .add_column(Column::stretch());
        Self { root: root.build(ctx).to_base(), list, note, lines: Vec::new() }
    }

    pub fn refresh(&mut self, effects: &[EffectStats], editor: &mut Editor) {
        let mut effects = effects.to_vec();
        let rows = manager(editor).map_or(&[][..], |(_, manager)| &manager.effects);
        for stats in &mut effects {
            let row = rows.iter().find(|row| is_row_of(row, stats.prefab_id));
            stats.cap = row.map_or(stats.cap, |row| row.cap);
        }
        let ui = editor.engine.user_interfaces.first_mut();
        if !effects.iter().map(|it| &it.prefab).eq(self.lines.iter().map(|it| &it.shown.prefab)) {
            let (ctx, mut roots) = (&mut ui.build_ctx(), Vec::new());
            self.lines.clear();
            for name in effects.iter().map(name_of) {
                let cells = COLUMNS.map(|(heading, width)| {
                    label(
                        named(&format!("stagehand-effect-{name}-{heading}")).with_width(width),
                        "",
                        ctx,
                    )
                });
                let tooltip = "Give this effect the advised cap.";
                let apply =
                    button(&format!("stagehand-effect-{name}-apply"), "Apply", 50.0, tooltip, ctx);
                roots.push(row(WidgetBuilder::new(), cells.into_iter().chain([apply]), ctx));
                self.lines.push(Line { cells, apply, shown: EffectStats::default() });
            }
            ui.send(self.list, WidgetMessage::ReplaceChildren(roots));
        }
        for (line, stats) in
            self.lines.iter_mut().zip(effects).filter(|(line, new)| line.shown != *new)
        {
            let (name, advice) = (name_of(&stats), stats.advice());
            let (cap, active, peak) = (stats.cap.into(), stats.active.into(), stats.peak.into());
            let numbers = [cap, active, peak, stats.played, stats.dropped(), stats.culled];
            paint(line.cells[7], if advice.is_some() { ALARM } else { PLAIN }, ui);
            let advice = advice.unwrap_or_else(|| "Fine".to_owned());
            let texts = [name].into_iter().chain(numbers.map(|it| it.to_string())).chain([advice]);
            for (&cell, text) in line.cells.iter().zip(texts) {
                ui.send(cell, TextMessage::Text(text));
            }
            ui.send(line.apply, WidgetMessage::Enabled(stats.recommended_cap().is_some()));
            line.shown = stats;
        }
    }

    pub fn on_ui_message(&self, message: &UiMessage, editor: &Editor) {
        if let Some(line) = self.lines.iter().find(|line| clicked(line.apply, message)) {
            let note = match raise_cap(&line.shown, editor) {
                Some(()) => "Cap changed. Save the scene to keep it.",
                None => "Open the scene whose Vfx Manager plays this effect first.",
            };
            editor
                .engine
                .user_interfaces
                .first()
                .send(self.note, TextMessage::Text(note.to_owned()));
        }
    }
}

fn raise_cap(stats: &EffectStats, editor: &Editor) -> Option<()> {
    let ((node, manager), cap) = (manager(editor)?, stats.recommended_cap()?);
    let mut rows = manager.effects.clone();
    match rows.iter_mut().find(|row| is_row_of(row, stats.prefab_id)) {
        Some(row) => row.cap = cap,
        None => {
            let prefab = editor.engine.resource_manager.try_request::<Model>(&stats.prefab)?;
            rows.push(EffectRow { prefab: Some(prefab), cap, ..EffectRow::default() });
        }
    }
    editor.message_sender.do_command(SetRows { node, rows });
    Some(())
}

/// Swaps the whole field, so that undoing restores whether it is inherited too.
#[derive(Debug)]
struct SetRows {
    node: Handle<Node>,
    rows: InheritableVariable<Vec<EffectRow>>,
}

impl CommandTrait for SetRows {
    fn name(&mut self, _: &dyn CommandContext) -> String {
        "Apply Recommended Effect Cap".to_owned()
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        let graph = &mut context.get_mut::<GameSceneContext>().scene.graph;
        if let Ok(manager) = graph.try_get_script_of_mut::<VfxManager>(self.node) {
            std::mem::swap(&mut manager.effects, &mut self.rows);
        }
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        self.execute(context);
    }
}
