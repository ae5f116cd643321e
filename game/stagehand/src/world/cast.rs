//! The nodes that a saved level is made of: those of its file, and the instances that are made again.

use super::{
    census::Level,
    original::Original,
    record::{Changes, InstanceRecord, NodeRecord},
};
use crate::{engine::script_list, inventory::Pickup, pool::Lease};
use fyrox::{
    asset::manager::ResourceManager,
    core::{log::Log, pool::Handle},
    fxhash::FxHashMap,
    graph::SceneGraph,
    resource::model::{ModelResource, ModelResourceExtension},
    scene::{graph::Graph, node::Node, Scene},
};
use std::{collections::BTreeSet, sync::Arc};

/// What a save holds that the game no longer has a place for. It goes into later saves as it is.
#[derive(Default)]
pub(super) struct Misfits {
    /// By the root of their instance, and under `NONE` for the level.
    pub by_root: FxHashMap<Handle<Node>, Changes>,
    pub instances: Vec<InstanceRecord>,
    /// Those instances refer to others by number, so no number is used again.
    pub first_free_number: u64,
}

/// The level, or one instance.
pub(super) struct Group {
    pub original: Arc<Original>,
    /// `NONE` for the level.
    pub root: Handle<Node>,
    pub lease: Option<Lease>,
    pub seconds_left: Option<f64>,
    /// By part.
    nodes: Vec<Handle<Node>>,
}

/// One saved node.
pub(super) struct Role {
    pub group: usize,
    pub part: usize,
    pub node: Handle<Node>,
    pub record: NodeRecord,
}

#[derive(Default)]
pub(super) struct Cast {
    /// The level is first.
    pub groups: Vec<Group>,
    pub roles: Vec<Role>,
    pub misfits: Misfits,
    by_number: FxHashMap<u64, usize>,
    gone: Vec<Handle<Node>>,
    complaints: BTreeSet<String>,
}

impl Cast {
    pub fn new(level: &Level, changes: Changes) -> Self {
        let original = level.original.clone();
        let nodes = original.parts.iter().map(|part| part.handle).collect();
        let mut cast = Self::default();
        cast.add(
            Group { original, root: Handle::NONE, lease: None, seconds_left: None, nodes },
            changes,
        );
        cast
    }

    /// `prefab` is `None` if its file is gone, and for a plain pickup.
    pub fn spawn(
        &mut self,
        record: InstanceRecord,
        prefab: Option<&ModelResource>,
        level: &mut Level,
        scene: &mut Scene,
        resources: &ResourceManager,
    ) {
        let original = match prefab {
            Some(prefab) => level.prefabs.of(prefab, resources),
            None => record.prefab.id.is_nil().then(|| level.prefabs.plain_pickup()),
        };
        let Some(original) = original.filter(|original| original.mark.is_saved()) else {
            let file = &record.prefab.path;
            self.complaints.insert(format!("the prefab {file} is gone, or is no longer saved"));
            return self.misfits.instances.push(record);
        };
        let mut pools = level.pools.in_scene(level.scene, scene, resources);
        let pooled = prefab.filter(|prefab| !record.is_unpooled && pools.can_spawn(prefab));
        let lease = pooled.and_then(|prefab| {
            if record.places.len() == original.parts.len() {
                pools.give_places(prefab, &record.places);
            }
            pools.spawn(prefab).go().ok()
        });
        let root = match (lease, prefab) {
            (Some(lease), _) => lease.node(),
            (None, Some(prefab)) => prefab.instantiate(scene),
            (None, None) => Pickup::build_plain(&mut scene.graph),
        };
        let mut nodes = vec![Handle::NONE; original.parts.len()];
        for (handle, node) in scene.graph.traverse_iter(root) {
            nodes[original.part_of(node.original_handle_in_resource()).unwrap_or(0)] = handle;
        }
        nodes[0] = root;
        self.by_number.insert(record.number, self.groups.len());
        let seconds_left = record.seconds_left;
        self.add(Group { original, root, lease, seconds_left, nodes }, record.changes);
    }

