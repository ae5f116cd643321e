//! Setting what the engine works out for a node from those above it. It has no setters for that.

use fyrox::{
    core::{algebra::Matrix4, pool::Handle, reflect::prelude::*},
    fxhash::FxHashMap,
    scene::{base::Base, graph::Graph, node::Node},
};
use std::cell::Cell;

/// The scripts of a node that is not globally enabled get no callback. This reaches no node below it,
/// and no physics, and lasts until the graph's hierarchical data is updated.
pub(crate) fn set_enabled(node: &Base, enabled: bool) {
    set_cell(node, "global_enabled", enabled);
}

/// As with [`set_enabled`], the node's own flag stays, and so does what a saved scene holds.
pub(crate) fn set_visible(node: &Base, is_visible: bool) {
    set_cell(node, "global_visibility", is_visible);
}

/// It lasts until the engine works it out again, and neither physics nor the nodes below hear of it.
pub(crate) fn set_transform(node: &Base, global: Matrix4<f32>) {
    set_cell(node, "global_transform", global);
}

/// Scripts read global transforms that are a step old, and must find the same after a load.
pub(crate) fn set_lagging_transforms(
    drawn_at: &FxHashMap<Handle<Node>, Matrix4<f32>>,
    graph: &mut Graph,
) {
    let mut stack = vec![(graph.get_root(), None::<Matrix4<f32>>)];
    while let Some((handle, above)) = stack.pop() {
        let node = &mut graph[handle];
        let own = drawn_at.get(&handle).copied();
        if own.is_some() {
            // This tells the engine to work it out again in its next update.
            node.local_transform_mut();
        }
        let global = own.or(above.map(|above| above * node.local_transform().matrix()));
        if let Some(global) = global {
            set_transform(node, global);
        }
        stack.extend(node.children().iter().map(|&child| (child, global)));
    }
}

fn set_cell<T: Copy + 'static>(node: &Base, name: &str, value: T) {
    node.fields_ref(&mut |fields| {
        let field = fields.iter().find(|field| field.name == name);
        if let Some(Ok(cell)) = field.map(FieldRef::cast_value::<Cell<T>>) {
            cell.set(value);
        }
    });
}
