//! The game's end: putting a field's new value into the running scripts, and into the loaded prefabs.

use super::{FieldTweak, TweakResult, REGION};
use crate::{monitor::Link, pool::PoolPlugin};
use base64::{engine::general_purpose::STANDARD as BASE64, Engine};
use fyrox::{
    asset::untyped::UntypedResource,
    core::{
        pool::Handle,
        reflect::{GetField, Reflect},
        visitor::{Visit, Visitor},
    },
    graph::SceneGraph,
    plugin::PluginContext,
    resource::model::{Model, ModelResource},
    scene::{graph::Graph, node::Node, Scene},
};
use std::{any::TypeId, path::Path, sync::Arc};

#[derive(Default)]
pub(crate) struct Tuner {
    link: Option<Link>,
    tweaks: Vec<Applied>,
}

struct Applied {
    tweak: FieldTweak,
    result: TweakResult,
    /// The scenes that have been looked at. One that is loaded later gets the tweak too.
    scenes: Vec<Handle<Scene>>,
}

/// A field's value, whose handles are those of one graph.
type Value = Box<dyn Reflect>;

impl Tuner {
    pub fn connect(&mut self, folder: &Path) {
        self.link = Some(Link::tuned_game(folder));
    }

    /// Takes the editor's tweaks, and tells it what became of them.
    pub fn exchange(&mut self, pools: &PoolPlugin, ctx: &mut PluginContext) {
        let Some(link) = &mut self.link else { return };
        if let Some(tweaks) = link.receive::<Vec<FieldTweak>>() {
            self.tweaks.retain(|known| tweaks.iter().any(|it| it.serial == known.tweak.serial));
            let newest = self.tweaks.last().map_or(0, |known| known.tweak.serial);
            for tweak in tweaks.into_iter().filter(|tweak| tweak.serial > newest) {
                let result =
                    TweakResult { serial: tweak.serial, scripts: Some(0), is_in_prefab: false };
                self.tweaks.push(Applied { tweak, result, scenes: Vec::new() });
            }
        }
        for applied in self.tweaks.iter_mut().filter(|applied| !applied.result.is_in_prefab) {
            applied.enter_prefab(pools, ctx);
        }
        self.enter_new_scenes(ctx);
        if let Some(link) = self.link.as_mut().filter(|_| !self.tweaks.is_empty()) {
            // The editor may have gone, which is no concern of the game's.
            let _ = link.send(&self.tweaks.iter().map(|it| it.result).collect::<Vec<_>>());
        }
    }

    /// Call in every update, so that a level has its tweaks before its scripts start.
    pub fn enter_new_scenes(&mut self, ctx: &mut PluginContext) {
        for applied in &mut self.tweaks {
            applied.scenes.retain(|&scene| ctx.scenes.is_valid_handle(scene));
            let all = ctx.scenes.pair_iter().map(|(handle, _)| handle);
            let new: Vec<Handle<Scene>> = all.filter(|it| !applied.scenes.contains(it)).collect();
            for scene in new {
                applied.scenes.push(scene);
                applied.enter_scene(scene, ctx);
            }
        }
    }
}

impl Applied {
    /// It is read anew each time, so that none of the game's code is held over a hot reload.
    fn read(&mut self, ctx: &PluginContext) -> Option<Value> {
        let read = || {
            let mut script =
                ctx.serialization_context.script_constructors.try_create(&self.tweak.script.0)?;
            let mut visitor =
                Visitor::load_from_memory(&BASE64.decode(&self.tweak.data).ok()?).ok()?;
            visitor.blackboard.register(Arc::new(ctx.resource_manager.clone()));
            visitor.blackboard.register(ctx.serialization_context.clone());
            visitor.blackboard.register(ctx.dyn_type_constructors.clone());
            Visit::visit(&mut *script, REGION, &mut visitor).ok()?;
            let mut value = None;
            Reflect::field(&script, &self.tweak.field, &mut |field| {
                value = field.and_then(Reflect::try_clone_box);
            });
            value
        };
        let value = read();
        self.result.scripts = self.result.scripts.filter(|_| value.is_some());
        value
    }

    fn count(&mut self, is_set: bool) {
        self.result.scripts = self.result.scripts.map(|count| count + usize::from(is_set));
    }

    fn enter_scene(&mut self, scene: Handle<Scene>, ctx: &mut PluginContext) {
        let Some(value) = self.read(ctx) else { return };
        let (tweak, graph) = (self.tweak.clone(), &mut ctx.scenes[scene].graph);
        let is_of_file = graph[graph.get_root()].instance_id().0 == tweak.root;
        // A level's statuses run on copies of their nodes in another scene.
        let is_copy = |node: &Node| tweak.is_id_unique && node.resource().is_none();
        let mut has_handles = false;
        let copied = remapped(&*value, |_| {
            has_handles = true;
            Handle::NONE
        });
        for (handle, node) in graph.pair_iter_mut().filter(|(_, it)| it.instance_id().0 == tweak.id)
        {
            if is_of_file && handle == tweak.node() {
                self.count(set_field(node, &tweak, value.try_clone_box(), Mode::Override));
            } else if is_copy(node) && !has_handles {
                let value = copied.as_ref().and_then(|value| value.try_clone_box());
                self.count(set_field(node, &tweak, value, Mode::Override));
            }
        }
    }

