//! Reading the scene that is open in the editor, and changing its pools by undoable commands.

use fyrox::{
    core::{pool::Handle, reflect::Reflect, uuid::Uuid, variable::InheritableVariable},
    graph::SceneGraph,
    resource::model::ModelResource,
    scene::{base::BaseBuilder, node::Node, pivot::PivotBuilder, Scene},
    script::ScriptTrait,
};
use fyrox_stagehand::{
    pool::{PoolGroup, PoolManager, PoolRow},
    swarm::Swarm,
};
use fyroxed_base::{
    asset::item::AssetItem,
    command::{Command, CommandContext, CommandGroup, CommandTrait},
    scene::{
        commands::{graph::AddNodeCommand, ChangeSelectionCommand, GameSceneContext},
        GameScene, Selection,
    },
    world::selection::GraphSelection,
    Editor, Message,
};

pub(crate) fn game_scene(editor: &Editor) -> Option<&GameScene> {
    editor.scenes.current_scene_entry_ref().controller.downcast_ref()
}

pub(crate) fn scene(editor: &Editor) -> Option<&Scene> {
    editor.engine.scenes.try_get(game_scene(editor)?.scene).ok()
}

/// The UUID of the scene's file.
pub(crate) fn file_id(editor: &Editor) -> Option<Uuid> {
    let resources = &editor.engine.resource_manager;
    let path = editor.scenes.current_scene_entry_ref().path.as_ref()?;
    let path = resources.resource_io().canonicalize_path(path).ok()?;
    let registry = resources.state().resource_registry.clone();
    let id = registry.lock().path_to_uuid(&path);
    id
}

/// The manager that will be in charge when the scene is played.
pub(crate) fn pool_manager(editor: &Editor) -> Option<(Handle<Node>, &PoolManager)> {
    let mut enabled =
        scene(editor)?.graph.pair_iter().filter(|(_, node)| node.is_globally_enabled());
    enabled.find_map(|(handle, node)| Some((handle, node.try_get_script()?)))
}

/// The rows that have a prefab, each with its group's name and the prefab's UUID.
pub(crate) fn pool_rows(editor: &Editor) -> Vec<(&str, &PoolRow, Uuid)> {
    let groups = pool_manager(editor).into_iter().flat_map(|(_, manager)| manager.groups.iter());
    let rows =
        groups.flat_map(|group| group.pools.iter().map(move |row| (group.name.as_str(), row)));
    rows.filter_map(|(group, row)| Some((group, row, row.prefab.as_ref()?.resource_uuid())))
        .collect()
}

/// The swarms, each with its node's instance id, by which the game names it.
pub(crate) fn swarms(editor: &Editor) -> Vec<(&Swarm, Uuid)> {
    let (Some(scene), Some(open)) = (scene(editor), game_scene(editor)) else { return Vec::new() };
    let nodes = scene.graph.traverse_iter(open.scene_content_root);
    nodes.filter_map(|(_, node)| Some((node.cast()?, node.instance_id().0))).collect()
}

/// Whether the message does, undoes or redoes a command.
pub(crate) fn is_command(message: &Message) -> bool {
    matches!(
        message,
        Message::DoCommand(_) | Message::UndoCurrentSceneCommand | Message::RedoCurrentSceneCommand
    )
}

/// The first of the selected nodes.
pub(crate) fn selected_node(editor: &Editor) -> Option<Handle<Node>> {
    editor.scenes.current_scene_entry_ref().selection.as_graph()?.nodes().first().copied()
}

/// The editor keeps its selection of assets private, but the browser's items say if they are in it.
pub(crate) fn selected_asset(editor: &Editor) -> Option<&AssetItem> {
    let is_selected = |item: &&AssetItem| {
        let mut selected = false;
        Reflect::field(*item, "selected", &mut |field| {
            field
                .into_iter()
                .for_each(|field| field.downcast_ref(&mut |flag| selected = flag == Some(&true)));
        });
        selected
    };
    let widgets = editor.engine.user_interfaces.first().nodes().iter();
    widgets.filter_map(|widget| widget.cast::<AssetItem>()).find(is_selected)
}

/// A script of the selected node.
pub(crate) fn selected_script<T: ScriptTrait>(editor: &Editor) -> Option<&T> {
    scene(editor)?.graph.try_get_script_of(selected_node(editor)?).ok()
}

