//! Mistakes in the ids by which a project's files refer to each other.

use super::check::is_scene;
use crate::engine::file_guard::is_meta;
use fyrox::{
    asset::{manager::ResourceManager, metadata::ResourceMetadata},
    core::{futures::executor::block_on, uuid::Uuid, visitor::Visitor},
    fxhash::{FxHashMap, FxHashSet},
};
use std::path::PathBuf;

/// A line for each `.meta` file that is damaged, or has the id of an earlier one.
pub(super) fn meta_mistakes(resources: &ResourceManager) -> Vec<String> {
    let io = resources.resource_io();
    let registry = resources.state().resource_registry.clone();
    let folder = registry.lock().directory().map(PathBuf::from).unwrap_or_default();
    let Ok(files) = block_on(io.walk_directory(&folder, usize::MAX)) else { return Vec::new() };
    let mut metas: Vec<PathBuf> = files.filter(|path| is_meta(path)).collect();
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

/// A line for each ring of scenes and prefabs that refer to each other. The engine cannot load one.
pub(super) fn cycles(resources: &ResourceManager) -> Vec<String> {
    let registry = resources.state().resource_registry.clone();
    let mut files: Vec<(PathBuf, Uuid)> =
        registry.lock().inner().iter().map(|(&id, path)| (path.clone(), id)).collect();
    files.retain(|(path, _)| is_scene(path));
    files.sort();
    let index_of: FxHashMap<Uuid, usize> = files.iter().map(|(_, id)| *id).zip(0..).collect();
    let io = resources.resource_io();
    let uses = |(at, (path, _)): (usize, &(PathBuf, Uuid))| {
        let bytes = block_on(io.load_file(path)).unwrap_or_default();
        let mut used: Vec<usize> =
            ids_in(&bytes).filter_map(|id| index_of.get(&id).copied()).collect();
        used.retain(|&other| other != at);
        used.sort_unstable();
        used.dedup();
        used
    };
    let uses: Vec<Vec<usize>> = files.iter().enumerate().map(uses).collect();
    let describe = |ring: Vec<usize>| {
        let names: Vec<String> = ring.iter().map(|&at| files[at].0.display().to_string()).collect();
        format!(
            "{} leads back to itself through {}. Remove one reference.",
            names[0],
            names[1..].join(", ")
        )
    };
    rings(&uses).into_iter().map(describe).collect()
}

/// Whatever could be a UUID in a text or binary scene.
fn ids_in(bytes: &[u8]) -> Box<dyn Iterator<Item = Uuid> + '_> {
    if bytes.starts_with(Visitor::MAGIC_ASCII_CURRENT.as_bytes()) {
        let values = bytes.split(|byte| b":>".contains(byte));
        Box::new(values.filter_map(|value| Uuid::try_parse_ascii(value).ok()))
    } else {
        Box::new(bytes.windows(16).filter_map(|window| Uuid::from_slice(window).ok()))
    }
}

/// Searches depth first. A step to a file that is on the way there closes a ring.
fn rings(uses: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let mut rings = Vec::new();
    let mut seen = FxHashSet::default();
    for start in 0..uses.len() {
        // Each file on the way, with those of its uses that have yet to be followed.
        let mut way = Vec::from_iter(seen.insert(start).then(|| (start, uses[start].iter())));
        while let Some((_, rest)) = way.last_mut() {
            let Some(&next) = rest.next() else {
                way.pop();
                continue;
            };
            if seen.insert(next) {
                way.push((next, uses[next].iter()));
            } else if let Some(from) = way.iter().position(|&(file, _)| file == next) {
                rings.push(way[from..].iter().map(|&(file, _)| file).collect());
            }
        }
    }
    rings
}
