//! A tween as data, for the inspector and for code.

use super::Ease;
use crate::{macros::derives::*, space::is_finite};
use fyrox::core::{
    algebra::{UnitQuaternion, Vector2, Vector3, Vector4},
    color::Color,
    ImmutableString,
};
use serde::{Deserialize, Serialize};
use strum_macros::{AsRefStr, EnumString, VariantNames};

row! {
    /// One change of one property over time.
    #[derive(Serialize, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    #[non_exhaustive]
    Tween "3f0c6f0e-51b7-4b53-9a55-6f1d0a7ce001" {
        /// What changes: position, rotation, scale, or a field such as color or intensity. Add .x or .a
        /// for one part. A script's field may have the script's name in front: Door.openness.
        property: ImmutableString = "position".into(),
        /// To and By last. From, Pulse and Punch leave the value as it would have been.
        change: Change,
        /// A rotation is in degrees about X, Y and Z. One part of a colour is from 0 to 1.
        value: TweenValue,
        /// How long it takes.
        #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.05)]
        seconds: f32 = 0.3,
        /// Seconds that it waits first.
        #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.05)]
        delay: f32,
        /// How it speeds up and slows down. A Punch has none.
        ease: Ease,
        /// Go on at full speed through pauses, hit-stops and slow motion.
        real_time: bool,
    }
}

/// What a tween does with its value.
#[derive(
    Visit,
    Reflect,
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
    Serialize,
    Deserialize,
)]
#[type_uuid(id = "3f0c6f0e-51b7-4b53-9a55-6f1d0a7ce002")]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub enum Change {
    /// Goes to the value, and stays. It takes over from the lasting tweens that came before it.
    #[default]
    To,
    /// Adds the value, and that stays.
    By,
    /// Starts at the value, and comes to where it would have been.
    From,
    /// Goes to the value and back.
    Pulse,
    /// Jumps by the value, and springs back. For a scale, 0.2 is a fifth larger.
    Punch {
        /// Times that it swings to and fro.
        #[reflect(min_value = 0.0, max_value = 100.0, step = 0.5)]
        #[strum(default_with = "usual_swings")]
        swings: f32,
    },
}

fn usual_swings() -> f32 {
    1.5
}

impl Change {
    pub(super) fn lasts(self) -> bool {
        matches!(self, Self::To | Self::By)
    }
}

/// The value of a tween. Code gets one with `into`.
#[derive(
    Visit,
    Reflect,
    Debug,
    Clone,
    Copy,
    PartialEq,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
    Serialize,
    Deserialize,
)]
#[type_uuid(id = "3f0c6f0e-51b7-4b53-9a55-6f1d0a7ce003")]
#[non_exhaustive]
pub enum TweenValue {
    /// For a number, for one part, or for every part of a vector. A rotation takes it about Z.
    Number(
        /// The number. An angle is in degrees.
        #[reflect(display_name = "Number")]
        f32,
    ),
    /// For a vector or a rotation. A vector of two parts takes X and Y.
    Vector(
        /// X, Y and Z. Angles are in degrees.
        #[reflect(display_name = "Vector")]
        Vector3<f32>,
    ),
    /// For a vector of four parts.
    Vector4(
        /// X, Y, Z and W.
        #[reflect(display_name = "Vector")]
        Vector4<f32>,
    ),
    /// For a colour.
    Color(
        /// The colour, with its opacity.
        #[reflect(display_name = "Color")]
        #[serde(with = "rgba")]
        Color,
    ),
}

impl Default for TweenValue {
    fn default() -> Self {
        Self::Vector(Vector3::zeros())
    }
}

impl From<f32> for TweenValue {
    fn from(number: f32) -> Self {
        Self::Number(number)
    }
}

impl From<Vector2<f32>> for TweenValue {
    fn from(vector: Vector2<f32>) -> Self {
        Self::Vector(vector.push(0.0))
    }
}

impl From<Vector3<f32>> for TweenValue {
    fn from(vector: Vector3<f32>) -> Self {
        Self::Vector(vector)
    }
}

impl From<Vector4<f32>> for TweenValue {
    fn from(vector: Vector4<f32>) -> Self {
        Self::Vector4(vector)
    }
}

impl From<UnitQuaternion<f32>> for TweenValue {
    fn from(rotation: UnitQuaternion<f32>) -> Self {
        let mut rotation = rotation.cast::<f64>();
        rotation.renormalize();
        let (x, y, z) = rotation.euler_angles();
        Self::Vector(Vector3::new(x, y, z).map(f64::to_degrees).cast())
    }
}

