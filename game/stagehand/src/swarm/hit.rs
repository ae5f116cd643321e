//! What a target hears.

use super::{Projectile, ProjectileHandle};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::node::Node,
};
use std::{ops::Range, rc::Rc};

/// One projectile's hit on one node.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct SwarmHit {
    /// The swarm's node.
    pub swarm: Handle<Node>,
    /// The projectile, which is still there if it pierced or bounced.
    pub handle: ProjectileHandle,
    /// The projectile as it touched: its position, velocity, damage, tag and source.
    pub projectile: Projectile,
    /// The node with the target script, or the collider.
    pub target: Handle<Node>,
    /// The direction out of the target's surface.
    pub normal: Vector3<f32>,
    /// Whether the target is a collider.
    pub is_scenery: bool,
    pub(super) order: usize,
}

/// Hits of this frame's step. It borrows nothing, so a loop over it can use the script's context.
#[derive(Debug, Clone, Default)]
pub struct SwarmHits {
    all: Option<Rc<Vec<SwarmHit>>>,
    left: Range<usize>,
}

impl SwarmHits {
    /// Puts each node's hits together, in the order that they happened.
    pub(super) fn sort(hits: &mut [SwarmHit]) {
        hits.sort_unstable_by_key(|hit| (key_of(hit.target), hit.order));
    }

    pub(super) fn all(sorted: &Rc<Vec<SwarmHit>>) -> Self {
        Self { all: Some(sorted.clone()), left: 0..sorted.len() }
    }

    /// Only the hits on `node`.
    #[must_use]
    pub fn on(mut self, node: Handle<Node>) -> Self {
        let hits = self.all.as_ref().map_or(&[][..], |all| &all[self.left.clone()]);
        let first = hits.partition_point(|hit| key_of(hit.target) < key_of(node));
        let end = hits.partition_point(|hit| key_of(hit.target) <= key_of(node));
        self.left = self.left.start + first..self.left.start + end;
        self
    }
}

/// The engine orders handles by their index alone.
fn key_of(node: Handle<Node>) -> (u32, u32) {
    (node.index(), node.generation())
}

impl Iterator for SwarmHits {
    type Item = SwarmHit;

    fn next(&mut self) -> Option<SwarmHit> {
        self.all.as_ref()?.get(self.left.next()?).copied()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.left.size_hint()
    }
}

impl ExactSizeIterator for SwarmHits {}
