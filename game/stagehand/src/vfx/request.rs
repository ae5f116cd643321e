//! The messages that play and stop an effect, and the calls that send them.

use super::{VfxPlugin, VfxStats};
use crate::prefab::AsPrefab;
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        color::Color,
        math::Rect,
        pool::{Handle, ObjectOrVariant},
    },
    resource::model::ModelResource,
    scene::{node::Node, Scene},
    script::{ScriptMessagePayload, ScriptMessageSender},
};

/// Names one playing of an effect. Once that has ended, the handle does nothing.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct EffectHandle(pub(super) u64);

#[derive(Debug, Default, ScriptMessagePayload)]
pub(super) struct PlayEffect {
    pub handle: EffectHandle,
    pub prefab: Option<ModelResource>,
    pub position: Option<Vector3<f32>>,
    pub rotation: Option<UnitQuaternion<f32>>,
    pub scale: Option<Vector3<f32>>,
    /// Multiplies the scale that the prefab has.
    pub size: Option<f32>,
    pub tint: Option<Color>,
    pub region: Option<Rect<f32>>,
    pub gravity: Option<Vector3<f32>>,
    pub follow: Handle<Node>,
    /// The seconds that it stays, and how many of the last of those it fades in.
    pub fade: Option<(f32, f32)>,
}

#[derive(Debug, ScriptMessagePayload)]
pub(super) struct StopEffect(pub EffectHandle);

/// The effects of one scene. Get it from [`Services::effects`](crate::Services::effects).
///
/// ```
/// use fyrox::core::color::Color;
/// use fyrox_stagehand::prelude::*;
///
/// fn spark(spark: &ModelResource, point: Vector3<f32>, ctx: &mut ScriptContext) {
///     ctx.effects().play(spark).at(point).tinted(Color::RED);
/// }
/// ```
#[derive(Clone, Copy)]
pub struct Effects<'a> {
    pub(crate) plugin: Option<&'a VfxPlugin>,
    pub(crate) scene: Handle<Scene>,
    /// `None` if the scene has no manager to hear a message.
    pub(crate) sender: Option<&'a ScriptMessageSender>,
}

impl<'a> Effects<'a> {
    /// Plays `prefab` in this frame. An empty field plays nothing, so effects can be optional.
    pub fn play(self, prefab: &impl AsPrefab) -> Play<'a> {
        if let (None, Some(plugin), Some(_)) = (self.sender, self.plugin, prefab.as_prefab()) {
            plugin.report_no_manager(self.scene);
        } else if self.plugin.is_none() {
            crate::context::report_missing::<VfxPlugin>();
        }
        Play {
            sender: self.sender,
            message: PlayEffect {
                handle: self.plugin.map(VfxPlugin::next_handle).unwrap_or_default(),
                prefab: prefab.as_prefab().cloned(),
                ..PlayEffect::default()
            },
        }
    }

    /// Stops emitting and looping. The effect goes back once what is left has faded.
    pub fn stop(self, effect: EffectHandle) {
        if let Some(sender) = self.sender {
            sender.send_global(StopEffect(effect));
        }
    }

    /// What the scene's manager has counted.
    pub fn stats(self) -> VfxStats {
        self.plugin.map(|plugin| plugin.stats(self.scene)).unwrap_or_default()
    }
}

/// An effect being described. The message is sent at the end of the statement.
pub struct Play<'a> {
    sender: Option<&'a ScriptMessageSender>,
    message: PlayEffect,
}

impl Play<'_> {
    /// The position in the world.
    pub fn at(mut self, position: Vector3<f32>) -> Self {
        self.message.position = Some(position);
        self
    }

    /// The rotation in the world.
    pub fn rotated(mut self, rotation: UnitQuaternion<f32>) -> Self {
        self.message.rotation = Some(rotation);
        self
    }

    /// The scale of the root node.
    pub fn scaled(mut self, scale: Vector3<f32>) -> Self {
        self.message.scale = Some(scale);
        self
    }

    /// Multiplies the scale of the root node, where [`Self::scaled`] replaces it.
    pub fn enlarged(mut self, factor: f32) -> Self {
        self.message.size = Some(factor);
        self
    }

    /// Multiplies the colour of its sprites, rectangles, decals, particles and lights.
    pub fn tinted(mut self, tint: Color) -> Self {
        self.message.tint = Some(tint);
        self
    }

    /// The part of the texture that its sprites and rectangles show.
    pub fn showing(mut self, region: Rect<f32>) -> Self {
        self.message.region = Some(region);
        self
    }

    /// Turns the acceleration of its particles to this direction in the world.
    pub fn falling(mut self, direction: Vector3<f32>) -> Self {
        self.message.gravity = Some(direction);
        self
    }

    /// Moves with `node` for as long as that exists and is not released. With no position, it starts at the node.
    pub fn following(mut self, node: Handle<impl ObjectOrVariant<Node>>) -> Self {
        self.message.follow = node.to_base();
        self
    }

    /// Lets it stay for `seconds`, whatever its row says. Its decals, sprites and rectangles fade out in
    /// the last `fade` seconds of those.
    pub fn fading(mut self, seconds: f32, fade: f32) -> Self {
        self.message.fade = Some((seconds.max(0.0), fade.max(0.0)));
        self
    }

    /// Sends the message, and returns the handle that stops the effect.
    pub fn handle(self) -> EffectHandle {
        self.message.handle
    }
}

impl Drop for Play<'_> {
    fn drop(&mut self) {
        if let Some(sender) = self.sender.filter(|_| self.message.prefab.is_some()) {
            sender.send_global(std::mem::take(&mut self.message));
        }
    }
}