    fn enter_prefab(&mut self, pools: &PoolPlugin, ctx: &mut PluginContext) {
        let loaded: Vec<ModelResource> =
            ctx.resource_manager.state().iter().filter_map(UntypedResource::try_cast).collect();
        let is_file = |it: &&ModelResource| it.resource_uuid() == self.tweak.file && it.is_ok();
        let (Some(prefab), Some(value)) = (loaded.iter().find(is_file), self.read(ctx)) else {
            return;
        };
        let tweak = self.tweak.clone();
        edit_prefab(prefab, |graph| {
            if let Ok(node) = graph.try_get_node_mut(tweak.node()) {
                self.result.is_in_prefab = node.instance_id().0 == tweak.id
                    && set_field(node, &tweak, value.try_clone_box(), Mode::Override);
            }
        });
        let mut changed = Vec::new();
        changed.extend(self.result.is_in_prefab.then(|| (prefab.clone(), tweak.node(), value)));
        while let Some((prefab, original, value)) = changed.pop() {
            for (handle, scene) in ctx.scenes.pair_iter_mut() {
                for (node, value) in heirs(&prefab, original, &*value, &scene.graph) {
                    // No designer can have overridden the field of a pooled instance.
                    let mut pools = pools.in_scene(handle, scene, ctx.resource_manager);
                    let mode =
                        if pools.lease_of(node).is_some() { Mode::Force } else { Mode::Inherit };
                    self.count(set_field(&mut scene.graph[node], &tweak, Some(value), mode));
                }
            }
            for other in loaded.iter().filter(|other| **other != prefab) {
                edit_prefab(other, |graph| {
                    for (node, value) in heirs(&prefab, original, &*value, graph) {
                        if set_field(&mut graph[node], &tweak, value.try_clone_box(), Mode::Inherit)
                        {
                            changed.push((other.clone(), node, value));
                        }
                    }
                });
            }
            pools.remake_idle(&prefab, ctx);
        }
    }
}

/// The engine lets a loaded prefab be changed only by reflection.
fn edit_prefab(prefab: &ModelResource, mut edit: impl FnMut(&mut Graph)) {
    let mut state = prefab.state();
    let Some(model): Option<&mut Model> = state.data() else { return };
    model.get_field_mut::<Scene>("scene", &mut |scene| {
        if let Some(scene) = scene {
            edit(&mut scene.graph);
        }
    });
}

/// The nodes that were made from the node `original` of `prefab`, each with `value` as its instance needs it.
fn heirs(
    prefab: &ModelResource,
    original: Handle<Node>,
    value: &dyn Reflect,
    graph: &Graph,
) -> Vec<(Handle<Node>, Value)> {
    let is_made_from = |node: &Node, original: Handle<Node>| {
        node.original_handle_in_resource() == original && node.resource().as_ref() == Some(prefab)
    };
    let with_value = |(handle, _): (Handle<Node>, &Node)| {
        let root =
            graph.find_handle_up(handle, &mut |node: &Node| node.is_resource_instance_root());
        let counterpart =
            |wanted| graph.find_handle(root, &mut |node: &Node| is_made_from(node, wanted));
        Some((handle, remapped(value, counterpart)?))
    };
    graph
        .pair_iter()
        .filter(|(_, node)| is_made_from(node, original))
        .filter_map(with_value)
        .collect()
}

/// A copy of `value`, with each handle of a node that is set put through `map`.
fn remapped(
    value: &dyn Reflect,
    mut map: impl FnMut(Handle<Node>) -> Handle<Node>,
) -> Option<Value> {
    let mut copy = value.try_clone_box()?;
    let mut change = |part: &mut dyn Reflect| {
        let Some(old) = crate::engine::handles::node_handle(part).filter(|old| old.is_some())
        else {
            return;
        };
        let new = map(old);
        part.as_handle_mut(&mut |handle| {
            if let Some(handle) = handle {
                handle.reflect_set_index(new.index());
                handle.reflect_set_generation(new.generation());
            }
        });
    };
    copy.apply_recursively_mut(&mut change, &[TypeId::of::<UntypedResource>()]);
    Some(copy)
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    /// The field no longer follows its prefab.
    Override,
    /// Only if the field follows its prefab.
    Inherit,
    /// As if it did.
    Force,
}

/// Returns whether the field has been set.
fn set_field(node: &mut Node, tweak: &FieldTweak, mut value: Option<Value>, mode: Mode) -> bool {
    let (id, earlier) = tweak.script;
    let Some(script) = node.scripts_mut().filter(|script| script.id() == id).nth(earlier) else {
        return false;
    };
    let mut is_set = false;
    Reflect::field_mut(script, &tweak.field, &mut |field| {
        let Some(field) = field else { return };
        field.as_inheritable_variable_mut(&mut |variable| {
            let Some(variable) = variable.filter(|_| mode != Mode::Override) else { return };
            let value = value.take().filter(|_| mode == Mode::Force || !variable.is_modified());
            is_set = value.is_some_and(|value| variable.inner_value_mut().set(value).is_ok());
        });
        if let Some(value) = value.take() {
            is_set = field.set(value).is_ok();
        }
    });
    is_set
}
