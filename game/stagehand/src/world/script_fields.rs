//! A script's fields as a tree, and back. They are those that a scene file would hold, and those of
//! its `saved` block.
//!
//! Besides the engine's own leaves, the tree has `node`, `widget` and `file`.

use crate::{
    engine::{
        handles::node_handle,
        visited::{self, Fields, Tree},
    },
    pool::Lease,
    saved_fields::{FieldVisitor, InSavedGame},
    SavedFields,
};
use fyrox::{
    asset::{manager::ResourceManager, untyped::UntypedResource},
    core::{
        dyntype::DynTypeConstructorContainer,
        pool::Handle,
        reflect::Reflect,
        uuid::Uuid,
        variable::VariableFlags,
        visitor::{prelude::*, VisitorFlags},
    },
    engine::SerializationContext,
    gui::{UiNode, UserInterface},
    plugin::PluginContext,
    scene::{node::Node, Scene},
    script::Script,
};
use std::{any::TypeId, sync::Arc};

/// A visitor tells no type from another. So a copy of the script is given these bits in the generations
/// of its handles, and in the flags of its inheritable fields, to be known again in the tree.
const NODE_BIT: u32 = 1 << 31;
const WIDGET_BIT: u32 = 1 << 30;
const INHERITABLE: u8 = 0x81;

/// What the engine needs to read a script.
#[derive(Clone, Copy)]
pub(super) struct Tools<'a> {
    pub resources: &'a ResourceManager,
    pub scripts: &'a Arc<SerializationContext>,
    types: &'a Arc<DynTypeConstructorContainer>,
}

impl<'a> Tools<'a> {
    pub fn of(ctx: &PluginContext<'a, '_>) -> Self {
        let (scripts, types) = (ctx.serialization_context, ctx.dyn_type_constructors);
        Self { resources: ctx.resource_manager, scripts, types }
    }
}

/// The fields of `copy`. Its handles are `node INDEX GENERATION`, and a lease is that of its root, or
/// of none if it has ended.
pub(super) fn read(mut copy: Script, is_live: &dyn Fn(Lease) -> bool) -> Result<Fields, String> {
    let mut files = Vec::new();
    each_value(&mut copy, &mut |value| tag(value, is_live, &mut files));
    let mut visitor = Visitor::new();
    visitor.flags = VisitorFlags::SERIALIZE_EVERYTHING;
    visit(&mut copy, &mut visitor).map_err(|error| error.to_string())?;
    let mut fields = visited::fields_of(&visitor).ok_or("its data cannot be read")?;
    let own = match fields.remove("Script") {
        Some(Tree::Region(own)) => own,
        other => other.into_iter().map(|tree| ("Script".to_owned(), tree)).collect(),
    };
    fields.extend(own);
    fields.values_mut().for_each(|field| tidy(field, &files));
    Ok(fields)
}

/// Gives `script` fields such as [`read`] makes. Its leases have only their nodes, until they are found.
pub(super) fn write(script: &mut Script, mut fields: Fields, tools: Tools) -> Option<()> {
    fields.values_mut().try_for_each(expand)?;
    let mut all = Fields::new();
    each_saved(script, &mut |name, _| all.extend(fields.remove_entry(name)));
    all.insert("Script".to_owned(), fields.remove("Script").unwrap_or(Tree::Region(fields)));
    // The engine looks for a resource by its id, and does not know of one that code has made.
    each_value(script, &mut |value| {
        let resource = value.as_any_raw().downcast_ref::<UntypedResource>();
        if let Some(mut resource) = resource.filter(|it| it.is_embedded()).cloned() {
            tools.resources.state().request_resource(&mut resource);
        }
        resource.is_some()
    });
    let mut visitor = visited::visitor_of(&all)?;
    visitor.blackboard.register(Arc::new(tools.resources.clone()));
    visitor.blackboard.register(tools.scripts.clone());
    visitor.blackboard.register(tools.types.clone());
    visit(script, &mut visitor).ok()
}

