//! The Test button below each feedback list in the inspector, and the trial that it starts.

use crate::{open_scene, widgets::*};
use fyrox::{
    core::{log::Log, parking_lot::Mutex, pool::Handle},
    engine::ApplicationLoopController,
    fxhash::FxHashMap,
    graph::SceneGraph,
    gui::{
        button::ButtonMessage,
        inspector::{
            editors::{
                collection::{CollectionItem, VecCollectionPropertyEditorDefinition},
                PropertyEditorBuildContext, PropertyEditorDefinition, PropertyEditorInstance,
                PropertyEditorMessageContext, PropertyEditorTranslationContext,
            },
            InspectorError, PropertyChanged,
        },
        message::UiMessage,
        stack_panel::StackPanelBuilder,
        widget::WidgetBuilder,
        HorizontalAlignment,
    },
    scene::node::Node,
};
use fyrox_stagehand::{
    feel::{Cue, Feedback},
    monitor::{Rehearsal, RehearsalStage},
};
use fyroxed_base::{plugin::EditorPlugin, Editor, Message};
use std::{any::TypeId, sync::Arc, time::Instant};

/// A trial keeps to the wall clock, but shows a slow editor at least this much of it, in seconds.
const LONGEST_STEP: f32 = 0.1;

const TOOLTIP: &str =
    "Play this list on the selected node, in the viewport. The scene stays as it is.\n\
    Chart events, rumble, tweens of widgets and the game's own kinds play only in the game.";

/// By the widget of each list's field: its button, and the entries that it shows.
type Lists = Arc<Mutex<FxHashMap<Widget, (Widget, Vec<Cue>)>>>;

/// The usual editor of a list, with the button below it.
#[derive(Debug)]
struct ListField<T: CollectionItem> {
    plain: VecCollectionPropertyEditorDefinition<T>,
    lists: Lists,
}

fn as_cues<T: Clone + Into<Cue>>(entries: &[T]) -> Vec<Cue> {
    entries.iter().cloned().map(Into::into).collect()
}

impl<T: CollectionItem + Into<Cue>> PropertyEditorDefinition for ListField<T> {
    fn value_type_id(&self) -> TypeId {
        TypeId::of::<Vec<T>>()
    }

    fn create_instance(
        &self,
        ctx: PropertyEditorBuildContext,
    ) -> Result<PropertyEditorInstance, InspectorError> {
        let cues = as_cues(ctx.property_info.cast_value::<Vec<T>>()?);
        let name = format!("stagehand-test-{}", ctx.property_info.name);
        let build_context = ctx.build_context;
        let plain =
            self.plain.create_instance(PropertyEditorBuildContext { build_context, ..ctx })?;
        let PropertyEditorInstance::Custom { container, editor } = plain else { return Ok(plain) };
        let test = button(&name, "Test", 70.0, TOOLTIP, build_context);
        let below = WidgetBuilder::new().with_horizontal_alignment(HorizontalAlignment::Right);
        let below = row(below, [test], build_context);
        let both = StackPanelBuilder::new(WidgetBuilder::new().with_children([container, below]));
        let mut lists = self.lists.lock();
        lists.retain(|&widget, _| build_context.inner().is_valid_handle(widget));
        lists.insert(editor, (test, cues));
        Ok(PropertyEditorInstance::Custom {
            container: both.build(build_context).to_base(),
            editor,
        })
    }

    fn create_message(
        &self,
        ctx: PropertyEditorMessageContext,
    ) -> Result<Option<UiMessage>, InspectorError> {
        if let Some((_, cues)) = self.lists.lock().get_mut(&ctx.instance) {
            *cues = as_cues(ctx.property_info.cast_value::<Vec<T>>()?);
        }
        self.plain.create_message(ctx)
    }

    fn translate_message(&self, ctx: PropertyEditorTranslationContext) -> Option<PropertyChanged> {
        self.plain.translate_message(ctx)
    }
}

#[derive(Default)]
pub(crate) struct FeedbackTest {
    lists: Lists,
    rehearsal: Option<Rehearsal>,
    last_step: Option<Instant>,
    /// The node that was selected last. Selecting a `.feedback` file leaves none selected.
    node: Handle<Node>,
}

impl FeedbackTest {
    pub fn new(editor: &Editor) -> Self {
        let test = Self::default();
        test.add_field::<Cue>(editor);
        test.add_field::<Feedback>(editor);
        test
    }

    fn add_field<T: CollectionItem + Into<Cue>>(&self, editor: &Editor) {
        let plain = VecCollectionPropertyEditorDefinition::<T>::new();
        editor.property_editors.insert(ListField { plain, lists: self.lists.clone() });
    }

    fn start(&mut self, cues: &[Cue], editor: &mut Editor) {
        self.stop(editor);
        self.last_step = None;
        if let Some(open) = open_scene::game_scene(editor) {
            let stage = RehearsalStage {
                scene: open.scene,
                own_objects: open.editor_objects_root.to_base(),
                camera: open.camera_controller.camera.to_base(),
                viewport: editor.scene_viewer.frame().to_base(),
            };
            self.rehearsal = Rehearsal::start(cues, self.node, stage, &mut editor.engine);
        }
        if self.rehearsal.is_none() {
            Log::warn("To test this list, first select a node in the scene to play it on.");
        }
    }

    fn stop(&mut self, editor: &mut Editor) {
        if let Some(rehearsal) = self.rehearsal.take() {
            rehearsal.stop(&mut editor.engine);
        }
    }
}

impl EditorPlugin for FeedbackTest {
    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        if let Some(ButtonMessage::Click) = message.data() {
            let is_its = |list: &&(Widget, Vec<Cue>)| clicked(list.0, message);
            let cues = self.lists.lock().values().find(is_its).map(|(_, cues)| cues.clone());
            if let Some(cues) = cues {
                self.start(&cues, editor);
            }
        }
    }

    /// A command may reserve the handles that a trial would hold.
    fn on_message(&mut self, message: &Message, editor: &mut Editor) {
        if open_scene::is_command(message) {
            self.stop(editor);
        }
    }

    fn on_scene_changed(&mut self, editor: &mut Editor) {
        self.stop(editor);
        self.node = Handle::NONE;
    }

    fn on_exit(&mut self, editor: &mut Editor) {
        self.stop(editor);
    }

    fn is_in_preview_mode(&self, _: &Editor) -> bool {
        self.rehearsal.is_some()
    }

    fn on_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        self.node = open_scene::selected_node(editor).unwrap_or(self.node);
        if let Some(rehearsal) = &self.rehearsal {
            rehearsal.wipe(&mut editor.engine);
        }
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let last_step = self.last_step.replace(Instant::now());
        let dt = last_step.map_or(0.0, |last| last.elapsed().as_secs_f32().min(LONGEST_STEP));
        if self.rehearsal.as_ref().is_some_and(|it| !it.step(dt, &mut editor.engine)) {
            self.stop(editor);
        }
    }
}