impl From<Color> for TweenValue {
    fn from(color: Color) -> Self {
        Self::Color(color)
    }
}

impl Tween {
    fn new(change: Change, property: &str, value: impl Into<TweenValue>) -> Self {
        Self { property: property.into(), change, value: value.into(), ..Self::default() }
    }

    /// Goes to `value`, and stays. See [`Change::To`].
    pub fn to(property: &str, value: impl Into<TweenValue>) -> Self {
        Self::new(Change::To, property, value)
    }

    /// Adds `value`, and that stays.
    pub fn by(property: &str, value: impl Into<TweenValue>) -> Self {
        Self::new(Change::By, property, value)
    }

    /// Starts at `value`, and comes to where the property would have been.
    pub fn from(property: &str, value: impl Into<TweenValue>) -> Self {
        Self::new(Change::From, property, value)
    }

    /// Goes to `value` and back.
    pub fn pulse(property: &str, value: impl Into<TweenValue>) -> Self {
        Self::new(Change::Pulse, property, value)
    }

    /// Jumps by `value`, and springs back. See [`Change::Punch`].
    pub fn punch(property: &str, value: impl Into<TweenValue>) -> Self {
        Self::new(Change::Punch { swings: usual_swings() }, property, value)
    }

    /// Sets how long it takes. The default is 0.3 s.
    #[must_use]
    pub fn seconds(self, seconds: f32) -> Self {
        Self { seconds, ..self }
    }

    /// Makes it wait this many seconds first.
    #[must_use]
    pub fn after(self, delay: f32) -> Self {
        Self { delay, ..self }
    }

    /// Sets the easing, or one of the engine's curves. The default is [`Ease::QuadOut`].
    #[must_use]
    pub fn ease(self, ease: impl Into<Ease>) -> Self {
        Self { ease: ease.into(), ..self }
    }

    /// Lets it go on at full speed through pauses, hit-stops and slow motion.
    #[must_use]
    pub fn on_real_time(self) -> Self {
        Self { real_time: true, ..self }
    }

    /// What is wrong with it, whatever it is played on.
    pub(crate) fn mistake(&self) -> Option<&'static str> {
        let is_value_finite = match &self.value {
            TweenValue::Number(number) => number.is_finite(),
            TweenValue::Vector(vector) => is_finite(vector),
            TweenValue::Vector4(vector) => is_finite(vector),
            TweenValue::Color(_) => true,
        };
        let is_time = |seconds: f32| seconds.is_finite() && seconds >= 0.0;
        if self.property.trim().is_empty() {
            Some("its Property is empty")
        } else if !is_value_finite {
            Some("its Value is NaN or infinite")
        } else if !is_time(self.seconds) || !is_time(self.delay) {
            Some("its Seconds or Delay is negative, NaN or infinite")
        } else {
            None
        }
    }
}

row! {
    /// How often a list of tweens is played.
    #[derive(Copy, Serialize, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    #[non_exhaustive]
    Repeat "3f0c6f0e-51b7-4b53-9a55-6f1d0a7ce004" {
        /// Times that the list is gone through. With 0 it goes on until it is stopped.
        #[reflect(min_value = 0.0, max_value = 100_000.0, step = 1.0)]
        times: u32 = 1,
        /// Go through it backwards every second time.
        back_and_forth: bool,
    }
}

impl Repeat {
    /// One time through.
    pub const ONCE: Self = Self::times(1);
    /// Until it is stopped.
    pub const FOREVER: Self = Self::times(0);

    /// This many times through. 0 is [`Self::FOREVER`].
    pub const fn times(times: u32) -> Self {
        Self { times, back_and_forth: false }
    }

    /// Every second time goes backwards.
    #[must_use]
    pub const fn back_and_forth(self) -> Self {
        Self { back_and_forth: true, ..self }
    }
}

/// A colour in a text file: `(255, 128, 0, 255)`.
pub(crate) mod rgba {
    use super::*;

    pub fn serialize<S: serde::Serializer>(color: &Color, to: S) -> Result<S::Ok, S::Error> {
        [color.r, color.g, color.b, color.a].serialize(to)
    }

    pub fn deserialize<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Color, D::Error> {
        let [r, g, b, a] = Deserialize::deserialize(from)?;
        Ok(Color::from_rgba(r, g, b, a))
    }
}
