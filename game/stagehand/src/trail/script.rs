//! What a designer sets up for a trail.

use super::{ribbon::RibbonId, Trails};
use crate::{context::required, macros::derives::*, owner::Owner, space::is_finite};
use fyrox::{
    core::{
        algebra::Vector3,
        color::Color,
        color_gradient::{ColorGradient, GradientPoint},
        math::curve::{Curve, CurveKey, CurveKeyKind},
    },
    plugin::error::GameResult,
    resource::texture::TextureResource,
    script::{ScriptContext, ScriptTrait},
};

script! {
    /// Leaves a ribbon behind its node. The ribbon faces the camera, and is not lit.
    Trail "3f0c6f0e-51b7-4b53-9a55-6f1d0a7ce010" {
        /// Whether it is being drawn out. What has been left fades either way.
        emitting: bool = true,
        /// Seconds of game time that each part of it lasts.
        #[reflect(min_value = 0.01, max_value = 60.0, step = 0.05)]
        seconds: f32 = 0.3,
        /// Metres across.
        #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.05)]
        width: f32 = 0.2,
        /// What the width is multiplied by, from the node at 0 to the end of life at 1.
        width_over_life: Curve = taper(),
        /// The colour from the node to the end of life. With no points it is white.
        color: ColorGradient = fade(),
        /// A picture stretched along it, with its left side at the node. With none, its edges are soft.
        texture: Option<TextureResource>,
        /// 0 covers what is behind it, and 1 adds its light to that.
        #[reflect(min_value = 0.0, max_value = 1.0, step = 0.1)]
        glow: f32,
        /// Where it starts, in the node's own space.
        offset: Vector3<f32>,
        /// Metres between its corners. Less is smoother, and costs more.
        #[reflect(min_value = 0.0, max_value = 100.0, step = 0.05)]
        spacing: f32 = 0.1,
        /// A move of more metres than this in one frame is a jump, and leaves no ribbon. With 0, none is.
        #[reflect(min_value = 0.0, max_value = 10_000.0, step = 1.0)]
        jump_distance: f32 = 10.0,
    }
    running {
        ribbon: RibbonId,
    }
}

fn taper() -> Curve {
    Curve::from([0.0, 1.0].map(|at| CurveKey::new(at, 1.0 - at, CurveKeyKind::Linear)).to_vec())
}

fn fade() -> ColorGradient {
    let mut gradient = ColorGradient::new();
    gradient.add_point(GradientPoint::new(0.0, Color::WHITE));
    gradient.add_point(GradientPoint::new(1.0, Color::WHITE.with_new_alpha(0)));
    gradient
}

impl Trail {
    /// Whether the two draw the same ribbon.
    pub(super) fn looks_like(&self, other: &Self) -> bool {
        let numbers =
            |it: &Self| [*it.seconds, *it.width, *it.glow, *it.spacing, *it.jump_distance];
        numbers(self) == numbers(other)
            && (&self.offset, &self.texture) == (&other.offset, &other.texture)
            && self.color == other.color
            && self.width_over_life.keys() == other.width_over_life.keys()
    }

    pub(crate) fn mistake(&self) -> Option<String> {
        let is_amount = |number: f32| number.is_finite() && number >= 0.0;
        let fields = [
            ("Seconds", is_amount(*self.seconds) && *self.seconds > 0.0),
            ("Width", is_amount(*self.width)),
            ("Glow", is_amount(*self.glow)),
            ("Offset", is_finite(&*self.offset)),
            ("Spacing", is_amount(*self.spacing)),
            ("Jump Distance", is_amount(*self.jump_distance)),
        ];
        let (field, _) = fields.into_iter().find(|(_, is_sound)| !is_sound)?;
        Some(format!(
            "Trail field {field}: it is too small, NaN or infinite, so no trail is drawn."
        ))
    }
}

impl ScriptTrait for Trail {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let Some(trails) = required::<Trails>(&ctx.plugins) else { return Ok(()) };
        if !*self.emitting || trails.feed(ctx.scene_handle, self.ribbon, self) {
            return Ok(());
        }
        let trails = trails.clone();
        match self.mistake() {
            None => self.ribbon = trails.begin(Owner::of(ctx), self),
            Some(mistake) => {
                let node = ctx.scene.graph[ctx.handle].name();
                trails.log_once(format!("Node \"{node}\": {mistake}"));
            }
        }
        Ok(())
    }
}
