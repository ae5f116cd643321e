//! A level as a save holds it.

use crate::{
    clock::ClockRecord,
    engine::visited::Fields,
    random::RandomRecord,
    save::{Later, Section},
    swarm::SwarmSnapshot,
};
use fyrox::{asset::manager::ResourceManager, core::uuid::Uuid};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct WorldSection {
    /// The one that was last played is last.
    pub levels: Vec<SavedLevel>,
    pub clock: Option<ClockRecord>,
    pub random: Option<RandomRecord>,
}

impl Section for WorldSection {
    const NAME: &'static str = "stagehand-world";
    const VERSION: u32 = 1;
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct SavedLevel {
    pub file: FileName,
    /// A [`LevelRecord`], which is parsed only when its level is loaded.
    pub state: Later<Box<RawValue>>,
}

/// The id of a file finds it after a move, and its path after the loss of its `.meta`.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct FileName {
    pub id: Uuid,
    pub path: String,
}

impl FileName {
    pub fn of_level(path: &Path, resources: &ResourceManager) -> Self {
        let in_project = || {
            let project = std::env::current_dir().ok()?.canonicalize().ok()?;
            Some(path.canonicalize().ok()?.strip_prefix(project).ok()?.to_owned())
        };
        let path = in_project().unwrap_or_else(|| path.to_owned());
        let path = path.to_string_lossy().replace('\\', "/");
        Self { id: id_at(&path, resources).unwrap_or_default(), path }
    }

    pub fn plain_pickup() -> Self {
        Self { id: Uuid::nil(), path: "pickup".to_owned() }
    }

    /// The id that the file has now, if the project has it.
    pub fn present_id(&self, resources: &ResourceManager) -> Option<Uuid> {
        let is_known = resources.uuid_to_resource_path(self.id).is_some();
        is_known.then_some(self.id).or_else(|| id_at(&self.path, resources))
    }

    pub fn present_path(&self, resources: &ResourceManager) -> PathBuf {
        resources.uuid_to_resource_path(self.id).unwrap_or_else(|| self.path.clone().into())
    }

    /// Whether this name from a save means the file that is called `present` now.
    pub fn means(&self, present: &Self, resources: &ResourceManager) -> bool {
        match resources.uuid_to_resource_path(self.id) {
            Some(_) => self.id == present.id,
            None => self.path == present.path,
        }
    }

    pub fn short(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }
}

fn id_at(path: &str, resources: &ResourceManager) -> Option<Uuid> {
    let registry = resources.state().resource_registry.clone();
    let id = registry.lock().path_to_uuid(Path::new(path));
    id
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Declares a struct whose fields are left out of the file while they have their defaults.
macro_rules! record {
    ($(#[$meta:meta])* $name:ident { $($(#[$doc:meta])* $field:ident: $kind:ty,)* }) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
        #[serde(default)]
        pub(super) struct $name {
            $($(#[$doc])* #[serde(skip_serializing_if = "is_default")] pub $field: $kind,)*
        }
    };
}

record! {
    /// A node is referred to by its key in the level, as `#NUMBER KEY` in an instance, and as `.KEY` from
    /// within the same instance.
    LevelRecord {
        changes: Changes,
        /// Oldest first.
        instances: Vec<InstanceRecord>,
        /// For each pool, the places in the graph that its next instances get.
        free_places: Vec<(FileName, Vec<u32>)>,
    }
}

record! {
    InstanceRecord {
        number: u64,
        prefab: FileName,
        is_unpooled: bool,
        seconds_left: Option<f64>,
        /// Of its nodes in the graph. They decide the order in which scripts run.
        places: Vec<u32>,
        changes: Changes,
    }
}

record! {
    /// How a level or an instance differs from its file, by the keys of its nodes.
    Changes {
        gone: Vec<String>,
        nodes: BTreeMap<String, NodeRecord>,
    }
}

record! {
    NodeRecord {
        properties: BTreeMap<String, String>,
        scripts: BTreeMap<String, Fields>,
        added_scripts: Vec<String>,
        removed_scripts: Vec<String>,
        parent: Option<String>,
        /// Whether its scripts have started, if that does not follow from its being enabled.
        has_started: Option<bool>,
        /// Its global transform, if that lags behind its local one, as it does after physics.
        drawn_at: Option<[f32; 16]>,
        /// With the nodes that its handles stand for, by their indices.
        swarm: Option<(SwarmSnapshot, Vec<Option<String>>)>,
        /// Seconds that animations have yet to make up for a hit-stop.
        catch_ups: Vec<(String, f32)>,
        /// The tweens that are playing on it.
        tweens: Vec<crate::tween::Progress>,
    }
}

impl Changes {
    /// Adds what did not fit when the level was loaded, unless there is something newer in its place.
    pub fn keep(&mut self, misfits: &Self) {
        self.gone.extend(misfits.gone.iter().cloned());
        for (key, misfit) in &misfits.nodes {
            let node = self.nodes.entry(key.clone()).or_default();
            if *node == NodeRecord::default() {
                *node = misfit.clone();
                continue;
            }
            for (name, value) in &misfit.properties {
                node.properties.entry(name.clone()).or_insert_with(|| value.clone());
            }
            for (script, fields) in &misfit.scripts {
                let own = node.scripts.entry(script.clone()).or_default();
                for (name, value) in fields {
                    own.entry(name.clone()).or_insert_with(|| value.clone());
                }
            }
            node.added_scripts.extend(misfit.added_scripts.iter().cloned());
        }
    }
}