    fn add(&mut self, group: Group, changes: Changes) {
        let original = &group.original;
        let find = |key: &str| original.find(key).filter(|&at| original.parts[at].mark.is_saved());
        let mut records: Vec<Option<NodeRecord>> =
            original.parts.iter().map(|it| it.mark.is_saved().then(NodeRecord::default)).collect();
        let mut misfits = Changes::default();
        for (key, record) in changes.nodes {
            match find(&key) {
                Some(part) => records[part] = Some(record),
                None => _ = misfits.nodes.insert(key, record),
            }
        }
        for key in changes.gone {
            match find(&key) {
                Some(part) => self.gone.push(group.nodes[part]),
                None => misfits.gone.push(key),
            }
        }
        // One that is gone from the file as well as from the game is no loss.
        for key in misfits.nodes.keys() {
            let (file, node) = (original.file.short(), original.label(key));
            self.complaints
                .insert(format!("node \"{node}\" of {file} is gone, or is no longer saved"));
        }
        if misfits != Changes::default() {
            self.misfits.by_root.insert(group.root, misfits);
        }
        for (part, record) in records.into_iter().enumerate() {
            let role =
                |record| Role { group: self.groups.len(), part, node: group.nodes[part], record };
            self.roles.extend(record.map(role));
        }
        self.groups.push(group);
    }

    /// The node that is called `name` from within the group `from`.
    pub fn find(&self, name: &str, from: usize) -> Handle<Node> {
        let Some((group, key)) = self.split_name(name, from) else { return Handle::NONE };
        let group = &self.groups[group];
        group.original.find(key).map_or(Handle::NONE, |part| group.nodes[part])
    }

    /// The group that `name` is in, and its key there.
    fn split_name<'a>(&self, name: &'a str, from: usize) -> Option<(usize, &'a str)> {
        if let Some(text) = name.strip_prefix('#') {
            let (number, key) = text.split_once(' ')?;
            return Some((*self.by_number.get(&number.parse().ok()?)?, key));
        }
        Some(name.strip_prefix('.').map_or((0, name), |key| (from, key)))
    }

    /// Gives the nodes their parents, and removes those that were gone.
    pub fn arrange(&mut self, graph: &mut Graph) {
        for role in &self.roles {
            let Some(name) = &role.record.parent else { continue };
            let parent = self.find(name, role.group);
            // An edit of the level may have put the parent below the node.
            let is_ring = graph.find_up(parent, &mut |it| it.handle() == role.node).is_some();
            if graph.is_valid_handle(parent) && !is_ring {
                graph.link_nodes(role.node, parent);
            }
        }
        for node in std::mem::take(&mut self.gone) {
            if graph.is_valid_handle(node) {
                // They have never started, and so must not hear of an end.
                for below in graph.traverse_handle_iter(node).collect::<Vec<_>>() {
                    script_list::drop_silently(&mut graph[below], |_| true);
                }
                graph.remove_node(node);
            }
        }
        self.roles.retain(|role| graph.is_valid_handle(role.node));
    }

    /// Keeps and reports what a role's node has no place for.
    pub fn keep(&mut self, role: usize, misfit: NodeRecord) {
        let Role { group, part, .. } = self.roles[role];
        let Group { original, root, .. } = &self.groups[group];
        let key = &original.parts[part].key;
        let mut lost: Vec<String> = misfit.properties.keys().cloned().collect();
        lost.extend(misfit.swarm.is_some().then(|| "projectiles".to_owned()));
        for (script, fields) in &misfit.scripts {
            let script = script.split_once(' ').map_or("", |(_, name)| name);
            lost.extend(fields.keys().map(|field| format!("{script}.{field}")));
        }
        for what in lost {
            let (file, node) = (original.file.short(), original.label(key));
            self.complaints
                .insert(format!("node \"{node}\" of {file} has no place for the saved {what}"));
        }
        self.misfits.by_root.entry(*root).or_default().nodes.insert(key.clone(), misfit);
    }

    pub fn report(&self) {
        let level = &self.groups[0].original.file.path;
        for complaint in &self.complaints {
            Log::warn(format!("Loading {level}: {complaint}. It is kept in the save."));
        }
    }
}
