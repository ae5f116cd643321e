//! The kinds that move the view. Each is only drawn, so scripts see their cameras as they left them.

use super::prelude::*;
use crate::{
    feel::shake::nearness,
    space::current_transform,
    tween::{Change, Ease, Tween},
};
use fyrox::{
    scene::camera::{Camera, Projection},
    script::ScriptTrait,
};

kind! {
    /// Shakes the cameras along the direction of the impact. It always runs on real time.
    Shake "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c5020" {
        /// Metres that a camera at the impact swings.
        #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
        strength: f32 = 0.2,
        /// Degrees that it rolls.
        #[reflect(min_value = 0.0, max_value = 90.0, step = 0.5)]
        rotation: f32,
        /// Swings a second.
        #[reflect(min_value = 0.0, max_value = 60.0, step = 1.0)]
        frequency: f32 = 14.0,
        /// Seconds until it has died away.
        #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
        seconds: f32 = 0.2,
        /// Metres from the impact at which it is no longer felt. With 0 it is felt fully everywhere.
        #[reflect(min_value = 0.0, max_value = 10_000.0, step = 1.0)]
        radius: f32,
        /// Only the nodes whose Shaker script has this channel shake. With none, the cameras do.
        channel: String,
    }
}

script! {
    /// Lets its node feel the Shake entries of one channel. A camera with no Shaker feels those with none.
    Shaker "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c5015" {
        /// The channel. For several, add a Shaker for each.
        channel: String,
        /// Multiplies what it feels.
        #[reflect(min_value = 0.0, max_value = 10.0, step = 0.1)]
        strength: f32 = 1.0,
    }
}

impl ScriptTrait for Shaker {}

impl Shake {
    /// How strongly `node` feels this shake at its own place.
    fn felt_by(&self, node: &Node, ctx: &CueContext) -> f32 {
        if let Some(rehearsing) = ctx.feel.rehearsing() {
            return f32::from(u8::from(node.handle() == rehearsing.camera));
        }
        let mut shakers = node.try_get_scripts::<Shaker>();
        let strength = match shakers.find(|it| it.channel.trim() == self.channel.trim()) {
            Some(shaker) => *shaker.strength,
            None if node.is_camera()
                && self.channel.trim().is_empty()
                && !node.has_script::<Shaker>() =>
            {
                1.0
            }
            None => return 0.0,
        };
        strength * nearness(node, ctx.impact.at, self.radius)
    }
}

impl FeedbackKind for Shake {
    fn play(&self, ctx: &mut CueContext) -> GameResult {
        let enabled = ctx.scene.graph.pair_iter().filter(|(_, node)| node.is_globally_enabled());
        let mut shaken: Vec<_> = enabled
            .map(|(handle, node)| (handle, self.felt_by(node, ctx)))
            .filter(|(_, felt)| *felt > 0.0)
            .collect();
        shaken.retain(|_| is_finite(&ctx.impact.at));
        let way = Some(ctx.impact.direction).filter(|way| *way != Vector3::zeros());
        let swing = way.unwrap_or_else(Vector3::y) * self.strength;
        let punch = |tween: Tween, speed: f32| {
            let change = Change::Punch { swings: self.frequency * speed * self.seconds };
            Tween { change, ..tween.seconds(self.seconds).on_real_time() }
        };
        for (node, felt) in shaken {
            let strength = felt * ctx.intensity * ctx.feel.shake_setting();
            let graph = &ctx.scene.graph;
            let to_local = current_transform(graph, graph[node].parent()).try_inverse();
            let swing = to_local.unwrap_or_default().transform_vector(&swing);
            if self.strength > 0.0 {
                ctx.tween_with(node.into(), punch(Tween::punch("position", swing), 1.0), strength);
            }
            if self.rotation > 0.0 {
                // Out of step with the swing, so that the two do not look like one.
                let roll = punch(Tween::punch("rotation.z", self.rotation), 0.7);
                ctx.tween_with(node.into(), roll, strength);
            }
        }
        Ok(())
    }
}

kind! {
    /// Zooms the cameras in and back.
    Zoom "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c5021" {
        /// How many times larger things look at its height. Below 1 it zooms out.
        #[reflect(min_value = 0.1, max_value = 10.0, step = 0.05)]
        factor: f32 = 1.15,
        /// Seconds there and back.
        #[reflect(min_value = 0.0, max_value = 60.0, step = 0.05)]
        seconds: f32 = 0.4,
        /// How it goes in. It comes back the same way.
        ease: Ease = Ease::CubicOut,
    }
}

impl FeedbackKind for Zoom {
    fn play(&self, ctx: &mut CueContext) -> GameResult {
        let factor = self.factor.powf(ctx.intensity).clamp(0.1, 10.0);
        let only = ctx.feel.rehearsing().map(|rehearsing| rehearsing.camera);
        let cameras = ctx.scene.graph.linear_iter().filter_map(|node| node.cast::<Camera>());
        let zoom = |camera: &Camera| match camera.projection() {
            Projection::Perspective(view) => {
                Tween::pulse("projection.fov", 2.0 * ((view.fov / 2.0).tan() / factor).atan())
            }
            Projection::Orthographic(view) => {
                Tween::pulse("projection.vertical_size", view.vertical_size / factor)
            }
        };
        let cameras = cameras.filter(|camera| only.is_none_or(|only| only == camera.handle()));
        let zooms: Vec<(Handle<Node>, Tween)> = cameras.map(|it| (it.handle(), zoom(it))).collect();
        for (camera, tween) in zooms {
            ctx.tween_with(camera.into(), tween.seconds(self.seconds).ease(self.ease.clone()), 1.0);
        }
        Ok(())
    }
}
