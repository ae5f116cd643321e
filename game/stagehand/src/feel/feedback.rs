//! The short kind of feedback list, whose entries all happen at once, and the call that plays one.

use super::{
    catch_up::CatchUp,
    flash::{self, FlashStyle},
    shake::Impulse,
    FeelPlugin,
};
use crate::{
    audio::AudioAccess,
    context::{required, Caller},
    pool::PoolAccess,
    space::is_finite,
    vfx::EffectAccess,
};
use fyrox::{
    core::{
        algebra::Vector3, color::Color, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    resource::model::ModelResource,
    scene::{dim2, graph::Graph, node::Node, rigidbody::RigidBody, sound::SoundBufferResource},
};
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// One entry of a list with no timing. A [`Cue`](super::Cue) can do all of this and more.
#[derive(
    Visit, Reflect, Debug, Clone, PartialEq, TypeUuidProvider, AsRefStr, EnumString, VariantNames,
)]
#[type_uuid(id = "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c5000")]
pub enum Feedback {
    /// Freezes game time, then lets the attacker's animation make up for it.
    HitStop {
        /// The length of the stop, in sixtieths of a second of real time.
        #[reflect(min_value = 0.0, max_value = 120.0, step = 1.0)]
        #[strum(default_with = "usual_frames")]
        frames: u32,
    },
    /// Shakes the cameras along the direction of the impact.
    Shake {
        /// Metres that a camera at the impact swings.
        #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
        #[strum(default_with = "usual_amount")]
        strength: f32,
        /// Seconds of real time until it has died away.
        #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
        #[strum(default_with = "usual_amount")]
        seconds: f32,
        /// Metres from the impact at which a camera no longer feels it. With 0 all do, fully.
        #[reflect(min_value = 0.0, max_value = 10_000.0, step = 1.0)]
        radius: f32,
    },
    /// Tints the target's sprites and meshes, and fades back.
    Flash {
        /// The colour at the start.
        #[strum(default_with = "usual_color")]
        color: Color,
        /// Seconds of game time that the fade takes.
        #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
        #[strum(default_with = "usual_amount")]
        seconds: f32,
    },
    /// Sets the velocity of the target's rigid body.
    Knockback {
        /// Metres a second along the direction of the impact.
        #[reflect(min_value = 0.0, max_value = 100.0, step = 0.5)]
        speed: f32,
        /// Metres a second upwards, against the scene's gravity.
        #[reflect(min_value = 0.0, max_value = 100.0, step = 0.5)]
        lift: f32,
    },
    /// Plays a sound effect.
    Sound {
        /// The sound to play.
        sound: Option<SoundBufferResource>,
        /// Its volume, where 1 is as recorded.
        #[reflect(min_value = 0.0, max_value = 4.0, step = 0.05)]
        #[strum(default_with = "usual_factor")]
        volume: f32,
    },
    /// Plays an effect at the impact.
    Effect {
        /// The effect to play. It needs a pool.
        prefab: Option<ModelResource>,
        /// Its scale, where 1 is as made.
        #[reflect(min_value = 0.0, max_value = 100.0, step = 0.1)]
        #[strum(default_with = "usual_factor")]
        scale: f32,
    },
}

fn usual_frames() -> u32 {
    3
}

fn usual_amount() -> f32 {
    0.2
}

fn usual_factor() -> f32 {
    1.0
}

fn usual_color() -> Color {
    Color::RED
}

impl Feedback {
    fn report_name(&self) -> &'static str {
        match self {
            Self::HitStop { .. } => "hit-stop",
            Self::Shake { .. } => "shake",
            Self::Flash { .. } => "flash",
            Self::Knockback { .. } => "knockback",
            Self::Sound { .. } => "sound",
            Self::Effect { .. } => "effect",
        }
    }
}

impl Default for Feedback {
    fn default() -> Self {
        Self::HitStop { frames: usual_frames() }
    }
}

/// Where and to whom something happened. What an entry does not need can be left at its default.
#[derive(Debug, Clone, Copy, Default)]
pub struct Impact {
    /// The point in the world.
    pub at: Vector3<f32>,
    /// The way that the blow went. Its length does not matter.
    pub direction: Vector3<f32>,
    /// The node whose animation players make up for a hit-stop.
    pub attacker: Handle<Node>,
    /// The node that flashes and is knocked back.
    pub target: Handle<Node>,
}

