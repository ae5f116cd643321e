//! Finds the mistakes in a project's files without playing it.

use super::{
    file_ids,
    scene_check::{broken, lost_scripts, scene_mistakes},
    Headless, OwnChecks,
};
#[cfg(feature = "items")]
use crate::inventory::{all_items, duplicate_ids, Bag, Item, Pickup};
use crate::{files::project_files, scene_file::is_scene};
use fyrox::{
    asset::{manager::ResourceManager, untyped::UntypedResource},
    core::futures::executor::block_on,
    gui::UserInterface,
};

/// Loads every file of the open project, and returns a line for each mistake.
pub fn check_project(run: &Headless, own_checks: OwnChecks) -> Vec<String> {
    let resources = &run.engine.resource_manager;
    let mut mistakes = file_ids::meta_mistakes(resources);
    mistakes.extend(file_ids::cycles(resources));
    // They request their world prefabs, which must have loaded before any scene is looked at.
    #[cfg(feature = "items")]
    let _items = all_items(resources);
    crate::scene_file::wait_for_resources(resources);
    for path in project_files(resources) {
        let mut found = Vec::new();
        if is_scene(&path) {
            match run.read_scene(&path) {
                Err(cause) => mistakes.push(cause),
                Ok(scene) => {
                    let in_nodes = [
                        lost_scripts(&path, &scene),
                        scene_mistakes(&scene, resources, own_checks),
                    ];
                    found.extend(in_nodes.into_iter().flatten().map(|(_, line)| line));
                }
            }
        } else {
            match block_on(resources.request_untyped(&path)) {
                Err(cause) => mistakes.push(format!("Cannot load {}: {cause}", path.display())),
                Ok(resource) => found.extend(resource_mistakes(&resource, resources)),
            }
        }
        mistakes.extend(found.iter().map(|line| format!("{}: {line}", path.display())));
    }
    #[cfg(feature = "items")]
    mistakes.extend(duplicate_ids(resources));
    mistakes
}

#[allow(clippy::mutable_key_type)] // Resources hash by address, which never changes.
fn resource_mistakes(resource: &UntypedResource, resources: &ResourceManager) -> Vec<String> {
    #[cfg(feature = "items")]
    if let Some(item) = resource.try_cast::<Item>() {
        return item_mistakes(&item.data_ref().clone());
    } else if let Some(bag) = resource.try_cast::<Bag>() {
        return bag.data_ref().mistakes();
    }
    if let Some(screen) = resource.try_cast::<UserInterface>() {
        let used = screen.data_ref().collect_used_resources();
        used.iter().filter_map(|used| broken(used, resources)).collect()
    } else {
        Vec::new()
    }
}

#[cfg(feature = "items")]
fn item_mistakes(item: &Item) -> Vec<String> {
    let mut mistakes = item.mistakes();
    let Some(prefab) = &item.world_prefab else { return mistakes };
    if let Some(prefab) = prefab.state().data_ref() {
        if !prefab.get_scene().graph.linear_iter().any(|node| node.has_script::<Pickup>()) {
            mistakes.push("field world_prefab: it has no Pickup script. Add one.".to_owned());
        }
    }
    mistakes
}
