//! Mistakes in the ids by which a project's files refer to each other.

use crate::{engine::file_guard::is_meta, scene_file::find_cycles};
use fyrox::{
    asset::{manager::ResourceManager, metadata::ResourceMetadata},
    core::{futures::executor::block_on, uuid::Uuid},
    fxhash::FxHashMap,
};
use std::path::PathBuf;

/// A line for each `.meta` file that is damaged, or has the id of an earlier one.
pub(super) fn meta_mistakes(resources: &ResourceManager) -> Vec<String> {
    let io = resources.resource_io();
    let registry = resources.state().resource_registry.clone();
    let folder = registry.lock().directory().map(PathBuf::from).unwrap_or_default();
    let Ok(files) = block_on(io.walk_directory(&folder, usize::MAX)) else { return Vec::new() };
    // As the registry spells paths, with / on every system.
    let spell = |path: PathBuf| io.canonicalize_path(&path).unwrap_or(path);
    let mut metas: Vec<PathBuf> = files.filter(|path| is_meta(path)).map(spell).collect();
    metas.retain(|meta| io.exists_sync(&meta.with_extension("")));
    metas.sort();
    let mut owners: FxHashMap<Uuid, PathBuf> = FxHashMap::default();
    let mut mistakes = Vec::new();
    for meta in metas {
        let name = meta.display();
        let Ok(content) = block_on(ResourceMetadata::load_from_file_async(&meta, &*io)) else {
            mistakes.push(format!(
                "{name}: it is damaged. Restore it, or delete it if no other file uses its id."
            ));
            continue;
        };
        match owners.get(&content.resource_id) {
            Some(first) => mistakes.push(format!(
                "{name}: it has the same id as {}, so only one of their files loads. Delete the copy's .meta.",
                first.display()
            )),
            None => _ = owners.insert(content.resource_id, meta),
        }
    }
    mistakes
}

/// A line for each ring of scenes and prefabs that refer to each other.
pub(super) fn cycles(resources: &ResourceManager) -> Vec<String> {
    let registry = resources.state().resource_registry.clone();
    let files = registry.lock().inner().iter().map(|(&id, path)| (path.clone(), id)).collect();
    let found = block_on(find_cycles(files, &*resources.resource_io()));
    found.into_iter().map(|cycle| cycle.description).collect()
}
