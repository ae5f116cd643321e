//! The editor's end: finding the fields that have been changed.

use super::{FieldTweak, REGION};
use crate::status::StatusManager;
use base64::{engine::general_purpose::STANDARD as BASE64, Engine};
use fyrox::{
    core::{
        pool::Handle,
        reflect::{FieldRef, Reflect},
        uuid::Uuid,
        visitor::{Visit, Visitor, VisitorFlags},
    },
    fxhash::FxHashMap,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
    script::Script,
};

/// A field with `#[reflect(tag = "start")]` is read only as its script starts. So are all those of a
/// Status Manager, whose tags are taken.
const START_TAG: &str = "start";

/// The most that one script may take in a message.
const MOST_BYTES: usize = 512 << 10;

/// Something that has been changed in the editor.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum FieldChange {
    /// It is among the tweaks.
    Sent {
        /// That of its tweak.
        serial: u64,
        /// The field, as the inspector calls it.
        field: String,
        /// Its script reads it only as it starts.
        is_read_at_start: bool,
    },
    /// It cannot reach the game, for the reason in this sentence.
    Held(String),
}

/// The scripts of the open scenes as they were last seen, and what has changed since the start of Play.
#[derive(Debug, Default)]
pub struct FieldWatch {
    files: FxHashMap<Uuid, FxHashMap<Handle<Node>, Vec<Script>>>,
    tweaks: Vec<FieldTweak>,
    last_serial: u64,
}

fn is_same(one: &dyn Reflect, other: &dyn Reflect) -> bool {
    let mut is_same = None;
    one.as_inheritable_variable(&mut |one| {
        other.as_inheritable_variable(&mut |other| {
            is_same = one.zip(other).map(|(one, other)| one.value_equals(other));
        });
    });
    // NaN equals nothing, and a plain field has no comparison but this.
    is_same == Some(true) || inner_text(one) == inner_text(other)
}

fn inner_text(field: &dyn Reflect) -> String {
    let mut text = String::new();
    field.as_reflect(&mut |value| text = format!("{value:?}"));
    text
}

fn written(script: &Script) -> Option<String> {
    let mut visitor = Visitor::new();
    visitor.flags = VisitorFlags::SERIALIZE_EVERYTHING;
    Visit::visit(&mut *script.clone(), REGION, &mut visitor).ok()?;
    let bytes = visitor.save_binary_to_vec().ok().filter(|bytes| bytes.len() <= MOST_BYTES)?;
    Some(BASE64.encode(bytes))
}

impl FieldWatch {
    /// Every field that has been changed, with its latest value.
    pub fn tweaks(&self) -> &[FieldTweak] {
        &self.tweaks
    }

    /// Compares the scripts at and below `root` with how they were at the last look at this file. The
    /// first look finds nothing.
    pub fn look(&mut self, file: Uuid, graph: &Graph, root: Handle<Node>) -> Vec<FieldChange> {
        let scripted =
            graph.traverse_iter(root).filter(|(_, node)| node.scripts().next().is_some());
        let now: FxHashMap<Handle<Node>, Vec<Script>> =
            scripted.map(|(handle, node)| (handle, node.scripts().cloned().collect())).collect();
        let mut changes = Vec::new();
        if let Some(before) = self.files.remove(&file) {
            let mut is_rearranged = before.len() != now.len();
            for (&handle, scripts) in &now {
                let old = before.get(&handle).map_or(&[][..], Vec::as_slice);
                if !old.iter().map(|it| it.id()).eq(scripts.iter().map(|it| it.id())) {
                    is_rearranged = true;
                    continue;
                }
                for (at, old) in old.iter().enumerate() {
                    let place = Place { file, graph, root, node: handle, scripts, at };
                    self.compare(&place, old, &mut changes);
                }
            }
            if is_rearranged {
                let hint = "Added and removed scripts take effect at the next Play.";
                changes.push(FieldChange::Held(hint.to_owned()));
            }
        }
        self.files.insert(file, now);
        changes
    }

    fn compare(&mut self, place: &Place, old: &Script, changes: &mut Vec<FieldChange>) {
        place.scripts[place.at].fields_ref(&mut |fields| {
            old.fields_ref(&mut |old_fields| {
                for (field, old) in fields.iter().zip(old_fields) {
                    let values = [field, old].map(|it| it.value.field_value_as_reflect());
                    if !is_same(values[0], values[1]) {
                        changes.push(self.add(place, field));
                    }
                }
            });
        });
    }

    fn add(&mut self, place: &Place, field: &FieldRef) -> FieldChange {
        let (graph, script) = (place.graph, &place.scripts[place.at]);
        let name = field.display_name.to_owned();
        let Some(data) = written(script) else {
            let cause = format!("its script holds more than {} kB", MOST_BYTES >> 10);
            return FieldChange::Held(format!("{name} takes effect at the next Play: {cause}."));
        };
        let id = graph[place.node].instance_id();
        let sharers = graph.traverse_iter(place.root).filter(|(_, node)| node.instance_id() == id);
        let earlier = place.scripts[..place.at].iter().filter(|other| other.id() == script.id());
        self.last_serial += 1;
        let tweak = FieldTweak {
            serial: self.last_serial,
            file: place.file,
            root: graph[place.root].instance_id().0,
            node: (place.node.index(), place.node.generation()),
            id: id.0,
            is_id_unique: sharers.count() == 1,
            script: (script.id(), earlier.count()),
            field: field.name.to_owned(),
            data,
        };
        self.tweaks.retain(|old| {
            (old.file, old.node, old.script, &old.field)
                != (tweak.file, tweak.node, tweak.script, &tweak.field)
        });
        self.tweaks.push(tweak);
        let is_read_at_start = field.tag == START_TAG || script.cast::<StatusManager>().is_some();
        FieldChange::Sent { serial: self.last_serial, field: name, is_read_at_start }
    }
}

/// One script of one file.
struct Place<'a> {
    file: Uuid,
    graph: &'a Graph,
    root: Handle<Node>,
    node: Handle<Node>,
    scripts: &'a [Script],
    at: usize,
}
