//! The selected swarm emitter, firing in the viewport.

use crate::open_scene;
use fyrox::{core::pool::Handle, engine::ApplicationLoopController, scene::Scene};
use fyrox_stagehand::swarm::EmitterPreview;
use fyroxed_base::{plugin::EditorPlugin, Editor, Message};

/// The editor's own fixed step, in seconds.
const STEP: f32 = 1.0 / 60.0;

#[derive(Default)]
pub(crate) struct SwarmTools {
    preview: Option<(Handle<Scene>, EmitterPreview)>,
    /// The scene or the selection has changed, and the preview is to be made again.
    is_stale: bool,
}

impl SwarmTools {
    fn stop(&mut self, editor: &mut Editor) {
        if let Some((scene, preview)) = self.preview.take() {
            if let Ok(scene) = editor.engine.scenes.try_get_mut(scene) {
                preview.stop(&mut scene.graph);
            }
        }
        self.is_stale = true;
    }
}

fn start_preview(editor: &mut Editor) -> Option<(Handle<Scene>, EmitterPreview)> {
    let node = open_scene::selected_node(editor)?;
    let open = open_scene::game_scene(editor).filter(|_| editor.mode.is_edit())?;
    let (scene, parent) = (open.scene, open.editor_objects_root.to_base());
    let graph = &mut editor.engine.scenes.try_get_mut(scene).ok()?.graph;
    Some((scene, EmitterPreview::start(node, parent, graph)?))
}

impl EditorPlugin for SwarmTools {
    /// A command may reserve the handles that a preview would hold.
    fn on_message(&mut self, message: &Message, editor: &mut Editor) {
        if open_scene::is_command(message) {
            self.stop(editor);
        }
    }

    fn on_scene_changed(&mut self, editor: &mut Editor) {
        self.stop(editor);
    }

    fn on_mode_changed(&mut self, editor: &mut Editor) {
        self.stop(editor);
    }

    fn is_in_preview_mode(&self, _: &Editor) -> bool {
        self.preview.is_some()
    }

    fn on_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        if std::mem::take(&mut self.is_stale) {
            self.preview = start_preview(editor);
        }
        if let Some((scene, preview)) = &mut self.preview {
            if let Ok(scene) = editor.engine.scenes.try_get_mut(*scene) {
                preview.step(STEP, &mut scene.graph);
            }
        }
    }
}
