//! A level or a prefab as its file has it. A save holds only what differs from that.

use super::{
    marks::Mark,
    properties::{self, Value},
    record::FileName,
    script_fields,
};
use crate::{engine::visited::Fields, inventory::Pickup, prefab::PrefabName};
use fyrox::{
    asset::{collect_used_resources, manager::ResourceManager, untyped::UntypedResource},
    core::pool::Handle,
    fxhash::{FxHashMap, FxHashSet},
    graph::SceneGraph,
    resource::model::{Model, ModelResource},
    scene::{graph::Graph, node::Node},
    script::Script,
};
use std::sync::Arc;

pub(super) struct Original {
    pub file: FileName,
    /// Parents come before their children.
    pub parts: Vec<Part>,
    /// The strongest mark of any part.
    pub mark: Mark,
    by_handle: FxHashMap<Handle<Node>, usize>,
    /// By the first word of a part's key, by its id, and by its path.
    by_word: FxHashMap<String, usize>,
}

/// One node.
pub(super) struct Part {
    /// What a save calls it: `ID/INDEX.GENERATION PATH`, and the empty text for the root. The editor gives
    /// a copy of a node the same id, so its place in the file is needed too. An id that is shared has a `*`.
    pub key: String,
    pub path: String,
    pub handle: Handle<Node>,
    pub parent: Option<usize>,
    pub mark: Mark,
    pub starts_enabled: bool,
    pub properties: Vec<(String, Value<'static>)>,
    /// By [`script_keys`].
    pub scripts: Vec<(String, Fields)>,
}

impl Original {
    pub fn new(file: FileName, graph: &Graph, is_prefab: bool) -> Self {
        let mut parts = list_parts(graph);
        let mark = strongest(&parts);
        if is_prefab && mark != Mark::None {
            // An instance is saved whole, or not at all.
            for part in parts.iter_mut().filter(|part| part.mark == Mark::None) {
                part.mark = mark;
            }
        }
        let by_handle = parts.iter().enumerate().map(|(at, part)| (part.handle, at)).collect();
        let mut original = Self { file, parts, mark, by_handle, by_word: FxHashMap::default() };
        original.name_parts(graph);
        for at in (0..original.parts.len()).filter(|_| mark.is_saved()) {
            original.read_part(at, graph, is_prefab);
        }
        original
    }

    fn name_parts(&mut self, graph: &Graph) {
        let mut uses = FxHashMap::<_, u32>::default();
        for part in &self.parts {
            *uses.entry(graph[part.handle].instance_id()).or_default() += 1;
        }
        self.by_word.insert(String::new(), 0);
        for (at, part) in self.parts.iter_mut().enumerate().skip(1) {
            let (id, handle) = (graph[part.handle].instance_id(), part.handle);
            let word = format!("{}/{}.{}", id.0, handle.index(), handle.generation());
            part.key = format!("{word}{} {}", if uses[&id] > 1 { "*" } else { "" }, part.path);
            self.by_word.insert(word, at);
            self.by_word.entry(id.0.to_string()).or_insert(at);
            self.by_word.insert(format!(" {}", part.path), at);
        }
    }

    fn read_part(&mut self, at: usize, graph: &Graph, is_prefab: bool) {
        if !self.parts[at].mark.is_saved() {
            return;
        }
        let node = &graph[self.parts[at].handle];
        let name = |node| {
            let key = &self.parts[self.part_of(node)?].key;
            Some(if is_prefab { format!(".{key}") } else { key.clone() })
        };
        let read = |script: &Script| {
            let mut fields = script_fields::read(script.clone(), &|_| false).unwrap_or_default();
            script_fields::name_nodes(&mut fields, &name);
            fields
        };
        let scripts = script_keys(node.scripts()).into_iter().zip(node.scripts().map(read));
        self.parts[at].scripts = scripts.collect();
        let list = &mut self.parts[at].properties;
        properties::read(node, &mut |name, value| list.push((name.joined(), value.into_owned())));
    }

    /// By its handle in the file.
    pub fn part_of(&self, node: Handle<Node>) -> Option<usize> {
        self.by_handle.get(&node).copied()
    }

    /// The part that had `key` when a save was made. The file may have been edited since.
    pub fn find(&self, key: &str) -> Option<usize> {
        let (word, path) = key.split_at(key.find(' ').unwrap_or(key.len()));
        let find = |word: &str| self.by_word.get(word).copied();
        match word.strip_suffix('*') {
            Some(word) => find(word),
            // A node that was made anew under its old name counts as the same.
            None => find(word)
                .or_else(|| find(word.split('/').next()?))
                .or_else(|| find(path).filter(|_| !path.contains(" #"))),
        }
    }

