//! Statuses outlast their level and run through its pauses. So those of a manager in a level run on
//! copies in the lasting scene, and the level's own nodes stay as they are.

use super::{script, StatusManager};
use crate::engine::{
    handles::InnerHandle,
    script_list::{self, EmptyScript},
};
use fyrox::{
    core::pool::Handle,
    fxhash::FxHashMap,
    graph::SceneGraph,
    scene::{base::BaseBuilder, graph::Graph, node::Node, pivot::PivotBuilder},
};
use std::cell::RefCell;

/// A graph whose root has `manager`. Below it is a bare node for each status, and a copy with no
/// scripts of each node below `own_node` that a status refers to.
pub(super) fn copy(manager: StatusManager, own_node: Handle<Node>, level: &Graph) -> Graph {
    let mut graph = Graph::new();
    let root = graph.get_root();
    graph[root].set_name(level[own_node].name());
    let mut copies: FxHashMap<Handle<Node>, Handle<Node>> = FxHashMap::default();
    for entry in manager.statuses.iter() {
        copies.entry(entry.node).or_insert_with(|| copy_status(entry.node, level, &mut graph));
    }
    let referred: Vec<Handle<Node>> =
        graph.linear_iter().flat_map(|status| handles_in(status).1).collect();
    for node in referred {
        let is_below = level.find_up(node, &mut |above| above.parent() == own_node).is_some();
        if is_below {
            copy_without_scripts(node, root, level, &mut graph, &mut copies);
        }
    }
    graph[root].add_script(manager);
    // The handles that were copied still point into the level.
    for node in graph.linear_iter_mut() {
        let (places, targets) = handles_in(node);
        for place in places {
            place.point(node, |at| copies.get(&targets[at]).copied().unwrap_or_default());
        }
    }
    graph
}

fn copy_status(node: Handle<Node>, level: &Graph, graph: &mut Graph) -> Handle<Node> {
    let Some((index, _)) = script::find(level, node) else { return Handle::NONE };
    let original = &level[node];
    let base = BaseBuilder::new()
        .with_name(original.name())
        .with_tag(original.tag_owned())
        .with_local_transform(original.local_transform().clone())
        .with_script(EmptyScript);
    let copy: Handle<Node> = PivotBuilder::new(base).build(graph).to_base();
    if let (Some(place), Some(status)) = (graph[copy].script_mut(0), original.script(index)) {
        *place = status.clone();
    }
    copy
}

fn copy_without_scripts(
    node: Handle<Node>,
    parent: Handle<Node>,
    level: &Graph,
    graph: &mut Graph,
    copies: &mut FxHashMap<Handle<Node>, Handle<Node>>,
) {
    if copies.contains_key(&node) {
        return;
    }
    let mut copy = level.copy_single_node(node);
    script_list::drop_silently(&mut copy, |_| true);
    let copy = graph.add_node(copy);
    graph.link_nodes(copy, parent);
    copies.insert(node, copy);
    for &child in level[node].children() {
        copy_without_scripts(child, copy, level, graph, copies);
    }
}

/// The places in a node's fields and scripts that hold a handle, and the handles.
fn handles_in(node: &Node) -> (Vec<InnerHandle>, Vec<Handle<Node>>) {
    let targets = RefCell::new(Vec::new());
    let places = InnerHandle::find_all(0, node, &|handle| {
        let mut targets = targets.borrow_mut();
        targets.push(handle);
        Some(targets.len() - 1)
    });
    (places, targets.into_inner())
}
