//! A game's own actions and guards.

use super::{program::Program, run::Run, Chart, Value};
use crate::{
    context::{Caller, Context},
    text_file::{FileStruct, Role, StructTypes},
};
use fyrox::{
    asset::manager::ResourceManager,
    core::pool::Handle,
    plugin::{error::GameResult, PluginContainer, PluginRegistrationContext},
    scene::{node::Node, Scene},
    script::ScriptMessageSender,
};

pub(super) const ACTION: Role = Role { field: "Own", registrar: "Chart::register_action" };
pub(super) const GUARD: Role = Role { field: "when", registrar: "Chart::register_guard" };

/// Declares a struct that is a chart's action or guard. It is written like a [`row!`](crate::row). Files
/// refer to it and to its fields by name, so do not rename them.
///
/// ```
/// use fyrox::plugin::PluginRegistrationContext;
/// use fyrox_stagehand::{chart::{Chart, ChartContext, ChartGuard}, prelude::*};
///
/// chart_data! {
///     /// In a guard: `Above(height: 3) and time > 1`.
///     Above "6f3b2a1c-8d4e-4b7a-9c21-5e0f7d3a9b13" {
///         /// Metres.
///         height: f32,
///     }
/// }
///
/// impl ChartGuard for Above {
///     fn holds(&self, ctx: &mut ChartContext) -> bool {
///         ctx.scene.graph[ctx.handle].global_position().y > self.height
///     }
/// }
///
/// /// Call this from the `register` of the game's plugin.
/// fn register(ctx: &PluginRegistrationContext) {
///     Chart::register_guard::<Above>(ctx);
/// }
/// ```
#[macro_export]
macro_rules! chart_data {
    ($($declaration:tt)*) => {
        $crate::file_struct! { $($declaration)* }
    };
}

/// Something that a game lets its charts do. All instances of a chart share the struct.
pub trait ChartAction: 'static {
    /// Does it. An error is logged, and the chart goes on.
    fn run(&self, ctx: &mut ChartContext) -> GameResult;
}

/// Something that a game lets its charts ask. On a transition with no event, it is asked in every frame.
pub trait ChartGuard: 'static {
    /// The answer.
    fn holds(&self, ctx: &mut ChartContext) -> bool;
}

impl Chart {
    /// Offers a struct from [`chart_data!`](crate::chart_data) as the action `Own`. Call this from the
    /// `register` of the game's plugin.
    pub fn register_action<T: ChartAction + FileStruct>(ctx: &PluginRegistrationContext) {
        StructTypes::register::<T>(
            ACTION,
            |entry| {
                let action: Box<dyn ChartAction> = Box::new(entry.read_what_fits::<T>().0);
                Box::new(action)
            },
            ctx,
        );
    }

    /// Lets guards ask a struct from [`chart_data!`](crate::chart_data), as `Name(field: value)`. Call
    /// this from the `register` of the game's plugin.
    pub fn register_guard<T: ChartGuard + FileStruct>(ctx: &PluginRegistrationContext) {
        StructTypes::register::<T>(
            GUARD,
            |entry| {
                let guard: Box<dyn ChartGuard> = Box::new(entry.read_what_fits::<T>().0);
                Box::new(guard)
            },
            ctx,
        );
    }
}

/// What a game's action or guard can reach: the scene, its own chart, and the kit's `Services`.
pub struct ChartContext<'a> {
    /// The scene of the chart.
    pub scene: &'a mut Scene,
    /// The handle of that scene.
    pub scene_handle: Handle<Scene>,
    /// The node of the Chart script.
    pub handle: Handle<Node>,
    /// The engine's resources.
    pub resource_manager: &'a ResourceManager,
    /// Sends messages to scripts.
    pub message_sender: &'a ScriptMessageSender,
    plugins: &'a [PluginContainer],
    script: usize,
    program: &'a Program,
    run: &'a mut Run,
}

impl<'a> ChartContext<'a> {
    pub(super) fn new(caller: Caller<'a>, program: &'a Program, run: &'a mut Run) -> Self {
        Self {
            scene: caller.scene,
            scene_handle: caller.scene_handle,
            handle: caller.node,
            resource_manager: caller.resources,
            message_sender: caller.sender,
            plugins: caller.plugins,
            script: caller.script,
            program,
            run,
        }
    }

    /// The value of one of the chart's variables.
    pub fn get(&self, variable: &str) -> Option<&Value> {
        self.run.get(variable, self.program).ok()
    }

    /// Sets one of the chart's variables. A wrong name or type is logged.
    pub fn set(&mut self, variable: &str, value: impl Into<Value>) {
        let result = self.run.set(variable, value.into(), self.program);
        self.run.errors.extend(result.err());
    }

    /// Sends the chart an event, which it answers when this step is over.
    pub fn send(&mut self, event: &str) {
        self.run.queue(self.program.events.number(event));
    }

    /// Whether the chart has this state, and it is active.
    pub fn is_in(&self, state: &str) -> bool {
        self.run.is_in(state, self.program)
    }
}

impl Context for ChartContext<'_> {
    fn caller(&mut self) -> Caller<'_> {
        Caller {
            plugins: self.plugins,
            scene: self.scene,
            scene_handle: self.scene_handle,
            resources: self.resource_manager,
            sender: self.message_sender,
            node: self.handle,
            script: self.script,
            is_in_script: true,
        }
    }
}
