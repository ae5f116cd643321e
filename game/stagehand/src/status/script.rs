//! What a status is, and how the manager calls one without knowing its type.

use crate::{
    clock::ClockAccess, engine::script_list::EmptyScript, manager::ScriptId, status::StatusAccess,
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{graph::Graph, node::Node},
    script::{Script, ScriptContext, ScriptTrait},
};

/// A status of the game. Declare it with [`status!`](macro@crate::status), or derive what a script needs
/// and follow the `impl` with [`status_script!`](crate::status_script).
#[allow(unused_variables)]
pub trait Status: ScriptTrait {
    /// The status begins.
    fn create(&mut self, ctx: &mut ScriptContext) -> GameResult {
        Ok(())
    }

    /// Called once a frame, paused or not, while no overlay is above the status.
    fn execute(&mut self, ctx: &mut ScriptContext) -> GameResult {
        Ok(())
    }

    /// An overlay is about to begin above the status, which stops executing.
    fn cover(&mut self, ctx: &mut ScriptContext) -> GameResult {
        Ok(())
    }

    /// The overlay above the status has been popped, so it executes again.
    fn uncover(&mut self, ctx: &mut ScriptContext) -> GameResult {
        Ok(())
    }

    /// The status ends. Its routines, pauses, slow motions, screens and bindings end with it.
    fn exit(&mut self, ctx: &mut ScriptContext) -> GameResult {
        Ok(())
    }
}

/// Declares a [`Status`], with the fields of [`script!`](crate::script).
///
/// ```
/// use fyrox_stagehand::prelude::*;
///
/// status! {
///     /// Holds the game still until a notice has been read.
///     Hint "6f3b2a1c-8d4e-4b7a-9c21-5e0f7d3a9b12" {
///         /// What the player is told.
///         text: String,
///     }
/// }
///
/// impl Status for Hint {
///     fn create(&mut self, ctx: &mut ScriptContext) -> GameResult {
///         ctx.time().pause();
///         ctx.screens().notify(self.text.as_str());
///         ctx.routines().start(|routine| async move {
///             routine.real_seconds(2.0).await;
///             routine.with(|world| world.statuses().pop());
///         });
///         Ok(())
///     }
/// }
/// ```
#[macro_export]
macro_rules! status {
    ($(#[$meta:meta])* $name:ident $($rest:tt)*) => {
        $crate::script_struct! { $(#[$meta])* $name $($rest)* }
        $crate::status_script!($name);
    };
}

/// Makes a [`Status`] a script: it stands in for `impl ScriptTrait` and `derive(ComponentProvider)`.
#[macro_export]
macro_rules! status_script {
    ($status:ty) => {
        impl ::fyrox::script::ScriptTrait for $status {}

        $crate::status_component!($status);
    };
}

/// The half of [`status_script!`] that tells the manager of a status.
#[doc(hidden)]
#[macro_export]
macro_rules! status_component {
    ($status:ty) => {
        impl ::fyrox::core::type_traits::ComponentProvider for $status {
            fn query_component_ref(&self, id: ::std::any::TypeId) -> Option<&dyn ::std::any::Any> {
                const CALLS: $crate::status::StatusCalls =
                    $crate::status::StatusCalls::of::<$status>();
                [self as &dyn ::std::any::Any, &CALLS]
                    .into_iter()
                    .find(|part| (*part).type_id() == id)
            }

            fn query_component_mut(
                &mut self,
                id: ::std::any::TypeId,
            ) -> Option<&mut dyn ::std::any::Any> {
                (id == ::std::any::TypeId::of::<Self>()).then_some(self)
            }
        }
    };
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Call {
    Create,
    Execute,
    Cover,
    Uncover,
    Exit,
}

/// The component by which a script says that it is a status.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct StatusCalls(fn(&mut Script, Call, &mut ScriptContext) -> GameResult);

impl StatusCalls {
    pub const fn of<T: Status>() -> Self {
        Self(|script, call, ctx| match (script.cast_mut::<T>(), call) {
            (Some(status), Call::Create) => status.create(ctx),
            (Some(status), Call::Execute) => status.execute(ctx),
            (Some(status), Call::Cover) => status.cover(ctx),
            (Some(status), Call::Uncover) => status.uncover(ctx),
            (Some(status), Call::Exit) => status.exit(ctx),
            (None, _) => Ok(()),
        })
    }
}

/// The first status script on `node`.
pub(super) fn find(graph: &Graph, node: Handle<Node>) -> Option<(usize, StatusCalls)> {
    let node = graph.try_get_node(node).ok()?;
    (0..node.script_count())
        .find_map(|index| Some((index, *node.script(index)?.query_component_ref::<StatusCalls>()?)))
}

/// Calls the status on `node` as if the engine did: with its own node and index in the context.
pub(super) fn call(node: Handle<Node>, call: Call, ctx: &mut ScriptContext) -> GameResult {
    let Some((index, calls)) = find(&ctx.scene.graph, node) else {
        return Ok(());
    };
    let swap = |script: &mut Script, graph: &mut Graph| {
        if let Some(place) = graph.try_get_node_mut(node).ok().and_then(|n| n.script_mut(index)) {
            std::mem::swap(place, script);
        }
    };
    let manager = ScriptId::of(ctx);
    let mut script = Script::new(EmptyScript);
    swap(&mut script, &mut ctx.scene.graph);
    (ctx.handle, ctx.script_index) = (node, index);
    if call == Call::Create {
        ctx.statuses().begin_term(ctx.scene_handle, ScriptId::of(ctx));
    }
    let result = calls.0(&mut script, call, ctx);
    if call == Call::Exit {
        ctx.routines().cancel_all();
        ctx.time().release_all();
        ctx.statuses().end_term(ctx.scene_handle, ScriptId::of(ctx));
        #[cfg(feature = "screen")]
        if let Some(screens) = crate::context::plugin::<crate::screen::Screens>(&ctx.plugins) {
            screens.close_ended();
        }
    }
    (ctx.handle, ctx.script_index) = (manager.node, manager.script);
    swap(&mut script, &mut ctx.scene.graph);
    result
}