pub(super) fn find_leases(script: &mut Script, find: &dyn Fn(Handle<Node>) -> Option<Lease>) {
    each_value(script, &mut |value| {
        if let Some(lease) = value.as_any_raw_mut().downcast_mut::<Lease>() {
            *lease = find(lease.node()).unwrap_or_default();
        }
        value.as_any_raw().is::<UntypedResource>()
    });
}

/// The handle in the value of a `node` leaf that [`read`] has made.
pub(super) fn handle_in(value: &str) -> Option<Handle<Node>> {
    let (index, generation) = value.split_once(' ')?;
    Some(Handle::new(index.parse().ok()?, generation.parse().ok()?))
}

pub(super) fn node_leaf(node: Handle<Node>) -> String {
    format!("node {} {}", node.index(), node.generation())
}

/// Puts names in place of the handles. A widget, or a node with no name, becomes `unsaved`.
pub(super) fn name_nodes(fields: &mut Fields, name: &dyn Fn(Handle<Node>) -> Option<String>) {
    for field in fields.values_mut() {
        field.change_leaves(&mut |kind, value| match kind {
            "node" => Some(match handle_in(value).filter(|node| node.is_some()).map(name) {
                None => "none".to_owned(),
                Some(Some(name)) => format!("node {name}"),
                Some(None) => "unsaved".to_owned(),
            }),
            "widget" => Some("unsaved".to_owned()),
            _ => None,
        });
    }
}

fn visit(script: &mut Script, visitor: &mut Visitor) -> VisitResult {
    visitor.blackboard.register(Arc::new(InSavedGame));
    let mut result = (**script).visit("Script", visitor);
    each_saved(script, &mut |name, field| {
        let visited = field.visit(name, visitor);
        result = std::mem::replace(&mut result, Ok(())).and(visited);
    });
    result
}

fn each_saved(script: &mut Script, act: FieldVisitor) {
    if let Some(&SavedFields(each)) = script.query_component_ref() {
        each((**script).as_any_ref_mut(), act);
    }
}

/// Is shown a value, and returns true if its parts are to be left alone.
type Act<'a> = &'a mut dyn FnMut(&mut dyn Reflect) -> bool;

fn each_value(script: &mut Script, act: Act) {
    walk_fields(script, act);
    each_saved(script, &mut |_, field| {
        if !is_shared(field.whole_type_name()) {
            walk(field, act);
        }
    });
}

/// A copy of a script shares these with the one in the scene, which must not be changed.
fn is_shared(type_name: &str) -> bool {
    type_name.contains("::Arc<") || type_name.contains("::Rc<")
}

fn walk_fields(owner: &mut dyn Reflect, act: Act) {
    owner.fields_mut(&mut |fields| {
        for field in fields.iter_mut().filter(|field| !is_shared(field.value.type_name())) {
            walk(field.value.field_value_as_reflect_mut(), act);
        }
    });
}

fn walk(value: &mut dyn Reflect, act: Act) {
    let mut is_done = act(value);
    if !is_done {
        value.as_inheritable_variable_mut(&mut |variable| {
            let Some(variable) = variable else { return };
            walk(variable.inner_value_mut(), act);
            is_done = true;
        });
    }
    if is_done {
        return;
    }
    value.as_array_mut(&mut |array| {
        let Some(array) = array else { return };
        for index in 0..array.reflect_len() {
            if let Some(item) = array.reflect_index_mut(index) {
                walk(item, act);
            }
        }
    });
    value.as_hash_map_mut(&mut |map| {
        let Some(map) = map else { return };
        // A key cannot be changed where it is.
        let mut pairs = Vec::new();
        while let Some(key) = map.reflect_get_at(0).and_then(|(key, _)| key.try_clone_box()) {
            let mut taken = None;
            map.reflect_remove(&*key, &mut |value| taken = value);
            let Some(value) = taken else { break };
            pairs.push((key, value));
        }
        for (mut key, mut value) in pairs {
            walk(&mut *key, act);
            walk(&mut *value, act);
            map.reflect_insert(key, value);
        }
    });
    walk_fields(value, act);
}

