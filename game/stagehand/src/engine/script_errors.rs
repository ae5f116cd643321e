//! With no window, the engine keeps the errors that scripts return in a private queue, and never logs
//! them. So each script is wrapped in one that logs them, and passes for it in every other way.

use crate::{log_once::LogOnce, manager::node_name};
use fyrox::{
    asset::{collect_used_resources, untyped::UntypedResource},
    core::{
        parking_lot::Mutex,
        pool::Handle,
        reflect::{prelude::*, GetField},
        type_traits::ComponentProvider,
        uuid::Uuid,
        visitor::prelude::*,
    },
    engine::SerializationContext,
    event::Event,
    fxhash::FxHashSet,
    graph::SceneGraph,
    plugin::error::GameResult,
    resource::model::Model,
    scene::{graph::Graph, node::Node, Scene, SceneContainer},
    script::{
        BaseScript, Script, ScriptContext, ScriptDeinitContext, ScriptMessageContext,
        ScriptMessagePayload, ScriptTrait,
    },
};
use std::{
    any::{Any, TypeId},
    ops::{Deref, DerefMut},
    sync::Arc,
};

type SharedLog = Arc<Mutex<LogOnce>>;

/// Wraps the scripts of one engine.
#[derive(Default)]
pub(crate) struct ScriptErrors {
    log: SharedLog,
    /// Nodes whose scripts were built in code in the middle of an update. Wrapping one that has
    /// started would start it again.
    too_late: FxHashSet<(Handle<Scene>, Handle<Node>)>,
}

impl ScriptErrors {
    /// Wraps every script that is read from a file from now on.
    pub fn wrap_constructors(&self, context: &SerializationContext) {
        for entry in context.script_constructors.map().values_mut() {
            let mut make = std::mem::replace(&mut entry.constructor, Box::new(empty_script));
            let log = self.log.clone();
            entry.constructor = Box::new(move || {
                let mut script = make();
                wrap(&mut script, &log);
                script
            });
        }
    }

    /// Call before the scripts run, for those that were built in code.
    pub fn wrap_new(&self, scenes: &mut SceneContainer) {
        for (scene_handle, scene) in scenes.pair_iter_mut() {
            for node in scene.graph.linear_iter_mut() {
                if has_bare_script(node) && !self.too_late.contains(&(scene_handle, node.handle()))
                {
                    self.wrap_node(node);
                }
            }
        }
    }

    /// Call after the scripts have run.
    pub fn note_late(&mut self, scenes: &SceneContainer) {
        self.too_late.clear();
        for (scene_handle, scene) in scenes.pair_iter() {
            let late = scene.graph.linear_iter().filter(|node| has_bare_script(node));
            self.too_late.extend(late.map(|node| (scene_handle, node.handle())));
        }
    }

    /// Also wraps the prefabs made in code that the node's scripts refer to, and so on.
    fn wrap_node(&self, node: &mut Node) {
        let mut used = self.wrap_scripts(node);
        while let Some(resource) = used.pop() {
            let prefab = resource.try_cast::<Model>().filter(|_| resource.is_embedded());
            let Some(prefab) = prefab else { continue };
            let mut state = prefab.state();
            let Some(model) = state.data() else { continue };
            model.get_field_mut::<Scene>("scene", &mut |scene| {
                for node in scene.into_iter().flat_map(|scene| scene.graph.linear_iter_mut()) {
                    used.extend(self.wrap_scripts(node));
                }
            });
        }
    }

    /// Returns the resources of the scripts that were not wrapped yet.
    #[allow(clippy::mutable_key_type)] // Resources hash by address, which never changes.
    fn wrap_scripts(&self, node: &mut Node) -> Vec<UntypedResource> {
        let mut used = FxHashSet::default();
        for script in node.scripts_mut().filter(|script| !is_wrapped(script)) {
            collect_used_resources(&*script, &mut used);
            wrap(script, &self.log);
        }
        used.into_iter().collect()
    }
}

fn has_bare_script(node: &Node) -> bool {
    node.scripts().any(|script| !is_wrapped(script))
}

fn is_wrapped(script: &Script) -> bool {
    script.query_component_ref::<Reporting>().is_some()
}

