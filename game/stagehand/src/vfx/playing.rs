//! One playing of an effect, from its start to its release.

use super::{nodes, EffectEnd, EffectHandle};
use crate::{
    deadline::reached,
    pool::{Lease, PoolAccess},
    space::{current_position, move_to},
};
use fyrox::{
    core::{algebra::Vector3, color::Color, pool::Handle},
    scene::node::Node,
    script::{ScriptContext, ScriptMessageContext},
};

#[derive(Debug, Clone)]
pub(super) struct Playing {
    pub handle: EffectHandle,
    pub lease: Lease,
    /// Its place among the manager's tallies, which is the same for all of one prefab.
    pub tally: usize,
    pub priority: i32,
    pub end: EffectEnd,
    pub age: f64,
    /// All its particles were made in its first step.
    pub is_burst: bool,
    pub followed: Option<Followed>,
    pub fade: Option<Fade>,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Followed {
    pub node: Handle<Node>,
    /// The use that the node was part of. The next one has the same handle, and is not followed.
    pub lease: Option<Lease>,
    pub offset: Vector3<f32>,
}

#[derive(Debug, Clone)]
pub(super) struct Fade {
    /// Before its end.
    pub seconds: f32,
    /// Its pictures, with their colours at the start.
    pub colors: Vec<(Handle<Node>, Color)>,
}

impl Playing {
    pub fn follow(&mut self, ctx: &mut ScriptMessageContext) {
        let Some(Followed { node, lease, offset }) = self.followed else { return };
        let mut pools = ctx.pools();
        let goes_on = pools.is_live(self.lease) && lease.is_none_or(|lease| pools.is_live(lease));
        match current_position(&ctx.scene.graph, node).filter(|_| goes_on) {
            Some(at) => move_to(&mut ctx.scene.graph, self.lease.node(), at + offset),
            None => self.followed = None,
        }
    }

    /// Returns whether the effect goes on.
    pub fn advance(&mut self, ctx: &mut ScriptContext) -> bool {
        if !ctx.pools().is_live(self.lease) {
            return false;
        }
        let (graph, root) = (&mut ctx.scene.graph, self.lease.node());
        if self.age == 0.0 && self.end == EffectEnd::WhenFinished {
            self.is_burst = nodes::is_spent(graph, root);
        }
        self.age += f64::from(ctx.dt);
        if let (Some(fade), EffectEnd::After { seconds }) = (&self.fade, self.end) {
            let left = (seconds - self.age as f32) / fade.seconds;
            if left < 1.0 {
                nodes::fade(graph, &fade.colors, left.max(0.0));
            }
        }
        let over = match self.end {
            EffectEnd::After { seconds } => reached(self.age, seconds.into()),
            EffectEnd::WhenFinished => nodes::has_finished(graph, root, self.age, self.is_burst),
        };
        !over || ctx.pools().release(self.lease).is_err()
    }
}