fn tag(value: &mut dyn Reflect, is_live: &dyn Fn(Lease) -> bool, files: &mut Vec<Uuid>) -> bool {
    let mut is_inheritable = false;
    value.as_inheritable_variable_mut(&mut |variable| {
        let Some(variable) = variable else { return };
        variable.set_flags(VariableFlags::from_bits_retain(INHERITABLE));
        is_inheritable = true;
    });
    if is_inheritable {
        return false;
    }
    if let Some(resource) = value.as_any_raw_mut().downcast_mut::<UntypedResource>() {
        // Else one that is embedded would be written whole.
        *resource = UntypedResource::new_unloaded(resource.resource_uuid());
        files.push(resource.resource_uuid());
        return true;
    }
    if let Some(lease) = value.as_any_raw_mut().downcast_mut::<Lease>() {
        let node = if is_live(*lease) { lease.node() } else { Handle::NONE };
        *lease = Lease::ended(Handle::new(node.index(), node.generation() | NODE_BIT));
        return true;
    }
    let is_node = node_handle(value).is_some();
    let mut is_handle = false;
    value.as_handle_mut(&mut |handle| {
        let Some(handle) = handle else { return };
        let passing =
            [TypeId::of::<UiNode>(), TypeId::of::<UserInterface>(), TypeId::of::<Scene>()];
        let is_widget = passing.contains(&handle.reflect_inner_type_id())
            || handle.query_derived_types().contains(&TypeId::of::<UiNode>());
        if is_node || is_widget {
            let bit = if is_node { NODE_BIT } else { WIDGET_BIT };
            handle.reflect_set_generation(handle.reflect_generation() | bit);
        }
        is_handle = true;
    });
    is_handle
}

/// Makes leaves of handles and files, unwraps inheritable fields, and puts maps in order.
fn tidy(tree: &mut Tree, files: &[Uuid]) {
    let Tree::Region(fields) = tree else { return };
    fields.values_mut().for_each(|field| tidy(field, files));
    let value = |name: &str| Some(fields.get(name)?.leaf()?.1);
    let number = |name: &str| value(name)?.parse::<u32>().ok();
    if let (Some(index), Some(generation), 2) =
        (number("Index"), number("Generation"), fields.len())
    {
        let bare = generation & !(NODE_BIT | WIDGET_BIT);
        if generation != bare {
            let kind = if generation & NODE_BIT != 0 { "node" } else { "widget" };
            *tree = Tree::Leaf(format!("{kind} {index} {bare}"));
        }
    } else if let Some(id) = value("Uuid").and_then(|id| id.parse().ok()) {
        if fields.len() == 1 && files.contains(&id) {
            *tree = Tree::Leaf(format!("file {id}"));
        }
    } else if number("Flags") == Some(INHERITABLE.into()) && fields.len() == 2 {
        if let Some(inside) = fields.remove("Value") {
            *tree = inside;
        }
    } else if fields.get("Item0").is_some_and(|item| item.child("Key").is_some())
        && fields.contains_key("Count")
    {
        let count = fields.remove_entry("Count");
        let mut items: Vec<Tree> = std::mem::take(fields).into_values().collect();
        items.sort_by_cached_key(|item| format!("{:?}", item.child("Key")));
        fields.extend(items.into_iter().enumerate().map(|(at, item)| (format!("Item{at}"), item)));
        fields.extend(count);
    }
}

/// Undoes [`tidy`], as far as the engine needs.
fn expand(tree: &mut Tree) -> Option<()> {
    let field = |name: &str, text: String| (name.to_owned(), Tree::Leaf(text));
    match tree.leaf() {
        Some(("node" | "widget", value)) => {
            let handle = handle_in(value)?;
            let index = field("Index", format!("u32 {}", handle.index()));
            let generation = field("Generation", format!("u32 {}", handle.generation()));
            *tree = Tree::Region([index, generation].into());
        }
        Some(("file", id)) => *tree = Tree::Region([field("Uuid", format!("uuid {id}"))].into()),
        _ => {
            if let Tree::Region(fields) = tree {
                fields.values_mut().try_for_each(expand)?;
            }
        }
    }
    Some(())
}
