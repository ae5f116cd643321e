//! Finds the mistakes in one scene or prefab.

#[cfg(feature = "items")]
use crate::inventory::InventoryManager;
#[cfg(feature = "status")]
use crate::status::StatusManager;
#[cfg(feature = "vfx")]
use crate::vfx::VfxManager;
use crate::{
    engine::nesting, files::without_bom, manager::second_manager, pool::PoolManager,
    prefab::last_known_path,
};
use fyrox::{
    asset::{collect_used_resources, manager::ResourceManager, untyped::UntypedResource},
    core::{pool::Handle, visitor::Visitor},
    fxhash::{FxHashMap, FxHashSet},
    graph::SceneGraph,
    material::MaterialResource,
    scene::{node::Node, Scene},
    script::ScriptTrait,
};
use std::path::Path;

/// A game's own findings about one node of a scene or prefab.
pub type OwnChecks = fn(&Scene, &Node) -> Vec<String>;

fn at_node(node: &Node, mistake: &str) -> String {
    format!("node \"{}\": {mistake}", node.name())
}

/// The mistakes in how a scene uses the kit and its resources, each with the node that it is in.
pub fn scene_mistakes(
    scene: &Scene,
    resources: &ResourceManager,
    own_checks: OwnChecks,
) -> Vec<(Handle<Node>, String)> {
    let mut mistakes = Vec::new();
    let mut broken_files = BrokenFiles::default();
    #[cfg(feature = "items")]
    let item_scripts = super::item_check::ScriptCheck::new(resources);
    for (handle, node) in scene.graph.pair_iter() {
        // Whatever else is wrong with the node follows from its missing prefab.
        if node.resource().is_some_and(|prefab| prefab.is_failed_to_load()) {
            broken_files.note(node);
            continue;
        }
        let mut found = Vec::new();
        found.extend(node.try_get_scripts::<PoolManager>().flat_map(|m| m.mistakes(resources)));
        #[cfg(feature = "vfx")]
        found.extend(node.try_get_scripts::<VfxManager>().flat_map(|m| m.mistakes(resources)));
        #[cfg(feature = "status")]
        found
            .extend(node.try_get_scripts::<StatusManager>().flat_map(|m| m.mistakes(&scene.graph)));
        #[cfg(feature = "items")]
        found.extend(item_scripts.mistakes(node));
        #[cfg(feature = "chart")]
        found.extend(
            node.try_get_scripts::<crate::chart::Chart>()
                .flat_map(|chart| chart.mistakes(handle, &scene.graph)),
        );
        #[cfg(feature = "feel")]
        found.extend(crate::feel::mistakes(node, resources));
        #[cfg(feature = "tween")]
        for tweener in node.try_get_scripts::<crate::tween::Tweener>() {
            found.extend(tweener.mistakes(handle, &scene.graph));
        }
        #[cfg(feature = "trail")]
        found.extend(node.try_get_scripts().filter_map(crate::trail::Trail::mistake));
        #[cfg(feature = "swarm")]
        found.extend(crate::swarm::mistakes(node, &scene.graph));
        #[cfg(feature = "menu")]
        found.extend(crate::menu::mistakes(node, &scene.graph));
        #[cfg(feature = "world")]
        found.extend(crate::world::mistakes(node));
        if found.is_empty() {
            broken_files.note(node);
        }
        found.extend(own_checks(scene, node));
        mistakes.extend(found.iter().map(|line| (handle, at_node(node, line))));
    }
    mistakes.extend(broken_files.lines(scene, resources));
    mistakes.extend(seconds::<PoolManager>(scene, "PoolManager"));
    #[cfg(feature = "vfx")]
    mistakes.extend(seconds::<VfxManager>(scene, "VfxManager"));
    #[cfg(feature = "status")]
    mistakes.extend(seconds::<StatusManager>(scene, "StatusManager"));
    #[cfg(feature = "items")]
    mistakes.extend(seconds::<InventoryManager>(scene, "InventoryManager"));
    #[cfg(feature = "actions")]
    mistakes.extend(seconds::<crate::input::InputManager>(scene, "InputManager"));
    #[cfg(feature = "sound")]
    mistakes.extend(seconds::<crate::audio::AudioManager>(scene, "AudioManager"));
    mistakes
}

/// The files that did not load, each with the first node that uses it and the number that do.
#[derive(Default)]
pub(super) struct BrokenFiles(FxHashMap<UntypedResource, (Handle<Node>, usize)>);

#[allow(clippy::mutable_key_type)] // Resources hash by address, which never changes.
impl BrokenFiles {
    pub fn note(&mut self, node: &Node) {
        let mut used = FxHashSet::default();
        collect_used_resources(node, &mut used);
        let materials: Vec<MaterialResource> =
            used.iter().filter_map(UntypedResource::try_cast).collect();
        for material in materials {
            if let Some(material) = material.state().data_ref() {
                collect_used_resources(material, &mut used);
            }
        }
        for resource in used.into_iter().filter(is_broken) {
            self.0.entry(resource).or_insert((node.handle(), 0)).1 += 1;
        }
    }

    /// One line a file.
    pub fn lines(self, scene: &Scene, resources: &ResourceManager) -> Vec<(Handle<Node>, String)> {
        let mut lines = Vec::new();
        for (resource, (first, users)) in self.0 {
            let mut line = broken(&resource, resources).unwrap_or_default();
            if users > 1 {
                line += &format!(" {users} nodes use it.");
            }
            lines.push((first, at_node(&scene.graph[first], &line)));
        }
        lines.sort_by(|one, other| one.1.cmp(&other.1));
        lines
    }
}

fn is_broken(resource: &UntypedResource) -> bool {
    resource.is_failed_to_load() && !resource.is_embedded()
}

/// What is wrong with a file that another uses, if it did not load.
pub(super) fn broken(resource: &UntypedResource, resources: &ResourceManager) -> Option<String> {
    is_broken(resource).then(|| match resources.resource_path(resource) {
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
    if nesting::refusal(without_bom(&bytes)).is_some() {
        return Vec::new();
    }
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
