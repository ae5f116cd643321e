//! Putting saved fields into a script, whose type may have changed since.

use super::script_fields::{self, node_leaf, Tools};
use crate::engine::visited::{Fields, Tree};
use fyrox::{
    asset::manager::ResourceManager,
    core::{pool::Handle, uuid::Uuid},
    scene::node::Node,
    script::Script,
};

/// Finds the node that a save has a name for.
pub(super) type FindNode<'a> = &'a dyn Fn(&str) -> Handle<Node>;

/// Gives `script` its `original` fields, with the `saved` ones in their place. Returns those of `saved`
/// that do not fit it.
pub(super) fn restore(
    script: &mut Script,
    original: &Fields,
    saved: &Fields,
    find: FindNode,
    tools: Tools,
) -> Fields {
    let read = |script: &Script| script_fields::read(script.clone(), &|_| true);
    let Ok(present) = read(script) else { return saved.clone() };
    let mut base = present.clone();
    for (name, tree) in original {
        base.insert(name.clone(), with_handles(tree, present.get(name), find));
    }
    let mut fitting = Fields::new();
    for (name, tree) in saved.iter().filter(|(_, tree)| has_its_files(tree, tools.resources)) {
        let mut tree = with_handles(tree, present.get(name), find);
        if let Some(base) = base.get(name).filter(|base| kind(base) == kind(&tree)) {
            add_gained_fields(&mut tree, base);
            fitting.insert(name.clone(), tree);
        }
    }

    let wanted: Fields = base.clone().into_iter().chain(fitting.clone()).collect();
    if wanted != present {
        if script_fields::write(script, wanted, tools).is_none() {
            write_one_by_one(script, base, &mut fitting, tools);
        }
        // The engine passes over much that it cannot read.
        if fitting.values().any(|tree| tree.leaf().is_none()) {
            let result = read(script).unwrap_or_default();
            fitting.retain(|name, _| has_arrived(&saved[name], result.get(name)));
        }
    }
    let misfits = saved.iter().filter(|(name, _)| !fitting.contains_key(*name));
    misfits.map(|(name, tree)| (name.clone(), tree.clone())).collect()
}

fn write_one_by_one(script: &mut Script, mut accepted: Fields, fitting: &mut Fields, tools: Tools) {
    fitting.retain(|name, tree| {
        let mut trial = accepted.clone();
        trial.insert(name.clone(), tree.clone());
        let fits = script_fields::write(script, trial.clone(), tools).is_some();
        if fits {
            accepted = trial;
        }
        fits
    });
    script_fields::write(script, accepted, tools);
}

/// `None` for a region.
fn kind(tree: &Tree) -> Option<&str> {
    match tree.leaf()?.0 {
        "node" | "none" | "unsaved" | "widget" => Some("handle"),
        kind => Some(kind),
    }
}

/// A handle of something that is not saved stays as the script's start has set it.
fn with_handles(tree: &Tree, present: Option<&Tree>, find: FindNode) -> Tree {
    let none = || Tree::Leaf(node_leaf(Handle::NONE));
    match (tree, tree.leaf()) {
        (Tree::Region(fields), _) => {
            let inside = |(name, field): (&String, &Tree)| {
                (name.clone(), with_handles(field, present.and_then(|it| it.child(name)), find))
            };
            Tree::Region(fields.iter().map(inside).collect())
        }
        (_, Some(("node", name))) => Tree::Leaf(node_leaf(find(name))),
        (_, Some(("none", _))) => none(),
        (_, Some(("unsaved", _))) => {
            present.filter(|it| kind(it) == Some("handle")).cloned().unwrap_or_else(none)
        }
        _ => tree.clone(),
    }
}

fn add_gained_fields(tree: &mut Tree, base: &Tree) {
    let (Tree::Region(fields), Tree::Region(base)) = (tree, base) else { return };
    for (name, in_base) in base {
        match fields.get_mut(name) {
            Some(field) => add_gained_fields(field, in_base),
            None => _ = fields.insert(name.clone(), in_base.clone()),
        }
    }
}

fn has_arrived(saved: &Tree, result: Option<&Tree>) -> bool {
    let Some(result) = result.filter(|result| kind(result) == kind(saved)) else { return false };
    let Tree::Region(fields) = saved else { return true };
    fields.iter().all(|(name, field)| has_arrived(field, result.child(name)))
}

/// Adds the ids of the resources that `tree` refers to.
pub(super) fn list_files(tree: &Tree, files: &mut Vec<Uuid>) {
    match (tree, tree.leaf()) {
        (Tree::Region(fields), _) => fields.values().for_each(|field| list_files(field, files)),
        (_, Some(("file", id))) => files.extend(id.parse::<Uuid>().ok()),
        _ => (),
    }
}

pub(super) fn has_its_files(tree: &Tree, resources: &ResourceManager) -> bool {
    let mut files = Vec::new();
    list_files(tree, &mut files);
    files.into_iter().all(|id| {
        resources.uuid_to_resource_path(id).is_some()
            || resources.state().find_by_uuid(id).is_some_and(|it| it.is_embedded())
    })
}
