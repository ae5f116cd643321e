//! Finds the mistakes in a project's files without playing it.

use super::Headless;
#[cfg(feature = "inventory")]
use crate::inventory::{duplicate_ids, Bag, InventoryManager, Item, Pickup};
#[cfg(feature = "status")]
use crate::status::StatusManager;
#[cfg(feature = "vfx")]
use crate::vfx::VfxManager;
use crate::{
    once::second_manager, pool::PoolManager, prefab::last_known_path, scene_file::without_bom,
};
use fyrox::{
    asset::{
        collect_used_resources, manager::ResourceManager, state::ResourceState,
        untyped::UntypedResource,
    },
    core::{futures::executor::block_on, pool::Handle, visitor::Visitor},
    fxhash::FxHashSet,
    graph::SceneGraph,
    gui::UserInterface,
    material::MaterialResource,
    scene::{node::Node, Scene},
    script::ScriptTrait,
};
use std::path::{Path, PathBuf};

/// A game's own findings about one node of a scene or prefab.
pub type OwnChecks = fn(&Scene, &Node) -> Vec<String>;

/// Loads every file of the open project, and returns a line for each mistake.
pub fn check_project(run: &Headless, own_checks: OwnChecks) -> Vec<String> {
    let resources = &run.engine.resource_manager;
    let registry = resources.state().resource_registry.clone();
    let mut paths: Vec<PathBuf> = registry.lock().inner().values().cloned().collect();
    paths.sort();
    let mut mistakes = Vec::new();
    for path in &paths {
        let mut found = Vec::new();
        if path.extension().is_some_and(|extension| extension == "rgs") {
            match run.read_scene(path) {
                Err(cause) => mistakes.push(cause),
                Ok(scene) => {
                    let in_nodes =
                        [lost_scripts(path, &scene), scene_mistakes(&scene, resources, own_checks)];
                    found.extend(in_nodes.into_iter().flatten().map(|(_, line)| line));
                }
            }
        } else {
            match block_on(resources.request_untyped(path)) {
                Err(cause) => mistakes.push(format!("Cannot load {}: {cause}", path.display())),
                Ok(resource) => found.extend(resource_mistakes(&resource, resources)),
            }
        }
        mistakes.extend(found.iter().map(|line| format!("{}: {line}", path.display())));
    }
    #[cfg(feature = "inventory")]
    mistakes.extend(duplicate_ids(resources));
    mistakes
}

