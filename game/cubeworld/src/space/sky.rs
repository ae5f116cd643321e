//! The colour of the sky, by the height of the star and of the viewer.

use glam::Vec3;

/// Degrees between up and the star at each of an [`Atmosphere`]'s gradients.
const ANGLES: [f32; 5] = [0.0, 70.0, 90.0, 110.0, 180.0];
/// The share of the atmosphere's height at which the sky begins to fade.
const THINNING: f32 = 0.45;

/// Metres above an airless body by which glows have faded in.
const AIRLESS_HEIGHT: f32 = 60.0;

/// The sky's colours overhead and at the horizon, in sRGB from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gradient {
    /// Overhead.
    pub top: Vec3,
    /// At the horizon and below.
    pub bottom: Vec3,
}

impl Gradient {
    fn lerp(self, other: Self, share: f32) -> Self {
        Self { top: self.top.lerp(other.top, share), bottom: self.bottom.lerp(other.bottom, share) }
    }
}

/// The air of a kind of planet. The default is none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Atmosphere {
    /// Metres above the cube at which the air ends; 0 for an airless body.
    pub height: f32,
    /// The sky with the star 0°, 70°, 90°, 110° and 180° from up.
    pub gradients: [Gradient; 5],
}

/// What is seen overhead from one place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sky {
    /// The sky's colours, already faded by height: black in space.
    pub gradient: Gradient,
    /// The direction of the gradient's top, in the body's axes.
    pub up: Vec3,
    /// How brightly other bodies' air glows: from 0 on the ground to 1 in space.
    pub glows: f32,
    /// How brightly the stars show, from 0 to 1.
    pub stars: f32,
}

impl Atmosphere {
    /// The sky at `eye`, over a body `size` across whose star lies along `to_star`. Both vectors
    /// are in the body's axes.
    pub fn sky(&self, size: u32, eye: Vec3, to_star: Vec3) -> Sky {
        // The zone's up in the middle of a face, which turns smoothly over the edges.
        let up = eye.normalize_or(Vec3::Y).map(|part| part.powi(5)).normalize();
        let angle = up.cross(to_star).length().atan2(up.dot(to_star)).to_degrees();
        let span = ANGLES[1..4].iter().take_while(|&&edge| angle > edge).count();
        let share = (angle - ANGLES[span]) / (ANGLES[span + 1] - ANGLES[span]);
        let full = self.gradients[span].lerp(self.gradients[span + 1], share);

        let height = eye.abs().max_element() - size as f32 / 2.0;
        let airless = self.height <= 0.0;
        let aloft =
            ramp(THINNING, 1.0, height / if airless { AIRLESS_HEIGHT } else { self.height });
        let thin = if airless { 1.0 } else { aloft };
        Sky {
            gradient: full.lerp(Gradient::default(), thin),
            up,
            glows: aloft,
            stars: thin.max(ramp(ANGLES[2], ANGLES[3], angle)),
        }
    }
}

/// Rises smoothly from 0 at `low` to 1 at `high`.
fn ramp(low: f32, high: f32, value: f32) -> f32 {
    let share = ((value - low) / (high - low)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
