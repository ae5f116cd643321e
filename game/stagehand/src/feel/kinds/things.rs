//! The kinds that put something into the world: a sound, an effect or a decal.

use super::prelude::*;
use crate::{
    audio::{PlaySound, SoundEffect},
    vfx::EffectAccess,
};
use fyrox::{
    core::algebra::UnitQuaternion,
    resource::model::{ModelResource, ModelResourceExtension},
    scene::decal,
};
use serde::{Deserialize, Serialize};
use strum_macros::{AsRefStr, EnumString, VariantNames};

kind! {
    /// Plays a sound effect.
    Sound "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c502d" {
        /// Where it is heard from.
        place: SoundPlace,
        /// The sound. The list's intensity multiplies its volume, up to twice.
        sound: SoundEffect,
    }
}

/// Where the sound of an entry is heard from.
#[derive(
    Visit,
    Reflect,
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
    Serialize,
    Deserialize,
)]
#[type_uuid(id = "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c5016")]
#[non_exhaustive]
pub enum SoundPlace {
    /// The point of the impact.
    #[default]
    AtImpact,
    /// The target, wherever that goes.
    OnTarget,
    /// It has no place.
    Everywhere,
}

impl FeedbackKind for Sound {
    fn play(&self, ctx: &mut CueContext) -> GameResult {
        let (impact, factor) = (ctx.impact, ctx.intensity.min(2.0));
        let sound = PlaySound::new(&self.sound, ctx.caller()).louder(factor);
        let sound = match self.place {
            SoundPlace::AtImpact => sound.at(impact.at),
            SoundPlace::OnTarget => sound.at(impact.at).following(impact.target),
            SoundPlace::Everywhere => sound,
        };
        let sound = sound.handle();
        ctx.note(Started::Sound(sound));
        Ok(())
    }
}

kind! {
    /// Plays an effect at the impact.
    Effect "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c502e" {
        /// The effect. It needs a pool.
        #[serde(with = "crate::text_file::named::file")]
        prefab: Option<ModelResource>,
        /// Its scale, where 1 is as made. The list's intensity multiplies it.
        #[reflect(min_value = 0.0, max_value = 100.0, step = 0.1)]
        scale: f32 = 1.0,
        /// Move it with the target.
        follows_target: bool,
    }
}

/// The editor has no pools, so there a plain copy is made. Returns whether this is the editor.
fn rehearse(prefab: &Option<ModelResource>, scale: f32, ctx: &mut CueContext) -> bool {
    let Some(rehearsing) = ctx.feel.rehearsing() else { return false };
    if let Some(prefab) = prefab.as_ref().filter(|prefab| prefab.is_ok()) {
        let copy = prefab.instantiate(ctx.scene);
        ctx.scene.graph.link_nodes(copy, rehearsing.parent);
        let transform = ctx.scene.graph[copy].local_transform_mut();
        let scale = **transform.scale() * scale;
        transform.set_position(ctx.impact.at).set_scale(scale);
        ctx.lasts(2.0);
    }
    true
}

impl FeedbackKind for Effect {
    fn play(&self, ctx: &mut CueContext) -> GameResult {
        let (impact, scale) = (ctx.impact, self.scale * ctx.intensity);
        if self.prefab.is_none() || !is_finite(&impact.at) || rehearse(&self.prefab, scale, ctx) {
            return Ok(());
        }
        let followed = if self.follows_target { impact.target } else { Handle::NONE };
        let effect = ctx.effects().play(&self.prefab).at(impact.at).enlarged(scale);
        let effect = effect.following(followed).handle();
        ctx.note(Started::Effect(effect));
        Ok(())
    }
}

kind! {
    /// Leaves a mark at the impact, which fades. It is an effect, so caps and quality apply to it.
    Decal "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c502f" {
        /// A pooled prefab. One with a Decal node is cast along the impact, or downwards if that has no
        /// direction. A rectangle or sprite stays as it is turned.
        #[serde(with = "crate::text_file::named::file")]
        prefab: Option<ModelResource>,
        /// Its scale, where 1 is as made. The list's intensity multiplies it.
        #[reflect(min_value = 0.0, max_value = 100.0, step = 0.1)]
        scale: f32 = 1.0,
        /// Seconds of game time that it stays.
        #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.5)]
        seconds: f32 = 6.0,
        /// How many of the last of those it fades in.
        #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.5)]
        fade: f32 = 2.0,
    }
}

impl Decal {
    fn is_cast(&self) -> Option<bool> {
        let prefab = self.prefab.as_ref()?.state();
        let graph = &prefab.data_ref()?.get_scene().graph;
        let has_decal = graph.linear_iter().any(|node| node.cast::<decal::Decal>().is_some());
        Some(has_decal)
    }
}

impl FeedbackKind for Decal {
    fn play(&self, ctx: &mut CueContext) -> GameResult {
        let (impact, scale) = (ctx.impact, self.scale * ctx.intensity);
        if self.prefab.is_none() || !is_finite(&impact.at) || rehearse(&self.prefab, scale, ctx) {
            return Ok(());
        }
        let mut effect = ctx.effects().play(&self.prefab).at(impact.at).enlarged(scale);
        if self.is_cast() == Some(true) && impact.direction != Vector3::zeros() {
            // A decal is cast down its Y axis. Straight up has no shortest turn from that.
            let turn = UnitQuaternion::rotation_between(&-Vector3::y(), &impact.direction);
            let upside_down = || UnitQuaternion::new(Vector3::x() * std::f32::consts::PI);
            effect = effect.rotated(turn.unwrap_or_else(upside_down));
        }
        let effect = effect.fading(self.seconds, self.fade).handle();
        ctx.note(Started::Effect(effect));
        Ok(())
    }
}