fn wrap(script: &mut Script, log: &SharedLog) {
    if !is_wrapped(script) {
        let inner = std::mem::replace(script, empty_script());
        *script = Script::new(Reporting { inner, log: log.clone() });
    }
}

fn empty_script() -> Script {
    Script::new(super::script_list::EmptyScript)
}

/// It must not implement `Clone`: the engine would then provide `BaseScript`, and casts would fail.
struct Reporting {
    inner: Script,
    log: SharedLog,
}

impl Reporting {
    /// `delegate_reflect!` calls this and the next.
    fn clone(&self) -> Script {
        self.inner.clone()
    }

    fn into_any(self) -> Box<dyn Any> {
        Reflect::into_any(Box::new(self.inner))
    }

    fn report(&self, result: &GameResult, call: &str, graph: &Graph, node: Handle<Node>) {
        if let Err(error) = result {
            let script = Reflect::type_name(&self.inner).rsplit("::").next().unwrap_or_default();
            let node = node_name(graph, node);
            self.log
                .lock()
                .error(format!("Node \"{node}\": {script}::{call} failed: {}", error.kind));
        }
    }
}

impl Deref for Reporting {
    type Target = Script;

    fn deref(&self) -> &Script {
        &self.inner
    }
}

impl DerefMut for Reporting {
    fn deref_mut(&mut self) -> &mut Script {
        &mut self.inner
    }
}

impl std::fmt::Debug for Reporting {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        (*self.inner).fmt(f)
    }
}

/// Apart, because the macro's calls are ambiguous where the engine's other traits are in scope.
mod reflection {
    use fyrox::core::reflect::{FieldMut, FieldRef, Reflect, ReflectArray, ReflectList};
    use std::{
        any::Any,
        ops::{Deref, DerefMut},
    };

    impl Reflect for super::Reporting {
        fyrox::core::delegate_reflect!();
    }
}

impl Visit for Reporting {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        (*self.inner).visit(name, visitor)
    }
}

impl BaseScript for Reporting {
    fn clone_box(&self) -> Box<dyn ScriptTrait> {
        Box::new(Self { inner: self.inner.clone(), log: self.log.clone() })
    }

    fn as_any_ref(&self) -> &dyn Any {
        (*self.inner).as_any_ref()
    }

    fn as_any_ref_mut(&mut self) -> &mut dyn Any {
        (*self.inner).as_any_ref_mut()
    }

    fn id(&self) -> Uuid {
        (*self.inner).id()
    }
}

impl ComponentProvider for Reporting {
    fn query_component_ref(&self, id: TypeId) -> Option<&dyn Any> {
        if id == TypeId::of::<Self>() {
            return Some(self);
        }
        (*self.inner).query_component_ref(id)
    }

    fn query_component_mut(&mut self, id: TypeId) -> Option<&mut dyn Any> {
        (*self.inner).query_component_mut(id)
    }
}

/// A logged error is not passed on, as the engine's queue would only grow.
impl ScriptTrait for Reporting {
    fn on_init(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let result = self.inner.on_init(ctx);
        self.report(&result, "on_init", &ctx.scene.graph, ctx.handle);
        // The engine starts no script whose `on_init` has failed.
        result
    }

    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let result = self.inner.on_start(ctx);
        self.report(&result, "on_start", &ctx.scene.graph, ctx.handle);
        Ok(())
    }

    fn on_deinit(&mut self, ctx: &mut ScriptDeinitContext) -> GameResult {
        let result = self.inner.on_deinit(ctx);
        self.report(&result, "on_deinit", &ctx.scene.graph, ctx.node_handle);
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, ctx: &mut ScriptContext) -> GameResult {
        let result = self.inner.on_os_event(event, ctx);
        self.report(&result, "on_os_event", &ctx.scene.graph, ctx.handle);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let result = self.inner.on_update(ctx);
        self.report(&result, "on_update", &ctx.scene.graph, ctx.handle);
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        ctx: &mut ScriptMessageContext,
    ) -> GameResult {
        let result = self.inner.on_message(message, ctx);
        self.report(&result, "on_message", &ctx.scene.graph, ctx.handle);
        Ok(())
    }
}
