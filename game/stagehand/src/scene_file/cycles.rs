//! The engine's loader waits for ever on scenes and prefabs that refer to each other.

use fyrox::{
    asset::{io::ResourceIo, manager::ResourceManager},
    core::{log::Log, uuid::Uuid, visitor::Visitor},
    fxhash::{FxHashMap, FxHashSet},
};
use std::path::{Path, PathBuf};

pub(crate) struct Cycle {
    /// One of its files.
    first: (PathBuf, Uuid),
    pub description: String,
}

pub(crate) fn is_scene(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "rgs")
}

/// The rings among those of `files` that are scenes or prefabs.
pub(crate) async fn find_cycles(
    mut files: Vec<(PathBuf, Uuid)>,
    io: &dyn ResourceIo,
) -> Vec<Cycle> {
    files.retain(|(path, _)| is_scene(path));
    files.sort();
    let index_of: FxHashMap<Uuid, usize> = files.iter().map(|(_, id)| *id).zip(0..).collect();
    let mut uses: Vec<Vec<usize>> = Vec::new();
    for (at, (path, _)) in files.iter().enumerate() {
        let bytes = io.load_file(path).await.unwrap_or_default();
        let mut used: Vec<usize> =
            ids_in(&bytes).filter_map(|id| index_of.get(&id).copied()).collect();
        used.retain(|&other| other != at);
        used.sort_unstable();
        used.dedup();
        uses.push(used);
    }
    let describe = |ring: Vec<usize>| {
        let names: Vec<String> = ring.iter().map(|&at| files[at].0.display().to_string()).collect();
        let (first, others) = (&names[0], names[1..].join(", "));
        let description =
            format!("{first} leads back to itself through {others}. Remove one reference.");
        Cycle { first: files[ring[0]].clone(), description }
    };
    rings(&uses).into_iter().map(describe).collect()
}

/// Looks for rings among the files that are loading, in the background. Failing one file of each
/// frees the others.
pub(super) fn break_cycles(resources: &ResourceManager) {
    let mut waiting = resources.state().resources();
    waiting.retain(|resource| resource.is_loading());
    let files: Vec<(PathBuf, Uuid)> = (waiting.iter())
        .filter_map(|resource| Some((resources.resource_path(resource)?, resource.resource_uuid())))
        .collect();
    let io = resources.resource_io();
    resources.task_pool().spawn_task(async move {
        for Cycle { first: (path, id), description } in find_cycles(files, &*io).await {
            Log::err(&description);
            let is_first = |resource: &&mut fyrox::asset::untyped::UntypedResource| {
                resource.resource_uuid() == id && resource.is_loading()
            };
            if let Some(resource) = waiting.iter_mut().find(is_first) {
                resource.commit_error(path, description);
            }
        }
    });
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
