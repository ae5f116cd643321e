//! Finds the mistakes in the inventory's files and scripts.

use crate::inventory::{
    all_items, id_is_taken, Bag, BagHotkey, Dropper, InventoryManager, LootTable, Panel, Pickup,
    Recipe, Shop, ITEM_DATA,
};
use crate::StructTypes;
use fyrox::{
    asset::{manager::ResourceManager, untyped::UntypedResource, TypedResourceData},
    core::uuid::Uuid,
    fxhash::{FxHashMap, FxHashSet},
    resource::model::ModelResource,
    scene::node::Node,
};
use std::{cell::OnceCell, path::PathBuf};

/// A line for each mistake in the project's items, with its file. It waits for their world prefabs.
pub(super) fn item_mistakes(resources: &ResourceManager) -> Vec<String> {
    let types = StructTypes::of(resources);
    let items = all_items(resources);
    let mut prefabs: FxHashMap<Uuid, ModelResource> = FxHashMap::default();
    for id in items
        .iter()
        .filter_map(|(_, item)| Some(item.as_ref().ok()?.world_prefab.as_ref()?.resource_uuid()))
    {
        if resources.uuid_to_resource_path(id).is_some() {
            prefabs.entry(id).or_insert_with(|| resources.state().request_uuid(id).into());
        }
    }
    crate::scene_file::wait_for_resources(resources);
    let mut firsts: FxHashMap<String, PathBuf> = FxHashMap::default();
    let mut lines = Vec::new();
    for (path, item) in items {
        let item = match item {
            Ok(item) => item,
            Err(cause) => {
                lines.push(format!("Cannot load {}: {cause}", path.display()));
                continue;
            }
        };
        let mut mistakes = item.mistakes(&types);
        mistakes.extend(item.data.iter().flat_map(|entry| types.unknown(entry, ITEM_DATA)));
        let prefab = item.world_prefab.and_then(|prefab| prefabs.get(&prefab.resource_uuid()));
        if prefab.is_some_and(lacks_pickup) {
            mistakes.push("field world_prefab: it has no Pickup script. Add one.".to_owned());
        }
        lines.extend(mistakes.iter().map(|line| format!("{}: {line}", path.display())));
        match firsts.get(&item.id) {
            Some(first) => lines.push(id_is_taken(&item.id, first, &path)),
            None => _ = firsts.insert(item.id, path),
        }
    }
    lines
}

/// The mistakes in a bag, a recipe, a loot table or a shop.
pub(super) fn file_mistakes(file: &UntypedResource) -> Vec<String> {
    let mut mistakes = Vec::new();
    mistakes.extend(copy_of::<Bag>(file).map(|bag| bag.mistakes()));
    mistakes.extend(copy_of::<Recipe>(file).and_then(|recipe| recipe.checked().err()));
    mistakes.extend(copy_of::<LootTable>(file).and_then(|table| table.checked().err()));
    mistakes.extend(copy_of::<Shop>(file).and_then(|shop| shop.checked().err()));
    mistakes.concat()
}

fn copy_of<T: TypedResourceData + Clone>(file: &UntypedResource) -> Option<T> {
    file.try_cast::<T>()?.state().data_ref().cloned()
}

fn lacks_pickup(prefab: &ModelResource) -> bool {
    let prefab = prefab.state();
    prefab.data_ref().is_some_and(|it| {
        !it.get_scene().graph.linear_iter().any(|node| node.has_script::<Pickup>())
    })
}

/// Checks the inventory's scripts on the nodes of one scene.
pub(super) struct ScriptCheck<'a> {
    resources: &'a ResourceManager,
    /// The prefabs that items are dropped as. A pickup in one is given its item then.
    world_prefabs: OnceCell<Vec<ModelResource>>,
}

impl<'a> ScriptCheck<'a> {
    pub fn new(resources: &'a ResourceManager) -> Self {
        Self { resources, world_prefabs: OnceCell::new() }
    }

    pub fn mistakes(&self, node: &Node) -> Vec<String> {
        let mut mistakes = Vec::new();
        for pickup in node.try_get_scripts::<Pickup>() {
            // One that shows icons is there to hold any item.
            if pickup.item.is_none() && pickup.icon.is_none() && !self.is_in_world_prefab(node) {
                mistakes.push("Pickup field Item is not set. Choose an item.".to_owned());
            }
            mistakes.extend(pickup.data_mistake());
        }
        if node
            .try_get_scripts::<Dropper>()
            .any(|it| it.spare_prefab.as_ref().is_some_and(lacks_pickup))
        {
            mistakes.push("Dropper field Spare Prefab has no Pickup script. Add one.".to_owned());
        }
        for bag in node.try_get_scripts::<InventoryManager>().filter_map(|it| it.equipment.as_ref())
        {
            if bag.state().data_ref().is_some_and(|bag| bag.named_slots.is_empty()) {
                mistakes.push(
                    "InventoryManager field Equipment: its bag has no named slots. Add one."
                        .to_owned(),
                );
            }
        }
        for hotkey in node.try_get_scripts::<BagHotkey>() {
            mistakes.extend(
                Panel::mistakes(&hotkey.panels).iter().map(|line| format!("BagHotkey {line}")),
            );
        }
        #[cfg(feature = "menu")]
        for menu in node.try_get_scripts::<crate::menu::BagMenu>() {
            mistakes
                .extend(Panel::mistakes(&menu.panels).iter().map(|line| format!("BagMenu {line}")));
        }
        mistakes
    }

    fn is_in_world_prefab(&self, node: &Node) -> bool {
        let is_node = |other: &Node| {
            other.instance_id() == node.instance_id() && other.resource() == node.resource()
        };
        self.world_prefabs.get_or_init(|| self.load_world_prefabs()).iter().any(|prefab| {
            prefab
                .state()
                .data_ref()
                .is_some_and(|it| it.get_scene().graph.linear_iter().any(is_node))
        })
    }

    fn load_world_prefabs(&self) -> Vec<ModelResource> {
        let items = all_items(self.resources).into_iter().filter_map(|(_, item)| item.ok());
        let prefabs =
            items.filter_map(|item| item.world_prefab).filter(|prefab| !prefab.is_failed_to_load());
        let ids: FxHashSet<Uuid> = prefabs.map(|prefab| prefab.resource_uuid()).collect();
        ids.into_iter().map(|id| self.resources.state().request_uuid(id).into()).collect()
    }
}
