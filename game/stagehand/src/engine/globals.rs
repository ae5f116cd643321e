//! Setting what the engine works out for a node from those above it. It has no setters for that.

use fyrox::{
    core::{algebra::Matrix4, reflect::prelude::*},
    scene::base::Base,
};
use std::cell::Cell;

/// The scripts of a node that is not globally enabled get no callback. This reaches no node below it,
/// and no physics, and lasts until the graph's hierarchical data is updated.
pub(crate) fn set_enabled(node: &Base, enabled: bool) {
    set_cell(node, "global_enabled", enabled);
}

pub(crate) fn set_transform(node: &Base, transform: Matrix4<f32>) {
    set_cell(node, "global_transform", transform);
}

fn set_cell<T: Copy + 'static>(node: &Base, name: &str, value: T) {
    node.fields_ref(&mut |fields| {
        let field = fields.iter().find(|field| field.name == name);
        if let Some(Ok(cell)) = field.map(FieldRef::cast_value::<Cell<T>>) {
            cell.set(value);
        }
    });
}
