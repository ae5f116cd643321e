//! The errors of the last Play, and what `check` finds in the open scene and in the project's charts.

use crate::{
    charts::{project_charts, ChartWindow, Part},
    open_scene,
    widgets::*,
};
use fyrox::{
    asset::manager::ResourceManager,
    core::{futures::executor::block_on, pool::Handle, uuid::Uuid},
    fxhash::FxHashMap,
    graph::SceneGraph,
    gui::{
        border::BorderBuilder,
        brush::Brush,
        formatted_text::WrapMode,
        message::UiMessage,
        text::TextBuilder,
        widget::{WidgetBuilder, WidgetMessage},
        BuildContext, Thickness,
    },
    scene::node::Node,
};
use fyrox_stagehand::{
    chart::Statechart,
    testing::{lost_scripts, scene_mistakes, OwnChecks},
};
use fyroxed_base::Editor;
use std::path::PathBuf;

type Problems = Vec<(Place, String)>;

#[derive(Debug, Clone, PartialEq)]
enum Place {
    Node(Handle<Node>),
    Chart(PathBuf, Part),
}

fn at_nodes(mistakes: Vec<(Handle<Node>, String)>) -> Problems {
    mistakes.into_iter().map(|(node, line)| (Place::Node(node), line)).collect()
}

/// The kit's messages name a node as `Node "Player"`.
fn in_game(line: &str, editor: &Editor) -> (Place, String) {
    let name = line.split_once("Node \"").and_then(|(_, rest)| rest.split('"').next());
    let node = open_scene::scene(editor).zip(name);
    let node = node.map(|(scene, name)| scene.graph.find_handle_by_name_from_root(name));
    (Place::Node(node.unwrap_or_default()), format!("During Play: {line}"))
}

fn in_charts(resources: &ResourceManager) -> Problems {
    let mut problems = Problems::new();
    for path in project_charts(resources) {
        let mut add = |part: Part, line: String| {
            problems.push((Place::Chart(path.clone(), part), format!("{}: {line}", path.display())))
        };
        match block_on(resources.request::<Statechart>(&path)).map(|chart| chart.data_ref().clone())
        {
            Ok(chart) => chart
                .problems(Some(resources))
                .iter()
                .for_each(|problem| add(Part::of(problem), problem.to_string())),
            Err(cause) => add(Part::Whole, cause.to_string()),
        }
    }
    problems
}

#[derive(Default)]
pub(crate) struct ProblemsPanel {
    pub root: Widget,
    list: Widget,
    problems: Option<Problems>,
    lines: Vec<Widget>,
    /// Found by comparing a scene with its file, which only holds as it is opened.
    lost_on_opening: FxHashMap<Uuid, Problems>,
}

impl ProblemsPanel {
    pub fn new(ctx: &mut BuildContext) -> Self {
        let (root, list) = list(WidgetBuilder::new(), ctx);
        Self { root, list, ..Self::default() }
    }

    /// Returns the number of problems.
    pub fn refresh(
        &mut self,
        own_checks: OwnChecks,
        of_game: &[String],
        editor: &mut Editor,
    ) -> usize {
        let entry = editor.scenes.current_scene_entry_ref();
        let mut problems = Problems::new();
        if let Some(scene) = open_scene::scene(editor) {
            let lost = || {
                entry
                    .path
                    .as_ref()
                    .map(|path| at_nodes(lost_scripts(path, scene)))
                    .unwrap_or_default()
            };
            problems.clone_from(self.lost_on_opening.entry(entry.id).or_insert_with(lost));
            problems.extend(at_nodes(scene_mistakes(
                scene,
                &editor.engine.resource_manager,
                own_checks,
            )));
        }
        problems.extend(in_charts(&editor.engine.resource_manager));
        problems.splice(..0, of_game.iter().map(|line| in_game(line, editor)));
        if self.problems.as_ref() != Some(&problems) {
            let ui = editor.engine.user_interfaces.first_mut();
            let mut line = |text: &str, color| {
                let ctx = &mut ui.build_ctx();
                let widget = named("stagehand-problem")
                    .with_foreground(Brush::Solid(color).into())
                    .with_margin(Thickness::uniform(3.0));
                let text =
                    TextBuilder::new(widget).with_text(text).with_wrap(WrapMode::Word).build(ctx);
                BorderBuilder::new(WidgetBuilder::new().with_child(text)).build(ctx).to_base()
            };
            self.lines = problems.iter().map(|(_, text)| line(text, ALARM)).collect();
            self.lines
                .extend(problems.is_empty().then(|| line("No problems in this scene.", PLAIN)));
            ui.send(self.list, WidgetMessage::ReplaceChildren(self.lines.clone()));
        }
        self.problems.insert(problems).len()
    }

    pub fn on_ui_message(
        &self,
        message: &UiMessage,
        charts: &mut ChartWindow,
        editor: &mut Editor,
    ) {
        let ui = editor.engine.user_interfaces.first();
        let mut lines = self.lines.iter().zip(self.problems.iter().flatten());
        match lines.find(|(&line, _)| pressed(line, message, ui)) {
            Some((_, (Place::Node(node), _))) => open_scene::select(*node, editor),
            Some((_, (Place::Chart(path, part), _))) => charts.open(path, *part, editor),
            None => (),
        }
    }
}
