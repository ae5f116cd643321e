//! How a swarm's projectiles are shown.

use super::error::Mistakes;
use crate::macros::derives::*;
use fyrox::{
    core::{algebra::Vector2, color_gradient::ColorGradient, math::Rect},
    resource::texture::TextureResource,
};
use strum_macros::{AsRefStr, EnumString, VariantNames};

row! {
    /// How a swarm's projectiles are shown. They are not lit, and cast no shadows.
    #[non_exhaustive]
    Look "3f0c6f0e-51b7-4b53-9a55-6f1d0a7cc001" {
        /// The picture, which should point to the right. With none, each is a soft disc.
        texture: Option<TextureResource>,
        /// The part of the texture that is used, from 0 to 1.
        region: Rect<f32> = Rect::new(0.0, 0.0, 1.0, 1.0),
        /// Frames across the region, for a flipbook.
        #[reflect(min_value = 1.0, max_value = 256.0, step = 1.0)]
        columns: u32 = 1,
        /// Frames down the region.
        #[reflect(min_value = 1.0, max_value = 256.0, step = 1.0)]
        rows: u32 = 1,
        /// How fast the flipbook loops. With 0 it plays once over a projectile's life.
        #[reflect(min_value = 0.0, max_value = 240.0, step = 1.0)]
        frames_per_second: f32,
        /// The colour from birth to the end of life. With no points it is white.
        color: ColorGradient,
        /// Length and width at birth, in metres.
        size: Vector2<f32> = Vector2::new(0.3, 0.3),
        /// What the size is multiplied by at the end of life. The radius that hits stays the same.
        #[reflect(min_value = 0.0, max_value = 100.0, step = 0.1)]
        end_scale: f32 = 1.0,
        /// Camera: always upright. Motion: turned to point where it flies.
        facing: Facing,
        /// 0 covers what is behind it, and 1 adds its light to that.
        #[reflect(min_value = 0.0, max_value = 1.0, step = 0.1)]
        glow: f32,
    }
}

/// How a projectile's picture is turned. It always lies flat to the camera.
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
)]
#[type_uuid(id = "3f0c6f0e-51b7-4b53-9a55-6f1d0a7cc002")]
#[non_exhaustive]
pub enum Facing {
    /// Upright on the screen.
    #[default]
    Camera,
    /// With its right side forward.
    Motion,
}

impl Look {
    pub(super) fn check(&self, mistakes: &mut Mistakes) {
        let Rect { position, size } = self.region;
        mistakes.finite("Region", &[position.x, position.y, size.x, size.y]);
        mistakes.within("Columns", self.columns as f32, 1.0..=256.0);
        mistakes.within("Rows", self.rows as f32, 1.0..=256.0);
        mistakes.not_negative("Frames Per Second", &[self.frames_per_second]);
        mistakes.not_negative("Size", self.size.as_slice());
        for point in self.color.points() {
            mistakes.finite("Color", &[point.location()]);
        }
        mistakes.not_negative("End Scale", &[self.end_scale]);
        mistakes.within("Glow", self.glow, 0.0..=1.0);
    }

    /// The farthest that any picture reaches from its projectile.
    pub(super) fn reach(&self) -> f32 {
        self.size.norm() * self.end_scale.max(1.0) / 2.0
    }
}
