//! The engine logs a file that fails to load as information, or as an error that does not name it.

use crate::{log_once::LogOnce, prefab::last_known_path};
use fyrox::asset::{
    event::ResourceEvent, manager::ResourceManager, state::ResourceState, untyped::UntypedResource,
};
use std::sync::mpsc;

/// The kit's own loaders name their files.
const SELF_REPORTING: [&str; 5] = ["item", "bag", "recipe", "loot", "shop"];

/// Logs one line for each file that does not load.
#[derive(Default)]
pub(crate) struct LoadFailures {
    events: Option<mpsc::Receiver<ResourceEvent>>,
    loading: Vec<UntypedResource>,
    log: LogOnce,
}

impl LoadFailures {
    /// Call in each update. The first call also covers what was requested before.
    pub fn report(&mut self, resources: &ResourceManager) {
        let events = self.events.get_or_insert_with(|| {
            let (sender, events) = mpsc::channel();
            let state = resources.state();
            state.event_broadcaster.add(sender);
            self.loading = state.resources();
            events
        });
        for event in events.try_iter() {
            if let ResourceEvent::Added(resource) = event {
                self.loading.push(resource);
            }
        }
        for resource in self.loading.extract_if(.., |resource| !resource.is_loading()) {
            if let Some(line) = describe(&resource, resources) {
                self.log.error(line);
            }
        }
    }
}

fn describe(resource: &UntypedResource, resources: &ResourceManager) -> Option<String> {
    let cause = match &resource.lock().state {
        ResourceState::LoadError { error, .. } => error.to_string(),
        _ => return None,
    };
    let id = resource.resource_uuid();
    if let Some(path) = resources.resource_path(resource) {
        if SELF_REPORTING.iter().any(|kind| path.extension().is_some_and(|its| its == *kind)) {
            return None;
        }
        return Some(format!("Cannot load {}: {cause}", path.display()));
    }
    Some(match last_known_path(id, resources) {
        Some(path) => format!("Cannot load {}: the file is gone.", path.display()),
        None => {
            format!("Cannot load the file with the id {id}: it is gone, or has lost its .meta.")
        }
    })
}
