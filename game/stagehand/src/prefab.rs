//! Naming a prefab, in a call and in a message.

use fyrox::{
    asset::{manager::ResourceManager, state::ResourceState, untyped::UntypedResource},
    core::{futures::executor::block_on, uuid::Uuid, variable::InheritableVariable},
    resource::model::ModelResource,
};
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

/// A prefab, or an inspector field that may hold one.
pub trait AsPrefab {
    /// The prefab, unless the field is empty.
    fn as_prefab(&self) -> Option<&ModelResource>;
}

impl AsPrefab for ModelResource {
    fn as_prefab(&self) -> Option<&ModelResource> {
        Some(self)
    }
}

impl AsPrefab for Option<ModelResource> {
    fn as_prefab(&self) -> Option<&ModelResource> {
        self.as_ref()
    }
}

impl<T: AsPrefab> AsPrefab for InheritableVariable<T> {
    fn as_prefab(&self) -> Option<&ModelResource> {
        (**self).as_prefab()
    }
}

/// What a prefab is called: by its file, or by its root node if it was made in code.
pub(crate) struct PrefabName {
    pub path: String,
    pub file: Arc<str>,
}

impl PrefabName {
    pub fn of(prefab: &ModelResource, resources: &ResourceManager) -> Self {
        let path = match resources.resource_path(prefab) {
            Some(path) => path.display().to_string(),
            None => {
                let state = prefab.state();
                match state.data_ref().map(|model| &model.get_scene().graph) {
                    Some(graph) => graph[graph.get_root()].name_owned(),
                    None => last_known_path(state.resource_uuid(), resources).map_or_else(
                        || format!("the prefab with id {}", state.resource_uuid()),
                        |path| path.display().to_string(),
                    ),
                }
            }
        };
        let file = Path::new(&path).file_name().and_then(|name| name.to_str());
        Self { file: file.unwrap_or(&path).into(), path }
    }

    pub fn stem(&self) -> &str {
        self.file.rsplit_once('.').map_or(&self.file, |(stem, _)| stem)
    }
}

/// What a resource is called in a message: its path, or the one that it had.
pub(crate) fn file_name(
    resource: impl AsRef<UntypedResource>,
    resources: &ResourceManager,
) -> String {
    let resource = resource.as_ref();
    let mut path = resources.resource_path(resource);
    if path.is_none() && !resource.is_embedded() {
        path = last_known_path(resource.resource_uuid(), resources);
    }
    match path {
        Some(path) => path.display().to_string(),
        None => format!("the file with the id {}", resource.resource_uuid()),
    }
}

/// Where a deleted file was, if its `.meta` is still there.
pub(crate) fn last_known_path(id: Uuid, resources: &ResourceManager) -> Option<PathBuf> {
    let registry = resources.state().resource_registry.clone();
    let folder = registry.lock().directory()?.to_owned();
    let files = block_on(resources.resource_io().walk_directory(&folder, usize::MAX)).ok()?;
    let id = id.to_string();
    let mut metas =
        files.filter(|path| path.extension().is_some_and(|extension| extension == "meta"));
    let meta =
        metas.find(|path| std::fs::read_to_string(path).is_ok_and(|text| text.contains(&id)))?;
    resources.resource_io().canonicalize_path(&meta.with_extension("")).ok()
}

/// Why `prefab` cannot be used, if it failed to load or is another kind of resource.
pub(crate) fn load_failure(prefab: &ModelResource) -> Option<String> {
    match &prefab.header().state {
        ResourceState::LoadError { error, .. } => return Some(error.to_string()),
        ResourceState::Unloaded => return Some("it was never requested".to_owned()),
        ResourceState::Pending { .. } => return None,
        ResourceState::Ok { .. } => (),
    }
    (prefab.state().data_ref().is_none()).then(|| "it is not a prefab".to_owned())
}