    /// What the user calls the node with this key.
    pub fn label<'a>(&'a self, key: &'a str) -> &'a str {
        key.split_once(' ').map_or(self.file.short(), |(_, path)| path)
    }
}

fn list_parts(graph: &Graph) -> Vec<Part> {
    let mut parts: Vec<Part> = Vec::new();
    let mut stack = vec![(graph.get_root(), None::<usize>, String::new())];
    while let Some((handle, parent, path)) = stack.pop() {
        let (node, above) = (&graph[handle], parent.map(|at| &parts[at]));
        let children = node.children().iter().zip(paths_below(node, &path, graph));
        stack.extend(children.rev().map(|(&child, path)| (child, Some(parts.len()), path)));
        parts.push(Part {
            key: String::new(),
            path,
            handle,
            parent,
            mark: Mark::of(node, above.map_or(Mark::None, |above| above.mark)),
            starts_enabled: node.is_enabled() && above.is_none_or(|above| above.starts_enabled),
            properties: Vec::new(),
            scripts: Vec::new(),
        });
    }
    parts
}

/// Children of one name are numbered: `Coin #1`, `Coin #2`.
fn paths_below(node: &Node, path: &str, graph: &Graph) -> Vec<String> {
    let names = node.children().iter().map(|&child| graph[child].name());
    let mut counts = FxHashMap::<&str, (u32, u32)>::default();
    names.clone().for_each(|name| counts.entry(name).or_default().0 += 1);
    let slash = if path.is_empty() { "" } else { "/" };
    let path_of = |name| match counts.entry(name).or_default() {
        (1, _) => format!("{path}{slash}{name}"),
        (_, number) => {
            *number += 1;
            format!("{path}{slash}{name} #{number}")
        }
    };
    names.map(path_of).collect()
}

fn strongest(parts: &[Part]) -> Mark {
    let is_used = |mark: &Mark| parts.iter().any(|part| part.mark == *mark);
    [Mark::Saved, Mark::WithLevel, Mark::Unsaved].into_iter().find(is_used).unwrap_or_default()
}

/// What a save calls each script of a node: `UUID/NUMBER NAME`. Only the first word counts.
pub(super) fn script_keys<'a>(scripts: impl Iterator<Item = &'a Script>) -> Vec<String> {
    let mut ids = Vec::new();
    let key = |script: &Script| {
        let number = ids.iter().filter(|&&id| id == script.id()).count();
        ids.push(script.id());
        let name = fyrox::core::reflect::Reflect::type_name(script).rsplit("::").next();
        format!("{}/{number} {}", script.id(), name.unwrap_or_default())
    };
    scripts.map(key).collect()
}

pub(super) fn is_same_script(key: &str, other: &str) -> bool {
    key.split(' ').next() == other.split(' ').next()
}

/// Whether anything in a level, or a prefab that its scripts refer to, asks for it to be saved.
#[allow(clippy::mutable_key_type)] // Resources hash by address, which never changes.
pub(super) fn asks_to_be_saved(level: &Graph) -> bool {
    let search = |graph: &Graph, unsearched: &mut Vec<UntypedResource>| {
        let mut used = FxHashSet::default();
        for script in graph.linear_iter().flat_map(|node| node.scripts()) {
            collect_used_resources(script, &mut used);
        }
        unsearched.extend(used);
        graph.linear_iter().any(|node| Mark::of(node, Mark::None) == Mark::Saved)
    };
    let (mut seen, mut unsearched) = (FxHashSet::default(), Vec::new());
    let mut is_marked = search(level, &mut unsearched);
    while let Some(resource) = unsearched.pop().filter(|_| !is_marked) {
        if let Some(prefab) = resource.try_cast::<Model>().filter(|it| seen.insert(it.key())) {
            let state = prefab.state();
            let graph = state.data_ref().map(|model| &model.get_scene().graph);
            is_marked = graph.is_some_and(|graph| search(graph, &mut unsearched));
        }
    }
    is_marked
}

/// The originals of the prefabs that a level has met.
#[derive(Default)]
pub(super) struct Prefabs {
    known: FxHashMap<u64, (ModelResource, Arc<Original>)>,
    plain_pickup: Option<Arc<Original>>,
}

impl Prefabs {
    pub fn of(
        &mut self,
        prefab: &ModelResource,
        resources: &ResourceManager,
    ) -> Option<Arc<Original>> {
        if let Some((_, original)) = self.known.get(&prefab.key()) {
            return Some(original.clone());
        }
        let path = PrefabName::of(prefab, resources).path;
        let file = FileName { id: prefab.resource_uuid(), path };
        // A script of the prefab may refer to the prefab, which must then not be locked.
        let (copy, _) = {
            let state = prefab.state();
            let graph = &state.data_ref()?.get_scene().graph;
            graph.clone_ex(
                graph.get_root(),
                true,
                &mut |_, _| true,
                &mut |_, _| (),
                &mut |_, _, _| (),
            )
        };
        let original = Arc::new(Original::new(file, &copy, true));
        self.known.insert(prefab.key(), (prefab.clone(), original.clone()));
        Some(original)
    }

    /// Stands in for the prefab of an item that was dropped with none.
    pub fn plain_pickup(&mut self) -> Arc<Original> {
        let make = || {
            let mut graph = Graph::new();
            let pickup = Pickup::build_plain(&mut graph);
            graph.set_root(pickup);
            Arc::new(Original::new(FileName::plain_pickup(), &graph, true))
        };
        self.plain_pickup.get_or_insert_with(make).clone()
    }
}
