//! Create > Stagehand. The editor builds its Create menu before it knows of the kit.

use crate::{open_scene, widgets::Widget};
use fyrox::{
    core::{log::Log, uuid::Uuid, visitor::Visitor},
    graph::SceneGraph,
    gui::{menu::MenuItemMessage, message::UiMessage},
    resource::model::{Model, ModelResourceExtension},
    scene::{
        base::BaseBuilder, dim2::rectangle::RectangleBuilder, node::Node, pivot::PivotBuilder,
        Scene,
    },
    script::ScriptTrait,
};
use fyrox_stagehand::{
    audio::AudioManager,
    flipbook::Flipbook,
    input::InputManager,
    inventory::InventoryManager,
    pool::PoolManager,
    status::StatusManager,
    swarm::{Space, Swarm, SwarmEmitter},
    vfx::VfxManager,
};
use fyroxed_base::{
    menu::create_menu_item, plugin::EditorPlugin, scene::commands::graph::AddNodeCommand, Editor,
    Message,
};
use std::{
    error::Error,
    path::{Path, PathBuf},
};

/// Where a new project looks for its boot scene.
const USUAL_BOOT_SCENE: &str = "data/boot.rgs";

type Create = fn(&Editor);

const NODES: [(&str, Create); 9] = [
    ("Pool Manager", |editor| add_manager::<PoolManager>("Pools", editor)),
    ("Vfx Manager", |editor| add_manager::<VfxManager>("Effects", editor)),
    ("Status Manager", |editor| add_manager::<StatusManager>("Statuses", editor)),
    ("Input Manager", |editor| add_manager::<InputManager>("Input", editor)),
    ("Inventory Manager", |editor| add_manager::<InventoryManager>("Inventory", editor)),
    ("Audio Manager", |editor| add_manager::<AudioManager>("Audio", editor)),
    ("Swarm (2D)", |editor| add(swarm(Space::TwoD), editor)),
    ("Swarm (3D)", |editor| add(swarm(Space::ThreeD), editor)),
    ("Flipbook", |editor| add(flipbook(), editor)),
];

pub(crate) struct CreateMenu {
    boot_scene: Option<PathBuf>,
    node_items: Vec<Widget>,
    boot_item: Widget,
}

impl CreateMenu {
    pub fn new(boot_scene: Option<PathBuf>) -> Self {
        Self { boot_scene, node_items: Vec::new(), boot_item: Widget::NONE }
    }

    /// Opens the boot scene, and first writes it if there is none.
    fn open_boot_scene(&self, editor: &Editor) {
        let path = self.boot_scene.clone().unwrap_or_else(|| USUAL_BOOT_SCENE.into());
        if !path.exists() {
            if let Err(cause) = write_boot_scene(&path, editor) {
                return Log::err(format!("Cannot write {}: {cause}.", path.display()));
            }
        }
        if self.boot_scene.is_none() {
            Log::warn(format!(
                "To use the boot scene, make the kit with Stagehand::with_boot_scene({path:?}) in \
                 the executor and in the editor."
            ));
        }
        editor.message_sender.send(Message::LoadScene(path));
    }
}

fn add(node: Node, editor: &Editor) {
    if let Some(open) = open_scene::game_scene(editor) {
        editor.message_sender.do_command(AddNodeCommand::new(node, open.scene_content_root, true));
    }
}

fn manager<T: ScriptTrait + Default>(name: &str) -> Node {
    PivotBuilder::new(BaseBuilder::new().with_name(name).with_script(T::default())).build_node()
}

/// A second manager would be switched off, so one that the scene has is selected instead.
fn add_manager<T: ScriptTrait + Default>(name: &str, editor: &Editor) {
    let mut nodes = open_scene::scene(editor).into_iter().flat_map(|it| it.graph.linear_iter());
    match nodes.find(|node| node.is_globally_enabled() && node.has_script::<T>()) {
        Some(node) => open_scene::select(node.handle(), editor),
        None => add(manager::<T>(name), editor),
    }
}

/// It comes with an emitter, so that it shows at once what it is.
fn swarm(space: Space) -> Node {
    let base = BaseBuilder::new().with_name("Swarm").with_script(SwarmEmitter::default());
    Node::new(Swarm::new(base, space))
}

fn flipbook() -> Node {
    let rectangle = RectangleBuilder::new(BaseBuilder::new().with_name("Flipbook"));
    Node::new(Flipbook::new(rectangle.build_rectangle()))
}

/// The kit's menus have the Status Manager and the Input Manager.
fn write_boot_scene(path: &Path, editor: &Editor) -> Result<(), Box<dyn Error>> {
    let resources = &editor.engine.resource_manager;
    let menus = resources.state().built_in_resources.get(Path::new("Stagehand menus.rgs")).cloned();
    let menus = menus.and_then(|menus| menus.resource.try_cast::<Model>());
    let mut scene = Scene::new();
    let root = menus.ok_or("the kit's menus are missing")?.instantiate(&mut scene);
    scene.graph[root].set_name("Menus");
    scene.graph.add_node(manager::<InventoryManager>("Inventory"));
    scene.graph.add_node(manager::<AudioManager>("Audio"));
    let mut file = Visitor::new();
    scene.save("Scene", &mut file)?;
    std::fs::create_dir_all(path.parent().unwrap_or(Path::new("")))?;
    file.save_ascii_to_file(path)?;
    resources.update_or_load_registry();
    Ok(())
}

impl EditorPlugin for CreateMenu {
    fn on_start(&mut self, editor: &mut Editor) {
        let ui = editor.engine.user_interfaces.first_mut();
        let mut item = |text: &str, items| {
            let item = create_menu_item(text, Uuid::new_v4(), items, &mut ui.build_ctx());
            ui[item].set_name(format!("stagehand-create-{text}"));
            item
        };
        let boot_item = item("Boot Scene", Vec::new());
        let node_items = NODES.map(|(text, _)| item(text, Vec::new()));
        let group = item("Stagehand", [boot_item].into_iter().chain(node_items).collect());
        ui.send(editor.menu.create_entity_menu.menu, MenuItemMessage::AddItem(group));
        self.boot_item = boot_item.to_base();
        self.node_items = node_items.iter().map(|item| item.to_base()).collect();
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        let Some(MenuItemMessage::Click) = message.data() else { return };
        if message.destination() == self.boot_item {
            self.open_boot_scene(editor);
        } else if let Some(at) = self.node_items.iter().position(|&it| it == message.destination())
        {
            NODES[at].1(editor);
        }
    }
}
