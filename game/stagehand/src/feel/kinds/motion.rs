//! The kinds that move a node.

use super::prelude::*;
use crate::{
    feel::feedback::knock_back,
    space::{current_rotation, current_transform},
    tween::{Change, Tween, TweenTarget},
};

kind! {
    /// Plays a tween.
    PlayTween "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c5022" {
        /// What it changes.
        on: Subject,
        /// The change. The list's intensity multiplies any but a To.
        tween: Tween = Tween::pulse("scale", 1.3),
    }
}

impl From<Tween> for super::CueKind {
    /// An entry that plays `tween` on the target.
    fn from(tween: Tween) -> Self {
        Self::Tween(PlayTween { on: Subject::Target, tween })
    }
}

impl FeedbackKind for PlayTween {
    fn play(&self, ctx: &mut CueContext) -> GameResult {
        let target = match &self.on {
            Subject::Widget(_) if ctx.feel.rehearsing().is_some() => return Ok(()),
            Subject::Widget(name) => TweenTarget::widget_named(name),
            other => ctx.node(other).into(),
        };
        ctx.tween(target, self.tween.clone());
        Ok(())
    }
}

fn spring(tween: Tween, swings: f32, seconds: f32) -> Tween {
    Tween { change: Change::Punch { swings }, ..tween.seconds(seconds) }
}

kind! {
    /// Flattens a node about its origin, widens it to keep its volume, and springs back. Physics and
    /// scripts do not see it.
    Squash "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c5023" {
        /// What is squashed.
        on: Subject,
        /// The share of its height that it loses. A negative one stretches it.
        #[reflect(min_value = -2.0, max_value = 0.9, step = 0.05)]
        amount: f32 = 0.3,
        /// Flatten it along the axis of its own that is nearest to the impact's direction, and not along Y.
        along_impact: bool,
        /// Seconds until it is still.
        #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
        seconds: f32 = 0.35,
        /// Times that it swings to and fro.
        #[reflect(min_value = 0.0, max_value = 100.0, step = 0.5)]
        swings: f32 = 1.0,
    }
}

impl FeedbackKind for Squash {
    fn play(&self, ctx: &mut CueContext) -> GameResult {
        let node = ctx.node(&self.on);
        let blow = current_rotation(&ctx.scene.graph, node).inverse() * ctx.impact.direction;
        let axis = if self.along_impact && blow != Vector3::zeros() { blow.iamax() } else { 1 };
        let amount = (self.amount * ctx.intensity).clamp(-4.0, 0.9);
        let mut change = Vector3::repeat((1.0 - amount).sqrt().recip() - 1.0);
        change[axis] = -amount;
        let tween = spring(Tween::punch("scale", change), self.swings, self.seconds);
        ctx.tween_with(node.into(), tween, 1.0);
        Ok(())
    }
}

kind! {
    /// Jolts a node's scale and rotation, and springs back. Physics and scripts do not see it.
    Punch "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c5024" {
        /// What is jolted.
        on: Subject,
        /// The share of its size that it grows by.
        #[reflect(min_value = -1.0, max_value = 10.0, step = 0.05)]
        scale: f32 = 0.25,
        /// Degrees that it turns about X, Y and Z.
        rotation: Vector3<f32>,
        /// Seconds until it is still.
        #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
        seconds: f32 = 0.3,
        /// Times that it swings to and fro.
        #[reflect(min_value = 0.0, max_value = 100.0, step = 0.5)]
        swings: f32 = 1.5,
    }
}

impl FeedbackKind for Punch {
    fn play(&self, ctx: &mut CueContext) -> GameResult {
        let node = ctx.node(&self.on);
        if self.scale != 0.0 {
            ctx.tween(node, spring(Tween::punch("scale", self.scale), self.swings, self.seconds));
        }
        if self.rotation != Vector3::zeros() {
            ctx.tween(
                node,
                spring(Tween::punch("rotation", self.rotation), self.swings, self.seconds),
            );
        }
        Ok(())
    }
}

kind! {
    /// Sets the velocity of the rigid body at or above the target. A target with none slides.
    Knockback "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c5025" {
        /// Metres a second along the direction of the impact.
        #[reflect(min_value = 0.0, max_value = 100.0, step = 0.5)]
        speed: f32 = 5.0,
        /// Metres a second upwards. A target with no body is only drawn as hopping.
        #[reflect(min_value = -100.0, max_value = 100.0, step = 0.5)]
        lift: f32,
        /// Seconds in which a target with no body slows to a stop. Walls do not stop it.
        #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
        seconds: f32 = 0.25,
    }
}

impl FeedbackKind for Knockback {
    fn play(&self, ctx: &mut CueContext) -> GameResult {
        let node = ctx.node(&Subject::Target);
        let along = ctx.impact.direction * self.speed * ctx.intensity;
        let (graph, lift) = (&mut ctx.scene.graph, self.lift * ctx.intensity);
        // The editor runs no physics.
        if node.is_none()
            || (ctx.feel.rehearsing().is_none() && knock_back(graph, node, along, lift))
        {
            return Ok(());
        }
        let to_local = current_transform(graph, graph[node].parent()).try_inverse();
        let slide = to_local.unwrap_or_default().transform_vector(&along) * self.seconds / 2.0;
        let top = graph[node].local_transform().position().y + lift * self.seconds / 4.0;
        ctx.tween_with(node.into(), Tween::by("position", slide).seconds(self.seconds), 1.0);
        if lift > 0.0 {
            ctx.tween_with(node.into(), Tween::pulse("position.y", top).seconds(self.seconds), 1.0);
        }
        Ok(())
    }
}