/// Feedback in one scene. Get it from [`Services::feel`](crate::Services::feel).
///
/// ```
/// use fyrox_stagehand::{feel::{Feedback, Impact}, prelude::*};
///
/// fn hit(on_hit: &[Feedback], target: Handle<Node>, ctx: &mut ScriptContext) {
///     let at = ctx.scene.graph[target].global_position();
///     let impact = Impact { at, direction: Vector3::x(), attacker: ctx.handle, target };
///     ctx.feel().play(on_hit, impact);
/// }
/// ```
pub struct Feel<'a>(pub(crate) Caller<'a>);

impl Feel<'_> {
    /// Plays every entry of `list`. A direction with a NaN or an infinity in it counts as none, and
    /// such a point has no shake or effect. Either is logged once.
    pub fn play(&mut self, list: &[Feedback], impact: Impact) {
        let Some(feel) = required::<FeelPlugin>(self.0.plugins).cloned() else { return };
        feel.connect(self.0.plugins);
        feel.complain_of_non_numbers(&impact, &self.0);
        let has_point = is_finite(&impact.at);
        let direction = impact.direction.try_normalize(f32::EPSILON).filter(|way| is_finite(way));
        for entry in list {
            feel.state().count(entry.report_name());
            match *entry {
                Feedback::HitStop { frames } => self.hit_stop(&feel, frames, impact.attacker),
                Feedback::Shake { strength, seconds, radius } => {
                    let swing = direction.unwrap_or_else(Vector3::y) * strength;
                    let impulse = Impulse::new(impact.at, swing, seconds, radius, feel.real_time());
                    feel.in_scene(self.0.scene_handle).shake.add(impulse);
                }
                Feedback::Flash { color, seconds } => {
                    self.flash(&feel, impact.target, FlashStyle::new(color, seconds), 0.0)
                }
                Feedback::Knockback { speed, lift } => {
                    let along = direction.unwrap_or_default() * speed;
                    if self.0.pools().is_in_play(impact.target) && is_finite(&[speed, lift]) {
                        knock_back(&mut self.0.scene.graph, impact.target, along, lift);
                    }
                }
                Feedback::Sound { ref sound, volume } => self.0.audio().play(sound, volume),
                Feedback::Effect { ref prefab, scale } if has_point => {
                    self.0.effects().play(prefab).at(impact.at).enlarged(scale);
                }
                Feedback::Effect { .. } => (),
            }
        }
    }

    pub(super) fn hit_stop(&mut self, feel: &FeelPlugin, frames: u32, attacker: Handle<Node>) {
        let scene = self.0.scene_handle;
        let mut animations = CatchUp::of(&self.0.scene.graph, attacker);
        let mut pools = self.0.pools();
        animations.retain(|animation| pools.is_in_play(animation.player));
        for animation in &animations {
            let (feel, player) = (feel.clone(), animation.player);
            pools.on_release(player, "catch-up", move |_| {
                feel.in_scene(scene).catch_ups.retain(|catch_up| catch_up.player != player);
            });
        }
        feel.hit_stop(frames, scene, animations);
    }

    pub(super) fn flash(
        &mut self,
        feel: &FeelPlugin,
        target: Handle<Node>,
        style: FlashStyle,
        age: f64,
    ) {
        let scene = self.0.scene_handle;
        for node in flash::visible_parts(&self.0.scene.graph, target) {
            let mut pools = self.0.pools();
            if pools.is_in_play(node) {
                feel.in_scene(scene).flashes.start(node, style, age);
                let feel = feel.clone();
                pools.on_release(node, "flash", move |graph| {
                    feel.in_scene(scene).flashes.end(node, graph);
                });
            }
        }
    }
}

/// Returns whether there is a body at or above `target`.
pub(super) fn knock_back(
    graph: &mut Graph,
    target: Handle<Node>,
    along: Vector3<f32>,
    lift: f32,
) -> bool {
    let up = |gravity: Vector3<f32>| -gravity.try_normalize(f32::EPSILON).unwrap_or(-Vector3::y());
    let (up_3d, up_2d) = (up(*graph.physics.gravity), up(graph.physics2d.gravity.push(0.0)));
    let mut is_body = |node: &Node| node.is_rigid_body() || node.is_rigid_body2d();
    let Ok(node) = graph.try_get_node_mut(graph.find_handle_up(target, &mut is_body)) else {
        return false;
    };
    if let Some(body) = node.cast_mut::<RigidBody>() {
        body.set_lin_vel(along + up_3d * lift);
    } else if let Some(body) = node.cast_mut::<dim2::rigidbody::RigidBody>() {
        body.set_lin_vel((along + up_2d * lift).xy());
    }
    true
}
