//! How a tween speeds up and slows down.

use crate::macros::derives::*;
use fyrox::core::math::curve::{Curve, CurveKey, CurveKeyKind};
use serde::{Deserialize, Serialize};
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// Declares [`Ease`] from its variants, each with its function.
macro_rules! eases {
    ($($(#[$meta:meta])* $variant:ident $function:ident,)*) => {
        /// How a tween speeds up and slows down. An `In` starts slowly, and an `Out` ends slowly.
        #[derive(Visit, Reflect, Debug, Clone, Default, PartialEq, TypeUuidProvider)]
        #[derive(AsRefStr, EnumString, VariantNames, Serialize, Deserialize)]
        #[type_uuid(id = "3f0c6f0e-51b7-4b53-9a55-6f1d0a7ce000")]
        #[non_exhaustive]
        pub enum Ease {
            $(
                #[doc = concat!("The easing `", stringify!($function), "`.")]
                $(#[$meta])*
                $variant,
            )*
            /// A curve of your own.
            Curve {
                /// How far the change has got, from time 0 to time 1. It should go from 0 to 1.
                #[strum(default_with = "straight_line")]
                #[serde(with = "keys")]
                curve: Curve,
            },
        }

        impl Ease {
            /// How far a change has got when the share `time` of its length has passed.
            pub fn at(&self, time: f32) -> f32 {
                match self {
                    Self::Curve { curve } if !curve.is_empty() => curve.value_at(time),
                    // Some easings miss their ends by a rounding error.
                    _ if time <= 0.0 => 0.0,
                    _ if time >= 1.0 => 1.0,
                    $(Self::$variant => simple_easing::$function(time),)*
                    Self::Curve { .. } => time,
                }
            }
        }
    };
}

eases! {
    Linear linear,
    SineIn sine_in, SineOut sine_out, SineInOut sine_in_out,
    QuadIn quad_in, #[default] QuadOut quad_out, QuadInOut quad_in_out,
    CubicIn cubic_in, CubicOut cubic_out, CubicInOut cubic_in_out,
    QuartIn quart_in, QuartOut quart_out, QuartInOut quart_in_out,
    QuintIn quint_in, QuintOut quint_out, QuintInOut quint_in_out,
    ExpoIn expo_in, ExpoOut expo_out, ExpoInOut expo_in_out,
    CircIn circ_in, CircOut circ_out, CircInOut circ_in_out,
    BackIn back_in, BackOut back_out, BackInOut back_in_out,
    ElasticIn elastic_in, ElasticOut elastic_out, ElasticInOut elastic_in_out,
    BounceIn bounce_in, BounceOut bounce_out, BounceInOut bounce_in_out,
}

impl From<Curve> for Ease {
    fn from(curve: Curve) -> Self {
        Self::Curve { curve }
    }
}

fn straight_line() -> Curve {
    Curve::from([0.0, 1.0].map(|at| CurveKey::new(at, at, CurveKeyKind::Linear)).to_vec())
}

/// A curve in a text file: `[(0, 0, Linear), (1, 1, Cubic(0, 0))]`.
mod keys {
    use super::*;

    #[derive(Serialize, Deserialize)]
    enum Kind {
        Constant,
        Linear,
        Cubic(f32, f32),
    }

    pub fn serialize<S: serde::Serializer>(curve: &Curve, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(curve.keys().iter().map(|key| {
            let kind = match key.kind {
                CurveKeyKind::Constant => Kind::Constant,
                CurveKeyKind::Linear => Kind::Linear,
                CurveKeyKind::Cubic { left_tangent, right_tangent } => {
                    Kind::Cubic(left_tangent, right_tangent)
                }
            };
            (key.location, key.value, kind)
        }))
    }

    pub fn deserialize<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Curve, D::Error> {
        let mut keys = Vec::new();
        for (location, value, kind) in Vec::<(f32, f32, Kind)>::deserialize(from)? {
            let kind = match kind {
                Kind::Constant => CurveKeyKind::Constant,
                Kind::Linear => CurveKeyKind::Linear,
                Kind::Cubic(left_tangent, right_tangent) => {
                    CurveKeyKind::Cubic { left_tangent, right_tangent }
                }
            };
            if !location.is_finite() {
                return Err(serde::de::Error::custom("a key's time is not a number"));
            }
            keys.push(CurveKey::new(location, value, kind));
        }
        Ok(Curve::from(keys))
    }
}
