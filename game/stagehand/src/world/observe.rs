//! All that an audit can see of a level, by names that are the same in two engines.

use super::{
    census::{Census, Member},
    marks::Mark,
    original::script_keys,
    properties, script_fields, SavedWorld,
};
use crate::{engine::visited::Tree, pool::Lease, swarm::Swarm};
use fyrox::{
    core::{pool::Handle, reflect::Reflect},
    engine::Engine,
    fxhash::FxHashMap,
    scene::node::Node,
    script::Script,
};
use serde_json::Value;
use std::{collections::BTreeMap, fmt::Write};

/// The most that is read of a script's `Debug` output.
const MOST_DEBUG_BYTES: usize = 16 << 10;

/// For each node, its fields and their values. The name of a field that is not saved starts with `!`, or
/// with `?` if it lies inside another, where it may well be a cache.
pub(crate) type Observation = BTreeMap<String, BTreeMap<String, String>>;

impl SavedWorld {
    /// Call before the first update.
    pub(crate) fn begin_audit(&self) {
        self.state().is_audited = true;
    }

    /// Holds a level that has been restored, as if it were still loading.
    pub(crate) fn set_waits_for_audit(&self, waits: bool) {
        self.state().waits_for_audit = waits;
    }

    pub(crate) fn observe(&self, engine: &mut Engine) -> Observation {
        let mut seen = Observation::new();
        let state = &mut *self.state();
        state.systems.feel.wipe(&mut engine.scenes);
        state.systems.tweens.wipe(&mut engine.scenes, &mut engine.user_interfaces);
        let Some(running) = &mut state.running else { return seen };
        let Ok(scene) = engine.scenes.try_get(running.level.scene) else { return seen };
        let census = Census::take(&mut running.level, &scene.graph, &engine.resource_manager);
        let labels = labels(&census, running.is_saved);
        let leases: Vec<Lease> = census.instances.iter().filter_map(|it| it.lease).collect();
        let leases: fyrox::fxhash::FxHashSet<Lease> = leases.into_iter().collect();
        for member in &census.members {
            let Some(label) = labels.get(&member.node) else { continue };
            let fields = seen.entry(label.clone()).or_default();
            observe_node(&scene.graph[member.node], &labels, &|it| leases.contains(&it), fields);
            let instance = member.instance.filter(|_| member.part == 0);
            if let Some(seconds) = instance.and_then(|at| census.instances[at].seconds_left) {
                fields.insert("seconds left".to_owned(), format!("{seconds:.4}"));
            }
        }
        let level = seen.entry("The game".to_owned()).or_default();
        level.insert("level".to_owned(), census.level.file.path.clone());
        if running.is_saved {
            level.insert("game time".to_owned(), format!("{:.4}", state.systems.clock.game_time()));
        }
        seen
    }
}

/// An instance is numbered among the live ones of its prefab, from the oldest.
fn labels(census: &Census, is_level_saved: bool) -> FxHashMap<Handle<Node>, String> {
    let mut counts = FxHashMap::<&str, u32>::default();
    let mut numbers = vec![0; census.instances.len()];
    for at in census.oldest_first() {
        let count = counts.entry(&census.instances[at].original.file.path).or_default();
        *count += 1;
        numbers[at] = *count;
    }
    let label = |member: &Member| {
        let original = census.original_of(member);
        let part = Some(&original.parts[member.part]).filter(|part| part.mark != Mark::Unsaved)?;
        let name = match member.instance {
            Some(at) => format!("{} #{}/{}", original.file.short(), numbers[at], part.path),
            None => {
                Some(part.path.clone()).filter(|_| member.part > 0).unwrap_or("the root".into())
            }
        };
        let remark =
            if is_level_saved && part.mark.is_saved() { "" } else { " (not marked as saved)" };
        Some((member.node, format!("Node \"{}\"{remark}", name.trim_end_matches('/'))))
    };
    census.members.iter().filter_map(label).collect()
}

