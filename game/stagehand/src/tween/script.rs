//! Tweens that a designer sets up in the inspector.

use super::{run::mistake_on, Repeat, Tween, TweenAccess, TweenHandle, TweenTarget};
use crate::{
    macros::derives::*,
    pool::{Lease, PoolAccess},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{graph::Graph, node::Node},
    script::{ScriptContext, ScriptTrait},
};

script! {
    /// Plays tweens one after another: as it starts, each time that it is spawned, and whenever Playing
    /// is switched on.
    Tweener "3f0c6f0e-51b7-4b53-9a55-6f1d0a7ce005" {
        /// The node to change. Unassigned means this one.
        target: Handle<Node>,
        /// The name of a widget to change in place of a node.
        widget: String,
        /// They play in this order. For several at once, add another Tweener.
        tweens: Vec<Tween> = vec![Tween::by("position.y", 1.0).seconds(1.0)],
        /// How often the list is played.
        repeat: Repeat,
        /// Switching this off stops it, and switching it on starts it afresh.
        playing: bool = true,
    }
    running {
        started: Option<Box<Started>>,
    }
}

#[derive(Debug, Clone)]
struct Started {
    handle: TweenHandle,
    /// A pool that resets only the root keeps this script for the next use.
    lease: Option<Lease>,
    /// The fields that it was started with.
    fields: Tweener,
}

impl Tweener {
    fn keep_up(&mut self, ctx: &mut ScriptContext) {
        let handle = ctx.handle;
        let lease = ctx.pools().last_lease_of(handle);
        let is_stale = |started: &mut Box<Started>| {
            let Self { target, widget, tweens, repeat, playing, .. } = &started.fields;
            let then = (target, widget, tweens, repeat, playing);
            started.lease != lease
                || then != (&self.target, &self.widget, &self.tweens, &self.repeat, &self.playing)
        };
        if let Some(stale) = self.started.take_if(is_stale) {
            ctx.tweens().stop(stale.handle);
        }
        if self.started.is_none() && *self.playing {
            let target = match self.widget.trim() {
                "" => self.node(ctx.handle).into(),
                name => TweenTarget::widget_named(name),
            };
            let handle = ctx.tweens().play_all(target, &self.tweens, *self.repeat);
            let started = Started { handle, lease, fields: self.clone() };
            self.started = Some(Box::new(started));
        }
    }

    fn node(&self, own: Handle<Node>) -> Handle<Node> {
        if self.target.is_some() {
            *self.target
        } else {
            own
        }
    }

    pub(crate) fn mistakes(&self, own: Handle<Node>, graph: &Graph) -> Vec<String> {
        let Ok(node) = graph.try_get_node(self.node(own)) else {
            return vec!["Tweener field Target: that node is gone.".to_owned()];
        };
        let describe = |(tween, number): (&Tween, usize)| {
            let is_on_node = self.widget.trim().is_empty();
            let cause = if is_on_node { mistake_on(node, tween) } else { tween.mistake() }?;
            Some(format!("Tweener row {number} (\"{}\"): {cause}.", tween.property))
        };
        self.tweens.iter().zip(1..).filter_map(describe).collect()
    }
}

impl ScriptTrait for Tweener {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.started = None;
        self.keep_up(ctx);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.keep_up(ctx);
        Ok(())
    }
}
