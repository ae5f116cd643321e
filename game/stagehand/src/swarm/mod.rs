//! Many projectiles in one node, with no node of their own.
//!
//! A designer sets up a [`Swarm`], puts a [`SwarmTarget`] on what it can hit, and may fire
//! [`Pattern`]s with a [`SwarmEmitter`]. Scripts fire and steer through [`SwarmControl`], and hear
//! of a [`SwarmHit`].

mod batch;
mod contact;
mod control;
mod drawing;
mod emitter;
mod error;
mod firing;
mod flock;
mod grid;
mod history;
mod hit;
mod lanes;
mod look;
mod motion;
mod node;
mod pattern;
mod plugin;
mod preview;
mod rules;
mod scenery;
mod shape;
mod snapshot;
mod step;
mod target;

pub use control::{Shot, SwarmControl};
pub use emitter::SwarmEmitter;
pub use error::SwarmError;
pub use flock::{Projectile, ProjectileHandle};
pub use hit::{SwarmHit, SwarmHits};
pub use look::{Facing, Look};
pub use motion::Motion;
pub use node::{Space, Swarm, SwarmStats, MAX_SWARM_CAPACITY};
pub use pattern::{Pattern, PatternKind, MAX_PATTERN_COUNT};
pub use plugin::Swarms;
#[doc(hidden)]
pub use preview::EmitterPreview;
pub use rules::{AtScenery, AtTarget, HitRules};
pub(crate) use snapshot::Projectiles;
pub use snapshot::SwarmSnapshot;
pub use target::{SwarmTarget, TargetShape};

use fyrox::scene::{graph::Graph, node::Node};

type Vector = fyrox::core::algebra::Vector3<f32>;

/// What is wrong with the swarm, the emitters and the targets of one node.
pub(crate) fn mistakes(node: &Node, graph: &Graph) -> Vec<String> {
    let mut found = node.cast::<Swarm>().map(|swarm| swarm.mistakes(graph)).unwrap_or_default();
    found.extend(
        node.try_get_scripts::<SwarmEmitter>().flat_map(|it| it.mistakes(node.handle(), graph)),
    );
    found.extend(node.try_get_scripts::<SwarmTarget>().flat_map(SwarmTarget::mistakes));
    found
}