pub(crate) fn select(node: Handle<Node>, editor: &Editor) {
    if scene(editor).is_some_and(|scene| scene.graph.is_valid_handle(node)) {
        let selection = Selection::new(GraphSelection::single_or_empty(node));
        editor.message_sender.do_command(ChangeSelectionCommand::new(selection));
    }
}

/// Gives each pool and swarm the size that `size_for` has for its UUID and its present size, in one
/// step. Returns how many changed.
pub(crate) fn resize(editor: &Editor, size_for: impl Fn(Uuid, u32) -> Option<u32>) -> usize {
    let new_size = |id: Uuid, size: u32| size_for(id, size).filter(|&new| new != size);
    let (mut commands, mut changed) = (Vec::new(), 0);
    if let Some((node, manager)) = pool_manager(editor) {
        let mut groups = manager.groups.clone();
        for row in groups.iter_mut().flat_map(|group| &mut group.pools) {
            if let Some(size) =
                row.prefab.as_ref().and_then(|it| new_size(it.resource_uuid(), row.size))
            {
                row.size = size;
                changed += 1;
            }
        }
        commands.extend((changed > 0).then(|| Command::new(SetGroups { name: "", node, groups })));
    }
    for (swarm, id) in swarms(editor) {
        if let Some(size) = new_size(id, *swarm.capacity) {
            commands
                .push(Command::new(SetCapacity { node: swarm.handle(), capacity: size.into() }));
            changed += 1;
        }
    }
    if changed > 0 {
        let group = CommandGroup::from(commands).with_custom_name("Apply Recommended Pool Sizes");
        editor.message_sender.do_command(group);
    }
    changed
}

/// Adds a row to the last group, and a manager if the scene has none.
pub(crate) fn add_pool(prefab: &ModelResource, editor: &Editor) -> Result<(), &'static str> {
    let root = game_scene(editor).ok_or("Open a scene first.")?.scene_content_root;
    let path = editor.engine.resource_manager.resource_path(prefab);
    if path.is_some() && path == editor.scenes.current_scene_entry_ref().path {
        return Err("A scene cannot pool itself.");
    }
    if pool_rows(editor).iter().any(|(_, row, _)| row.prefab.as_ref() == Some(prefab)) {
        return Err("That prefab has a pool already.");
    }
    let row = PoolRow { prefab: Some(prefab.clone()), ..PoolRow::default() };
    let manager = pool_manager(editor);
    let mut groups = manager.map(|(_, manager)| manager.groups.clone()).unwrap_or_default();
    match groups.last_mut() {
        Some(group) => group.pools.push(row),
        None => groups.push(PoolGroup { name: "Pools".to_owned(), pools: vec![row] }),
    }
    match manager {
        Some((node, _)) => {
            editor.message_sender.do_command(SetGroups { name: "Add Pool", node, groups })
        }
        None => {
            let base =
                BaseBuilder::new().with_name("Pools").with_script(PoolManager::new(groups.take()));
            editor.message_sender.do_command(AddNodeCommand::new(
                PivotBuilder::new(base).build_node(),
                root,
                true,
            ));
        }
    }
    Ok(())
}

/// Swaps the whole field, so that undoing restores whether it is inherited too.
#[derive(Debug)]
struct SetGroups {
    name: &'static str,
    node: Handle<Node>,
    groups: InheritableVariable<Vec<PoolGroup>>,
}

impl CommandTrait for SetGroups {
    fn name(&mut self, _: &dyn CommandContext) -> String {
        self.name.to_owned()
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        let graph = &mut context.get_mut::<GameSceneContext>().scene.graph;
        if let Ok(manager) = graph.try_get_script_of_mut::<PoolManager>(self.node) {
            std::mem::swap(&mut manager.groups, &mut self.groups);
        }
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        self.execute(context);
    }
}

#[derive(Debug)]
struct SetCapacity {
    node: Handle<Node>,
    capacity: InheritableVariable<u32>,
}

impl CommandTrait for SetCapacity {
    fn name(&mut self, _: &dyn CommandContext) -> String {
        "Set Swarm Capacity".to_owned()
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        let graph = &mut context.get_mut::<GameSceneContext>().scene.graph;
        if let Ok(swarm) = graph.try_get_mut_of_type::<Swarm>(self.node) {
            std::mem::swap(&mut swarm.capacity, &mut self.capacity);
        }
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        self.execute(context);
    }
}
