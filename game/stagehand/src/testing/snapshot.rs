//! Every property of a tree of nodes, in a form that two trees can be compared in.

use crate::engine::handles::node_handle;
use fyrox::{
    asset::untyped::UntypedResource,
    core::{pool::Handle, reflect::Reflect},
    fxhash::FxHashMap,
    graph::SceneGraph,
    material::{Material, MaterialResourceBinding},
    scene::{graph::Graph, node::Node, particle_system::ParticleSystem},
};
use std::collections::{BTreeMap, BTreeSet};

/// The reflected properties of a node and all below it, with their scripts and hierarchy. Handles
/// between those nodes are recorded by whom they point to, so two copies of a prefab are equal.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Snapshot(BTreeMap<String, String>);

struct Recorder {
    labels: FxHashMap<Handle<Node>, String>,
    values: BTreeMap<String, String>,
}

impl Snapshot {
    /// Records `root` and all below it. The snapshot of a node that does not exist is empty.
    pub fn of(graph: &Graph, root: Handle<Node>) -> Self {
        let mut labels = FxHashMap::default();
        let mut stack =
            Vec::from_iter(graph.try_get_node(root).map(|node| (root, node.name_owned())));
        while let Some((handle, label)) = stack.pop() {
            let children = graph[handle].children().iter().enumerate();
            stack.extend(children.map(|(at, &c)| (c, format!("{label}/{at}:{}", graph[c].name()))));
            labels.insert(handle, label);
        }
        let mut recorder = Recorder { labels: labels.clone(), values: BTreeMap::new() };
        for (&handle, label) in &labels {
            let node = &graph[handle];
            recorder.record(label, node);
            if let Some(system) = node.cast::<ParticleSystem>() {
                let unreflected = format!("{:?} {:?}", system.particles(), *system.emitters);
                recorder.values.insert(format!("{label}.particles"), unreflected);
            }
        }
        Self(recorder.values)
    }

    /// Forgets the properties in which two fresh instances differ, such as the id of a material that
    /// is copied for each.
    pub(super) fn without_noise(mut self, one: &Self, other: &Self) -> Self {
        self.0.retain(|path, _| one.0.get(path) == other.0.get(path));
        self
    }

    /// A line for each property whose value is not what `expected` has.
    pub fn differences(&self, expected: &Self) -> Vec<String> {
        let paths: BTreeSet<&String> = self.0.keys().chain(expected.0.keys()).collect();
        let shown = |value: Option<&String>| value.cloned().unwrap_or_else(|| "absent".to_owned());
        (paths.into_iter().map(|path| (path, self.0.get(path), expected.0.get(path))))
            .filter(|(_, found, expected)| found != expected)
            .map(|(path, found, expected)| {
                format!("{path} is {}, not {}", shown(found), shown(expected))
            })
            .collect()
    }
}

impl Recorder {
    fn record(&mut self, path: &str, value: &dyn Reflect) {
        let mut done = false;
        value.as_inheritable_variable(&mut |variable| {
            if let Some(variable) = variable {
                self.record(path, variable.inner_value_ref());
                done = true;
            }
        });
        if done {
            return;
        }
        let mut text = node_handle(value)
            .map(|handle| self.labels.get(&handle).cloned().unwrap_or_else(|| handle.to_string()));
        value.downcast_ref::<UntypedResource>(&mut |resource| {
            let Some(resource) = resource else { return };
            text = Some(resource.resource_uuid().to_string());
            if let Some(bindings) = bindings_of(resource) {
                self.values.insert(format!("{path}.bindings"), bindings);
            }
        });
        if text.is_none() && self.record_parts(path, value) {
            return;
        }
        self.values.insert(path.to_owned(), text.unwrap_or_else(|| format!("{value:?}")));
    }

    /// Returns whether `value` has parts.
    fn record_parts(&mut self, path: &str, value: &dyn Reflect) -> bool {
        let before = self.values.len();
        value.as_array(&mut |array| {
            let items =
                array.iter().flat_map(|a| (0..a.reflect_len()).filter_map(|i| a.reflect_index(i)));
            items.enumerate().for_each(|(i, item)| self.record(&format!("{path}[{i}]"), item));
        });
        value.as_hash_map(&mut |map| {
            let pairs =
                map.iter().flat_map(|m| (0..m.reflect_len()).filter_map(|i| m.reflect_get_at(i)));
            pairs.for_each(|(key, item)| self.record(&format!("{path}[{key:?}]"), item));
        });
        value.fields_ref(&mut |fields| {
            for field in fields {
                self.record(
                    &format!("{path}.{}", field.name),
                    field.value.field_value_as_reflect(),
                );
            }
        });
        self.values.len() > before
    }
}

/// The contents of a material, which scripts often change.
fn bindings_of(resource: &UntypedResource) -> Option<String> {
    let material = resource.try_cast::<Material>()?;
    let state = material.state();
    let mut lines: Vec<String> = Vec::new();
    for (name, binding) in state.data_ref()?.bindings() {
        lines.push(match binding {
            MaterialResourceBinding::PropertyGroup(group) => {
                let sorted: BTreeMap<&str, _> =
                    group.properties().iter().map(|(key, value)| (key.as_str(), value)).collect();
                format!("{name}: {sorted:?}")
            }
            other => format!("{name}: {other:?}"),
        });
    }
    lines.sort();
    Some(lines.join(", "))
}
