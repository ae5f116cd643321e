//! Swarms in the editor: the Create menu's items, and the selected emitter firing in the viewport.

use crate::{open_scene, widgets::Widget};
use fyrox::{
    core::{pool::Handle, uuid::Uuid},
    engine::ApplicationLoopController,
    gui::{menu::MenuItemMessage, message::UiMessage},
    scene::{base::BaseBuilder, node::Node, Scene},
};
use fyrox_stagehand::swarm::{EmitterPreview, Space, Swarm, SwarmEmitter};
use fyroxed_base::{
    menu::create_menu_item, plugin::EditorPlugin, scene::commands::graph::AddNodeCommand, Editor,
    Message,
};

/// The editor's own fixed step, in seconds.
const STEP: f32 = 1.0 / 60.0;

/// The editor builds its Create menu before it knows of the kit's nodes.
const ITEMS: [(&str, Space); 2] = [("Swarm (2D)", Space::TwoD), ("Swarm (3D)", Space::ThreeD)];

#[derive(Default)]
pub(crate) struct SwarmTools {
    items: [Widget; 2],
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

/// It comes with an emitter, so that it shows at once what it is.
fn create(space: Space, editor: &Editor) {
    let Some(open) = open_scene::game_scene(editor) else { return };
    let base = BaseBuilder::new().with_name("Swarm").with_script(SwarmEmitter::default());
    let node = Node::new(Swarm::new(base, space));
    editor.message_sender.do_command(AddNodeCommand::new(node, open.scene_content_root, true));
}

impl EditorPlugin for SwarmTools {
    fn on_start(&mut self, editor: &mut Editor) {
        let ui = editor.engine.user_interfaces.first_mut();
        self.items = ITEMS.map(|(text, _)| {
            let item = create_menu_item(text, Uuid::new_v4(), Vec::new(), &mut ui.build_ctx());
            ui[item].set_name(format!("stagehand-create-{text}"));
            ui.send(editor.menu.create_entity_menu.menu, MenuItemMessage::AddItem(item));
            item.to_base()
        });
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        if let Some(MenuItemMessage::Click) = message.data() {
            if let Some(at) = self.items.iter().position(|&item| item == message.destination()) {
                create(ITEMS[at].1, editor);
            }
        }
    }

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