fn observe_node(
    node: &Node,
    labels: &FxHashMap<Handle<Node>, String>,
    is_live: &dyn Fn(Lease) -> bool,
    fields: &mut BTreeMap<String, String>,
) {
    properties::read(node, &mut |name, value| _ = fields.insert(name.joined(), value.to_string()));
    fields.extend(labels.get(&node.parent()).map(|parent| ("parent".to_owned(), parent.clone())));
    if let Some(swarm) = node.cast::<Swarm>() {
        let [x, y, z] = swarm.middle().into();
        fields.insert("projectiles".to_owned(), format!("{} around {x} {y} {z}", swarm.live()));
    }
    for (key, script) in script_keys(node.scripts()).into_iter().zip(node.scripts()) {
        let (word, name) = key.split_once(' ').unwrap_or_default();
        let name = match word.rsplit('/').next() {
            Some("0") | None => name.to_owned(),
            Some(number) => format!("{name}[{number}]"),
        };
        let mut saved = script_fields::read(script.clone(), is_live).unwrap_or_default();
        script_fields::name_nodes(&mut saved, &|node| labels.get(&node).cloned());
        let plain = |name: &str| name.replace('_', "").to_lowercase();
        let saved_names: Vec<String> = saved.keys().map(|field| plain(field)).collect();
        for (path, value) in debugged_fields(script) {
            let (outer, inner) = path.split_once('.').unwrap_or((&path, ""));
            if !saved_names.contains(&plain(outer)) {
                let sign = if inner.is_empty() { '!' } else { '?' };
                fields.insert(format!("{sign}{name}.{path}"), value);
            }
        }
        fields.insert(name.clone(), "there".to_owned());
        flatten(&name, &Tree::Region(saved), fields);
    }
}

fn flatten(path: &str, tree: &Tree, fields: &mut BTreeMap<String, String>) {
    match (tree, tree.leaf()) {
        (Tree::Region(inside), _) => {
            inside.iter().for_each(|(name, it)| flatten(&format!("{path}.{name}"), it, fields));
        }
        // A chart keeps its progress as JSON.
        (_, Some(("text", text))) => match serde_json::from_str(text) {
            Ok(json @ Value::Object(_)) => flatten_json(path, &json, fields),
            _ => _ = fields.insert(path.to_owned(), format!("{text:?}")),
        },
        // One that has been removed and one that is not there after a load are alike.
        (_, Some(("none" | "unsaved", _))) => {
            _ = fields.insert(path.to_owned(), "no saved node".into())
        }
        (_, Some((_, value))) => _ = fields.insert(path.to_owned(), value.to_owned()),
        (_, None) => (),
    }
}

pub(crate) fn flatten_json(path: &str, value: &Value, fields: &mut BTreeMap<String, String>) {
    let dot = if path.is_empty() { "" } else { "." };
    match value {
        Value::Object(inside) => {
            inside
                .iter()
                .for_each(|(name, it)| flatten_json(&format!("{path}{dot}{name}"), it, fields));
        }
        // A list of numbers is one value, such as a position.
        Value::Array(items) if !items.iter().all(Value::is_number) => {
            for (at, item) in items.iter().enumerate() {
                flatten_json(&format!("{path}[{at}]"), item, fields);
            }
        }
        Value::Array(items) => {
            let words: Vec<String> = items.iter().map(Value::to_string).collect();
            fields.insert(path.to_owned(), words.join(" "));
        }
        _ => _ = fields.insert(path.to_owned(), value.to_string()),
    }
}

/// Takes text until it is full.
struct Bounded(String);

impl Write for Bounded {
    fn write_str(&mut self, text: &str) -> std::fmt::Result {
        self.0.push_str(text);
        (self.0.len() < MOST_DEBUG_BYTES).then_some(()).ok_or(std::fmt::Error)
    }
}

/// The numbers, flags and texts of a game's script, by their paths. Only `Debug` shows those that are
/// neither saved nor reflected.
fn debugged_fields(script: &Script) -> Vec<(String, String)> {
    if Reflect::type_name(script).starts_with("fyrox_stagehand::") {
        return Vec::new();
    }
    let mut text = Bounded(String::new());
    let _ = write!(text, "{:#?}", &**script);
    let (mut fields, mut path) = (Vec::new(), Vec::new());
    for line in text.0.lines().skip(1) {
        let depth = (line.len() - line.trim_start().len()) / 4;
        let (name, value) = line.trim().split_once(": ").unwrap_or_default();
        path.resize(depth.saturating_sub(1), "");
        path.push(name);
        let is_plain = |value: &&str| {
            value.starts_with('"')
                || value.chars().all(|it| it.is_alphanumeric() || "-._".contains(it))
        };
        let value = value.strip_suffix(',').filter(is_plain).filter(|it| !it.starts_with("0x"));
        if let Some(value) = value.filter(|it| *it != ".." && !path.contains(&"")) {
            fields.push((path.join("."), value.to_owned()));
        }
    }
    fields
}
