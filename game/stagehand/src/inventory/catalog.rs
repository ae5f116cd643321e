//! Every item of the project, by its id.

use super::{Item, ItemKind, ItemResource};
use crate::{files::project_files, log_once::LogOnce};
use fyrox::{
    asset::manager::ResourceManager, core::futures::executor::block_on, fxhash::FxHashMap,
};
use std::path::{Path, PathBuf};

#[derive(Default)]
pub(super) struct Catalog {
    pub resources: Option<ResourceManager>,
    is_read: bool,
    items: FxHashMap<String, Entry>,
    /// Files with a mistake, which may yet be corrected while the game runs.
    unusable: Vec<(PathBuf, ItemResource)>,
    has_grown: bool,
    log: LogOnce,
}

pub(super) struct Entry {
    pub kind: ItemKind,
    pub file: ItemResource,
    path: PathBuf,
}

impl Catalog {
    pub fn get(&mut self, id: &str) -> Option<&Entry> {
        self.read();
        self.items.get(id)
    }

    /// Reads the item files, once the project has been scanned.
    pub fn read(&mut self) {
        let Some(resources) = self.resources.as_ref().filter(|_| !self.is_read) else { return };
        if resources.registry_is_loaded() {
            self.is_read = true;
            for (path, file) in all_items(resources) {
                self.add(path, file);
            }
        }
    }

    /// Takes up what has been scanned or corrected. Returns whether there are new items since last time.
    pub fn refresh(&mut self) -> bool {
        self.read();
        for (path, file) in std::mem::take(&mut self.unusable) {
            self.add(path, file);
        }
        std::mem::take(&mut self.has_grown)
    }

    /// Of two items with one id, the first stays.
    fn add(&mut self, path: PathBuf, file: ItemResource) {
        // The loader has named a file that does not load.
        let Some(item) = file.state().data_ref().cloned() else {
            self.unusable.push((path, file));
            return;
        };
        for mistake in item.mistakes() {
            self.log.error(format!("{}: {mistake}", path.display()));
        }
        match (item.kind(), self.items.get(&item.id)) {
            (Err(_), _) => self.unusable.push((path, file)),
            (Ok(_), Some(first)) => self.log.error(id_is_taken(&item.id, &first.path, &path)),
            (Ok(kind), None) => {
                self.items.insert(item.id, Entry { kind, file, path });
                self.has_grown = true;
            }
        }
    }
}

/// Every item file of the project, loaded or failed, in the order of their paths.
pub(crate) fn all_items(resources: &ResourceManager) -> Vec<(PathBuf, ItemResource)> {
    let mut paths = project_files(resources);
    paths.retain(|path| {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("item"))
    });
    let request = |path: PathBuf| resources.try_request::<Item>(&path).map(|item| (path, item));
    let items: Vec<(PathBuf, ItemResource)> = paths.into_iter().filter_map(request).collect();
    for (_, item) in &items {
        let _ = block_on(item.clone());
    }
    items
}

fn id_is_taken(id: &str, first: &Path, second: &Path) -> String {
    format!("{}: field id: \"{id}\" is taken by {}. Change one.", second.display(), first.display())
}

/// A line for each item file whose id an earlier one has.
pub(crate) fn duplicate_ids(resources: &ResourceManager) -> Vec<String> {
    let mut firsts: FxHashMap<String, PathBuf> = FxHashMap::default();
    let mut lines = Vec::new();
    for (path, item) in all_items(resources) {
        let Some(id) = item.state().data_ref().map(|item| item.id.clone()) else { continue };
        match firsts.get(&id) {
            Some(first) => lines.push(id_is_taken(&id, first, &path)),
            None => _ = firsts.insert(id, path),
        }
    }
    lines
}
