//! Every item of the project, by its id.
//!
//! The engine searches all its resources for each one that is requested. So the files are read here,
//! and an item becomes a resource only when it is asked for.

use super::{item::ItemFile, Item, ItemKind, ItemResource, StructTypes};
use crate::{
    files::{project_files, wait_for},
    log_once::LogOnce,
    text_file::{self, ProjectFiles},
};
use fyrox::{
    asset::{
        manager::ResourceManager,
        state::LoadError,
        untyped::{ResourceKind, UntypedResource},
    },
    core::{futures::executor::block_on, uuid::Uuid},
    fxhash::FxHashMap,
};
use std::path::{Path, PathBuf};

#[derive(Default)]
pub(super) struct Catalog {
    pub resources: Option<ResourceManager>,
    is_read: bool,
    items: FxHashMap<String, Entry>,
    /// Files with a mistake, which may yet be corrected while the game runs, or that have yet to arrive.
    unusable: Vec<(PathBuf, ItemResource)>,
    /// World prefabs and what item data names, which are wanted at no notice.
    preloaded: FxHashMap<Uuid, UntypedResource>,
    has_grown: bool,
    pub log: LogOnce,
}

struct Entry {
    kind: ItemKind,
    path: PathBuf,
    source: Source,
}

enum Source {
    Text(Box<ItemText>),
    Resource(ItemResource),
}

/// An item's file, and what that inherits.
#[derive(Clone)]
pub(crate) struct ItemText {
    file: ItemFile,
    inherited: Option<Box<ItemFile>>,
}

impl ItemText {
    async fn read(path: &Path, files: &ProjectFiles) -> Result<Self, LoadError> {
        let file: ItemFile = text_file::read::<Item>(path, &*files.resources.resource_io()).await?;
        Ok(Self { inherited: file.inheritance(path, files).await?, file })
    }

    fn item(&self, files: &ProjectFiles) -> Item {
        self.file.clone().into_item(self.inherited.clone(), files)
    }
}

impl Catalog {
    pub fn kind(&mut self, id: &str) -> Option<ItemKind> {
        self.read();
        Some(self.items.get(id)?.kind.clone())
    }

    pub fn item(&mut self, id: &str) -> Option<ItemResource> {
        self.read();
        let (entry, resources) = (self.items.get_mut(id)?, self.resources.as_ref()?);
        let text = match &entry.source {
            Source::Resource(item) => return Some(item.clone()),
            Source::Text(text) => text,
        };
        let files = ProjectFiles::loading(resources);
        let (file_id, _) = files.find(&entry.path.to_string_lossy())?;
        let mut item = ItemResource::new_ok(file_id, ResourceKind::External, text.item(&files));
        // If the engine has the file already, or is reading it, that is the one to use.
        resources.request_resource(&mut item);
        wait_for(item.clone());
        entry.source = Source::Resource(item.clone());
        Some(item)
    }

    /// Reads the item files, once the project has been scanned.
    pub fn read(&mut self) {
        let resources =
            self.resources.as_ref().filter(|it| !self.is_read && it.registry_is_loaded());
        let Some(resources) = resources.cloned() else { return };
        self.is_read = true;
        let (files, types) = (ProjectFiles::indexed(&resources), StructTypes::of(&resources));
        for path in item_paths(&resources) {
            let text = wait_for(ItemText::read(&path, &files)).and_then(Result::ok);
            let is_usable = text.is_some_and(|text| {
                let item = text.item(&files);
                self.preload(&item, &resources);
                self.add(&path, &item, Source::Text(Box::new(text)), &types)
            });
            if !is_usable {
                // The loader names a file that does not load, and the engine watches it.
                let file = resources.request::<Item>(&path);
                wait_for(file.clone());
                self.unusable.push((path, file));
            }
        }
    }

    /// Takes up what has been scanned or corrected. Returns whether there are new items since last time.
    pub fn refresh(&mut self) -> bool {
        self.read();
        for (path, file) in std::mem::take(&mut self.unusable) {
            let item = file.state().data_ref().cloned();
            let is_usable = item.zip(self.resources.as_ref().map(StructTypes::of)).is_some_and(
                |(item, types)| self.add(&path, &item, Source::Resource(file.clone()), &types),
            );
            if !is_usable {
                self.unusable.push((path, file));
            }
        }
        std::mem::take(&mut self.has_grown)
    }

    /// Returns whether the item is usable. Of two with one id, the first stays.
    fn add(&mut self, path: &Path, item: &Item, source: Source, types: &StructTypes) -> bool {
        for mistake in item.mistakes(types) {
            self.log.error(format!("{}: {mistake}", path.display()));
        }
        let Ok(kind) = item.kind() else { return false };
        match self.items.get(&item.id) {
            Some(first) => self.log.error(id_is_taken(&item.id, &first.path, path)),
            None => {
                self.items.insert(item.id.clone(), Entry { kind, path: path.to_owned(), source });
                self.has_grown = true;
            }
        }
        true
    }

    fn preload(&mut self, item: &Item, resources: &ResourceManager) {
        let prefab = item.world_prefab.iter().map(|prefab| prefab.as_ref());
        let files = prefab.chain(item.data.iter().flat_map(|entry| entry.files()));
        for id in files.filter(|file| file.is_unloaded()).map(UntypedResource::resource_uuid) {
            self.preloaded.entry(id).or_insert_with(|| resources.state().request_uuid(id));
        }
    }
}

fn item_paths(resources: &ResourceManager) -> Vec<PathBuf> {
    let mut paths = project_files(resources);
    paths.retain(|path| is_item(path));
    paths
}

pub(crate) fn is_item(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("item"))
}

/// Every item file of the project, in the order of their paths. The files that they refer to are
/// named, but not loaded.
pub(crate) fn all_items(resources: &ResourceManager) -> Vec<(PathBuf, Result<Item, LoadError>)> {
    let files = ProjectFiles::indexed(resources);
    let read = |path: PathBuf| {
        let item = block_on(ItemText::read(&path, &files)).map(|text| text.item(&files));
        (path, item)
    };
    item_paths(resources).into_iter().map(read).collect()
}

pub(crate) fn id_is_taken(id: &str, first: &Path, second: &Path) -> String {
    format!("{}: field id: \"{id}\" is taken by {}. Change one.", second.display(), first.display())
}
