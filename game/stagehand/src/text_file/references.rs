//! How a file refers to other files: by path, which people type, or by the UUID in the `.meta` file,
//! which survives a move.

use super::BACKSLASH_ADVICE;
use fyrox::{
    asset::{
        manager::ResourceManager,
        state::{LoadError, ResourceState},
        untyped::{ResourceKind, UntypedResource},
        Resource, TypedResourceData,
    },
    core::{log::Log, uuid::Uuid},
    fxhash::FxHashMap,
};
use std::{path::PathBuf, time::Duration};

/// Finds the files of the open project.
pub(crate) struct ProjectFiles {
    pub resources: ResourceManager,
    /// With this, files are only named, and not loaded.
    index: Option<FxHashMap<PathBuf, Uuid>>,
}

impl ProjectFiles {
    /// For reading one file. What it refers to starts loading.
    pub fn loading(resources: &ResourceManager) -> Self {
        Self { resources: resources.clone(), index: None }
    }

    /// For reading thousands. The engine searches all its files for each path and each request, so
    /// this makes an index, and loads nothing.
    pub fn indexed(resources: &ResourceManager) -> Self {
        let registry = resources.state().resource_registry.clone();
        let index = registry.lock().inner().iter().map(|(&id, path)| (path.clone(), id)).collect();
        Self { resources: resources.clone(), index: Some(index) }
    }

    /// The id and the path of the file that `text` refers to, if there is one.
    pub fn find(&self, text: &str) -> Option<(Uuid, PathBuf)> {
        let id = match text.parse() {
            Ok(id) => id,
            Err(_) => {
                let path = PathBuf::from(text.replace('\\', "/").trim_start_matches("./"));
                // Requesting a path that the registry lacks would add it to the registry's file.
                let registry = self.resources.state().resource_registry.clone();
                match &self.index {
                    Some(index) => *index.get(&path)?,
                    None => registry.lock().path_to_uuid(&path)?,
                }
            }
        };
        Some((id, self.resources.uuid_to_resource_path(id)?))
    }

    /// Like [`Self::find`], for a file of one kind. The error says what is wrong with `text`.
    pub fn find_as<T: TypedResourceData>(&self, text: &str) -> Result<(Uuid, PathBuf), String> {
        let is_of_kind = |(id, path): &(Uuid, PathBuf)| {
            let state = self.resources.state();
            let built_in = state.built_in_resources.find_by_uuid(*id);
            built_in.is_some_and(|it| it.resource.try_cast::<T>().is_some())
                || state.loaders.lock().is_extension_matches_type::<T>(path)
        };
        self.find(text).filter(is_of_kind).ok_or_else(|| {
            if text.contains(char::is_control) {
                let text = text.escape_debug();
                return format!(
                    "{text} has backslashes that were read as escapes. {BACKSLASH_ADVICE}"
                );
            }
            format!("{text} is missing, or is the wrong kind of file")
        })
    }

    pub fn open(&self, id: Uuid) -> UntypedResource {
        match self.index {
            Some(_) => UntypedResource::new_unloaded(id),
            None => self.resources.state().request_uuid(id),
        }
    }
}

/// The references of one file. Each is written back as it was read.
#[derive(Debug, Clone, Default)]
pub(crate) struct References(FxHashMap<Uuid, String>);

/// How a file spells its references is no part of what it means.
impl PartialEq for References {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl References {
    /// The file that `text` refers to. One that is not there becomes a failed resource.
    pub fn resolve<T: TypedResourceData>(
        &mut self,
        text: Option<&str>,
        files: &ProjectFiles,
    ) -> Option<Resource<T>> {
        let text = text?;
        match files.find_as::<T>(text) {
            Ok((id, _)) => {
                self.0.insert(id, text.to_owned());
                Some(files.open(id).into())
            }
            Err(cause) => Some(self.refuse(text, cause)),
        }
    }

    /// A failed resource in place of the file that `text` refers to.
    pub fn refuse<T: TypedResourceData>(&mut self, text: &str, cause: String) -> Resource<T> {
        let failed =
            Resource::new_load_error(ResourceKind::External, text.into(), LoadError::new(cause));
        self.0.insert(failed.resource_uuid(), text.to_owned());
        failed
    }

    pub fn text<T: TypedResourceData>(&self, resource: &Option<Resource<T>>) -> Option<String> {
        let id = resource.as_ref()?.resource_uuid();
        Some(self.0.get(&id).cloned().unwrap_or_else(|| id.to_string()))
    }
}

/// Empties a field in which a designer has chosen the very file that is being saved. That one is locked
/// meanwhile, so the editor would hang on any look at the field.
pub(crate) fn forget_self<T: TypedResourceData>(field: &mut Option<Resource<T>>) {
    let is_self = |chosen: &mut Resource<T>| {
        let chosen: &UntypedResource = chosen.as_ref();
        chosen.0.try_lock_for(Duration::from_millis(200)).is_none()
    };
    if field.take_if(is_self).is_some() {
        Log::err("A file cannot refer to itself, so that field has been emptied.");
    }
}

/// The mistake in a field whose file did not load.
pub(crate) fn broken<T: TypedResourceData>(
    field: &str,
    resource: &Option<Resource<T>>,
) -> Option<String> {
    match &resource.as_ref()?.header().state {
        ResourceState::LoadError { error, .. } => Some(format!("field {field}: {error}.")),
        _ => None,
    }
}
