//! The Create menu's item for a Flipbook. The editor builds that menu before it knows of the kit's nodes.

use crate::{open_scene, widgets::Widget};
use fyrox::{
    core::uuid::uuid,
    gui::{menu::MenuItemMessage, message::UiMessage},
    scene::{base::BaseBuilder, dim2::rectangle::RectangleBuilder, node::Node},
};
use fyrox_stagehand::flipbook::Flipbook;
use fyroxed_base::{
    menu::create_menu_item, plugin::EditorPlugin, scene::commands::graph::AddNodeCommand, Editor,
};

#[derive(Default)]
pub(crate) struct FlipbookItem(Widget);

impl EditorPlugin for FlipbookItem {
    fn on_start(&mut self, editor: &mut Editor) {
        let ui = editor.engine.user_interfaces.first_mut();
        let id = uuid!("3f0c6f0e-51b7-4b53-9a55-6f1d0a7c9002");
        let item = create_menu_item("Flipbook", id, Vec::new(), &mut ui.build_ctx());
        ui[item].set_name("stagehand-create-Flipbook");
        ui.send(editor.menu.create_entity_menu.menu, MenuItemMessage::AddItem(item));
        self.0 = item.to_base();
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        let is_chosen = message.destination() == self.0
            && matches!(message.data(), Some(MenuItemMessage::Click));
        if let Some(open) = open_scene::game_scene(editor).filter(|_| is_chosen) {
            let rectangle = RectangleBuilder::new(BaseBuilder::new().with_name("Flipbook"));
            let node = Node::new(Flipbook::new(rectangle.build_rectangle()));
            editor.message_sender.do_command(AddNodeCommand::new(
                node,
                open.scene_content_root,
                true,
            ));
        }
    }
}
