//! Handles that point from one node of a prefab to another.
//!
//! The engine finds them by walking every field of every node at each instantiation, which is most
//! of its cost. Here they are found once, and the way to each is remembered.

use fyrox::{
    asset::untyped::UntypedResource,
    core::{pool::Handle, reflect::Reflect, uuid::Uuid},
    fxhash::FxHashMap,
    generic_animation::track::TrackBinding,
    scene::{base::ScriptRecord, node::Node},
};
use std::any::TypeId;

#[derive(Clone, Copy)]
enum Step {
    Field(usize),
    Item(usize),
    MapValue(usize),
}

/// An animation's bindings. Reflection reaches a map's nth value in n steps, so these are taken whole.
type Bindings = FxHashMap<Uuid, TrackBinding<Handle<Node>>>;

/// Nodes of the prefab, by their positions in it.
enum Targets {
    One(usize),
    /// With the id of each track.
    Tracks(Vec<(Uuid, usize)>),
}

/// One handle inside a prefab, or one animation's, and the nodes that they must point to.
pub(crate) struct InnerHandle {
    /// The node that holds the handle, by its position in the prefab.
    pub holder: usize,
    targets: Targets,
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
            walk(value, &mut Vec::new(), &mut |path, value| {
                let targets = targets_of(value, position);
                found.extend(targets.map(|targets| Self {
                    holder,
                    targets,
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

    /// `handle_at` gives the instance's node for a position.
    pub fn point(&self, holder: &mut Node, handle_at: impl Fn(usize) -> Handle<Node>) {
        let set = &mut |value: &mut dyn Reflect| match &self.targets {
            Targets::One(at) => set_handle(value, handle_at(*at)),
            Targets::Tracks(tracks) => value.downcast_mut::<Bindings>(&mut |bindings| {
                let Some(bindings) = bindings else { return };
                for (track, at) in tracks {
                    if let Some(binding) = bindings.get_mut(track) {
                        binding.target = handle_at(*at);
                    }
                }
            }),
        };
        match self.script {
            None => follow(holder, &self.path, set),
            Some(index) => {
                if let Some(script) = holder.script_mut(index) {
                    follow(script, &self.path, set);
                }
            }
        }
    }
}

fn targets_of(
    value: &dyn Reflect,
    position: &dyn Fn(Handle<Node>) -> Option<usize>,
) -> Option<Targets> {
    let mut targets = node_handle(value).and_then(position).map(Targets::One);
    value.downcast_ref::<Bindings>(&mut |bindings| {
        if let Some(bindings) = bindings {
            let tracks = bindings.iter().filter_map(|(&id, it)| Some((id, position(it.target)?)));
            targets = Some(Targets::Tracks(tracks.collect()));
        }
    });
    targets
}

fn set_handle(value: &mut dyn Reflect, target: Handle<Node>) {
    value.as_reflect_mut(&mut |value| {
        value.as_handle_mut(&mut |handle| {
            if let Some(handle) = handle {
                handle.reflect_set_index(target.index());
                handle.reflect_set_generation(target.generation());
            }
        });
    });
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

fn walk(value: &dyn Reflect, path: &mut Vec<Step>, found: &mut dyn FnMut(&[Step], &dyn Reflect)) {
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
    if node_handle(value).is_some() || value.is::<Bindings>() {
        return found(path, value);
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

fn follow(value: &mut dyn Reflect, path: &[Step], set: &mut dyn FnMut(&mut dyn Reflect)) {
    let mut done = false;
    value.as_inheritable_variable_mut(&mut |variable| {
        if let Some(variable) = variable {
            follow(variable.inner_value_mut(), path, set);
            done = true;
        }
    });
    if done {
        return;
    }
    let Some(step) = path.first() else { return set(value) };
    let mut enter = |child: Option<&mut dyn Reflect>| {
        if let Some(child) = child {
            follow(child, &path[1..], set);
        }
    };
    match *step {
        Step::Field(i) => value.fields_mut(&mut |fields| {
            enter(fields.get_mut(i).map(|f| f.value.field_value_as_reflect_mut()));
        }),
        Step::Item(i) => {
            value.as_array_mut(&mut |array| enter(array.and_then(|a| a.reflect_index_mut(i))));
        }
        Step::MapValue(i) => value.as_hash_map_mut(&mut |map| {
            enter(map.and_then(|m| m.reflect_get_nth_value_mut(i)));
        }),
    }
}