#[allow(clippy::mutable_key_type)] // Resources hash by address, which never changes.
fn resource_mistakes(resource: &UntypedResource, resources: &ResourceManager) -> Vec<String> {
    #[cfg(feature = "inventory")]
    if let Some(item) = resource.try_cast::<Item>() {
        let item = item.data_ref().clone();
        let _ = item.icon.clone().map(block_on);
        return item.mistakes();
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

fn at_node(node: &Node, mistake: &str) -> String {
    format!("node \"{}\": {mistake}", node.name())
}

/// The mistakes in how a scene uses the kit and its resources, each with the node that it is in.
#[allow(clippy::mutable_key_type)] // Resources hash by address, which never changes.
pub fn scene_mistakes(
    scene: &Scene,
    resources: &ResourceManager,
    own_checks: OwnChecks,
) -> Vec<(Handle<Node>, String)> {
    let mut mistakes = Vec::new();
    for (handle, node) in scene.graph.pair_iter() {
        let mut found = Vec::new();
        found.extend(node.try_get_scripts::<PoolManager>().flat_map(|m| m.mistakes(resources)));
        #[cfg(feature = "vfx")]
        found.extend(node.try_get_scripts::<VfxManager>().flat_map(|m| m.mistakes(resources)));
        #[cfg(feature = "status")]
        found.extend(
            node.try_get_scripts::<StatusManager>().flat_map(|m| m.mistakes(&scene.graph, handle)),
        );
        #[cfg(feature = "inventory")]
        if node.try_get_scripts::<Pickup>().any(|pickup| pickup.item.is_none()) {
            found.push("Pickup field Item is not set. Choose an item.".to_owned());
        }
        if found.is_empty() {
            let mut used = FxHashSet::default();
            collect_used_resources(node, &mut used);
            let materials: Vec<MaterialResource> =
                used.iter().filter_map(UntypedResource::try_cast).collect();
            for material in materials {
                material
                    .state()
                    .data_ref()
                    .into_iter()
                    .for_each(|material| collect_used_resources(material, &mut used));
            }
            found.extend(used.iter().filter_map(|resource| broken(resource, resources)));
            found.sort();
        }
        found.extend(own_checks(scene, node));
        mistakes.extend(found.iter().map(|line| (handle, at_node(node, line))));
    }
    mistakes.extend(seconds::<PoolManager>(scene, "PoolManager"));
    #[cfg(feature = "vfx")]
    mistakes.extend(seconds::<VfxManager>(scene, "VfxManager"));
    #[cfg(feature = "status")]
    mistakes.extend(seconds::<StatusManager>(scene, "StatusManager"));
    #[cfg(feature = "inventory")]
    mistakes.extend(seconds::<InventoryManager>(scene, "InventoryManager"));
    #[cfg(feature = "audio")]
    mistakes.extend(seconds::<crate::audio::AudioManager>(scene, "AudioManager"));
    mistakes
}

fn broken(resource: &UntypedResource, resources: &ResourceManager) -> Option<String> {
    let failed = matches!(resource.lock().state, ResourceState::LoadError { .. });
    (failed && !resource.is_embedded()).then(|| match resources.resource_path(resource) {
        Some(path) => format!("it uses {}, which does not load.", path.display()),
        None => match last_known_path(resource.resource_uuid(), resources) {
            Some(path) => format!("it uses {}, which is gone.", path.display()),
            None => format!(
                "it uses a file that is gone, or has lost its .meta ({}).",
                resource.resource_uuid()
            ),
        },
    })
}

/// Every manager of one kind but the first.
fn seconds<T: ScriptTrait>(scene: &Scene, kind: &str) -> Vec<(Handle<Node>, String)> {
    let mut managers =
        scene.graph.linear_iter().flat_map(|node| node.try_get_scripts::<T>().map(move |_| node));
    let first = managers.next().map_or("", |node| node.name());
    managers.map(|node| (node.handle(), second_manager(kind, first, node.name()))).collect()
}

/// The nodes of a scene just read from `path` that have lost scripts. The engine silently drops one
/// that it cannot read, and those after it on the same node.
pub fn lost_scripts(path: &Path, scene: &Scene) -> Vec<(Handle<Node>, String)> {
    let bytes = std::fs::read(path).unwrap_or_default();
    let Ok(mut file) = Visitor::load_from_memory(without_bom(&bytes)) else {
        return Vec::new();
    };
    let lost = |node: &Node| {
        let record = format!("Item{}", node.handle().index());
        let way = ["Scene", "Graph", "Pool", "Records", &record, "Payload", "Data", "NodeData"];
        let (stored, loaded) = (stored_scripts(&mut file, &way)?, node.script_count() as u32);
        (stored > loaded).then(|| {
            let cause = "Its UUID is not registered, or it has a new field that is not optional";
            (
                node.handle(),
                at_node(node, &format!("script {} of {stored} did not load. {cause}.", loaded + 1)),
            )
        })
    };
    scene.graph.linear_iter().filter_map(lost).collect()
}

/// Follows `way` to a node's data, then its bases to the list of scripts, and reads its length.
fn stored_scripts(file: &mut Visitor, way: &[&str]) -> Option<u32> {
    use fyrox::core::visitor::Visit;
    if let Some((region, rest)) = way.split_first() {
        return stored_scripts(&mut *file.enter_region(region).ok()?, rest);
    }
    if let Ok(mut scripts) = file.enter_region("Scripts") {
        let mut length = 0u32;
        return length.visit("Length", &mut scripts).ok().map(|()| length);
    }
    ["Base", "Common", "BaseLight"].iter().find_map(|base| stored_scripts(file, &[base]))
}
