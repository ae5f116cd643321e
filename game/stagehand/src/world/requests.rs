//! Asking the engine for the files that a saved level refers to.

use super::{
    record::{FileName, LevelRecord},
    script_restore::list_files,
};
use fyrox::{
    asset::{manager::ResourceManager, untyped::UntypedResource},
    resource::model::{Model, ModelResource},
};

pub(super) fn request_prefab(
    name: &FileName,
    resources: &ResourceManager,
) -> Option<ModelResource> {
    let id = name.present_id(resources)?;
    let path = resources.uuid_to_resource_path(id)?;
    let mut state = resources.state();
    let is_prefab = state.loaders.lock().is_extension_matches_type::<Model>(&path);
    is_prefab.then(|| state.request_uuid(id).into())
}

pub(super) fn request_files(
    record: &LevelRecord,
    resources: &ResourceManager,
) -> Vec<UntypedResource> {
    let changes = record.instances.iter().map(|instance| &instance.changes);
    let nodes = changes.chain([&record.changes]).flat_map(|changes| changes.nodes.values());
    let mut ids = Vec::new();
    for field in nodes.flat_map(|node| node.scripts.values()).flat_map(|fields| fields.values()) {
        list_files(field, &mut ids);
    }
    ids.sort_unstable();
    ids.dedup();
    ids.retain(|&id| resources.uuid_to_resource_path(id).is_some());
    ids.into_iter().map(|id| resources.state().request_uuid(id)).collect()
}
