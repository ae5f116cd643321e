//! Statecharts: states that a designer draws in the editor, and that run on a node.
//!
//! A [`Statechart`] is a `.chart` or `.scxml` file, and a [`Chart`] script runs one. Other scripts
//! reach it through [`ChartControl`]. A [`ChartTrace`] runs one with no engine.
//!
//! ```
//! use fyrox_stagehand::prelude::*;
//!
//! fn think(health: f32, ctx: &mut ScriptContext) {
//!     ctx.chart().set("health", health);
//!     if ctx.chart().is_in("Flee") {
//!         ctx.scene.graph[ctx.handle].local_transform_mut().offset(Vector3::x() * ctx.dt);
//!     }
//! }
//! ```

mod action;
mod animation;
mod compile;
mod control;
mod debugging;
mod events;
mod file;
mod formula;
mod instance;
mod lint;
mod model;
mod own;
mod plugin;
mod program;
mod run;
mod script;
mod scxml;
mod stage;
mod trace;
mod value;

pub use action::Action;
pub use control::ChartControl;
pub(crate) use debugging::{tell, view_of};
#[doc(hidden)]
pub use debugging::{InstanceId, InstanceView, Order};
pub use lint::ChartProblem;
pub use model::{ChartResource, ChartState, ChartTransition, Hold, StateKind, Statechart};
pub use own::{ChartAction, ChartContext, ChartGuard};
pub use plugin::{ChartCounts, Charts};
pub use run::{ChartSnapshot, StateChange};
pub use script::Chart;
pub use trace::ChartTrace;
pub use value::{Value, Variable};

/// The most states in one chart.
pub const MAX_STATES: usize = 4096;

/// The most states that lie one inside the other.
pub const MAX_DEPTH: usize = 64;

/// The most steps, besides one for each state, that a chart takes with no time passing. A longer
/// chain is taken to be endless, and cut.
pub const MAX_CHAIN: usize = 1000;

/// The most events and delays that one running chart waits for.
pub const MAX_WAITING: usize = 10_000;
