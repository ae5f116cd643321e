//! Handles that point from one node of a prefab to another.
//!
//! The engine finds them by walking every field of every node at each instantiation, which is most
//! of its cost. Here they are found once, and the way to each is remembered.

use fyrox::{
    asset::untyped::UntypedResource,
    core::{pool::Handle, reflect::Reflect},
    scene::{base::ScriptRecord, node::Node},
};
use std::any::TypeId;

#[derive(Clone, Copy)]
enum Step {
    Field(usize),
    Item(usize),
    MapValue(usize),
}

/// One handle inside a prefab, and the node that it must point to.
pub(crate) struct InnerHandle {
    /// The node that holds the handle, by its position in the prefab.
    pub holder: usize,
    pub target: usize,
    script: Option<usize>,
    path: Vec<Step>,
}

impl InnerHandle {
    /// Lists the handles in `node` for which `position` knows the target.
    pub fn find_all(
        holder: usize,
        node: &Node,
        position: &dyn Fn(Handle<Node>) -> Option<usize>,
    ) -> Vec<Self> {
        let mut found = Vec::new();
        let mut search = |value: &dyn Reflect, script: Option<usize>| {
            walk(value, &mut Vec::new(), &mut |path, handle| {
                found.extend(position(handle).map(|target| Self {
                    holder,
                    target,
                    script,
                    path: path.to_vec(),
                }));
            });
        };
        search(node, None);
        for index in 0..node.script_count() {
            if let Some(script) = node.script(index) {
                search(script, Some(index));
            }
        }
        found
    }

    pub fn point(&self, holder: &mut Node, target: Handle<Node>) {
        match self.script {
            None => follow(holder, &self.path, target),
            Some(index) => {
                if let Some(script) = holder.script_mut(index) {
                    follow(script, &self.path, target);
                }
            }
        }
    }
}

/// The node that `value` points to, if it is a handle of a node of any kind.
pub(crate) fn node_handle(value: &dyn Reflect) -> Option<Handle<Node>> {
    let mut found = None;
    value.downcast_ref::<Handle<Node>>(&mut |handle| found = handle.copied());
    value.as_handle(&mut |handle| {
        if let Some(handle) = handle {
            if handle.query_derived_types().contains(&TypeId::of::<Node>()) {
                found = Some(Handle::new(handle.reflect_index(), handle.reflect_generation()));
            }
        }
    });
    found
}

fn walk(value: &dyn Reflect, path: &mut Vec<Step>, found: &mut dyn FnMut(&[Step], Handle<Node>)) {
    if value.is::<UntypedResource>() || value.is::<Vec<ScriptRecord>>() {
        return;
    }
    let mut done = false;
    value.as_inheritable_variable(&mut |variable| {
        if let Some(variable) = variable {
            walk(variable.inner_value_ref(), path, found);
            done = true;
        }
    });
    if done {
        return;
    }
    if let Some(handle) = node_handle(value) {
        return found(path, handle);
    }
    let mut enter = |step: Step, child: Option<&dyn Reflect>| {
        path.push(step);
        if let Some(child) = child {
            walk(child, path, found);
        }
        path.pop();
    };
    value.as_array(&mut |array| {
        if let Some(array) = array {
            (0..array.reflect_len()).for_each(|i| enter(Step::Item(i), array.reflect_index(i)));
            done = true;
        }
    });
    value.as_hash_map(&mut |map| {
        if let Some(map) = map {
            for i in 0..map.reflect_len() {
                enter(Step::MapValue(i), map.reflect_get_nth_value_ref(i));
            }
            done = true;
        }
    });
    if !done {
        value.fields_ref(&mut |fields| {
            for (i, field) in fields.iter().enumerate() {
                enter(Step::Field(i), Some(field.value.field_value_as_reflect()));
            }
        });
    }
}

fn follow(value: &mut dyn Reflect, path: &[Step], target: Handle<Node>) {
    let mut done = false;
    value.as_inheritable_variable_mut(&mut |variable| {
        if let Some(variable) = variable {
            follow(variable.inner_value_mut(), path, target);
            done = true;
        }
    });
    if done {
        return;
    }
    let enter = |child: Option<&mut dyn Reflect>| {
        if let Some(child) = child {
            follow(child, &path[1..], target);
        }
    };
    match path.first() {
        None => value.as_reflect_mut(&mut |value| {
            value.as_handle_mut(&mut |handle| {
                if let Some(handle) = handle {
                    handle.reflect_set_index(target.index());
                    handle.reflect_set_generation(target.generation());
                }
            });
        }),
        Some(&Step::Field(i)) => value.fields_mut(&mut |fields| {
            enter(fields.get_mut(i).map(|f| f.value.field_value_as_reflect_mut()));
        }),
        Some(&Step::Item(i)) => {
            value.as_array_mut(&mut |array| enter(array.and_then(|a| a.reflect_index_mut(i))));
        }
        Some(&Step::MapValue(i)) => value.as_hash_map_mut(&mut |map| {
            enter(map.and_then(|m| m.reflect_get_nth_value_mut(i)));
        }),
    }
}
