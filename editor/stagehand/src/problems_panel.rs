//! What `check` finds in the open scene.

use crate::{open_scene, widgets::*};
use fyrox::{
    core::{pool::Handle, uuid::Uuid},
    fxhash::FxHashMap,
    gui::{
        border::BorderBuilder,
        brush::Brush,
        message::UiMessage,
        widget::{WidgetBuilder, WidgetMessage},
        BuildContext,
    },
    scene::node::Node,
};
use fyrox_stagehand::testing::{lost_scripts, scene_mistakes, OwnChecks};
use fyroxed_base::Editor;

type Problems = Vec<(Handle<Node>, String)>;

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
    pub fn refresh(&mut self, own_checks: OwnChecks, editor: &mut Editor) -> usize {
        let entry = editor.scenes.current_scene_entry_ref();
        let mut problems = Problems::new();
        if let Some(scene) = open_scene::scene(editor) {
            let lost =
                || entry.path.as_ref().map(|path| lost_scripts(path, scene)).unwrap_or_default();
            problems.clone_from(self.lost_on_opening.entry(entry.id).or_insert_with(lost));
            problems.extend(scene_mistakes(scene, &editor.engine.resource_manager, own_checks));
        }
        if self.problems.as_ref() != Some(&problems) {
            let ui = editor.engine.user_interfaces.first_mut();
            let mut line = |text: &str, color| {
                let ctx = &mut ui.build_ctx();
                let text = label(
                    named("stagehand-problem").with_foreground(Brush::Solid(color).into()),
                    text,
                    ctx,
                );
                BorderBuilder::new(WidgetBuilder::new().with_child(text)).build(ctx).to_base()
            };
            self.lines = problems.iter().map(|(_, text)| line(text, ALARM)).collect();
            self.lines
                .extend(problems.is_empty().then(|| line("No problems in this scene.", PLAIN)));
            ui.send(self.list, WidgetMessage::ReplaceChildren(self.lines.clone()));
        }
        self.problems.insert(problems).len()
    }

    pub fn on_ui_message(&self, message: &UiMessage, editor: &Editor) {
        let ui = editor.engine.user_interfaces.first();
        let mut lines = self.lines.iter().zip(self.problems.iter().flatten());
        if let Some((_, &(node, _))) = lines.find(|(&line, _)| pressed(line, message, ui)) {
            open_scene::select(node, editor);
        }
    }
}
