//! The values that can be tweened, each as four numbers that hold it exactly, and their arithmetic.

use super::TweenValue;
use fyrox::{
    core::{
        algebra::{Quaternion, UnitQuaternion, Vector2, Vector3, Vector4},
        color::Color,
    },
    gui::{brush::Brush, style::StyledProperty},
};
use std::any::Any;

pub(super) type Value = Vector4<f64>;

/// Which of a value's four numbers a tween changes.
pub(super) type Parts = [bool; 4];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    /// With this many parts. A number has one.
    Vector(usize),
    Rotation,
    Color,
}

pub(super) trait Tweened {
    fn value_shape(&self) -> Shape;
    fn value(&self) -> Value;
    fn put(&mut self, value: Value);
}

/// Lists the types that can be tweened, each with its shape and its ways to and from a value.
macro_rules! tweened {
    ($($($kind:ty),+: $shape:expr, |$it:ident| $get:expr, |$value:ident| $put:expr;)*) => {
        $($(impl Tweened for $kind {
            fn value_shape(&self) -> Shape {
                $shape
            }

            #[allow(clippy::unnecessary_cast)]
            fn value(&self) -> Value {
                let $it = self;
                $get
            }

            #[allow(clippy::unnecessary_cast)]
            fn put(&mut self, $value: Value) {
                *self = $put;
            }
        })+)*

        pub(super) fn shape_of(field: &dyn Any) -> Option<Shape> {
            $($(if let Some(field) = field.downcast_ref::<$kind>() {
                return Some(field.value_shape());
            })+)*
            solid_color(field.downcast_ref()?).map(|_| Shape::Color)
        }

        pub(super) fn as_tweened(field: &mut dyn Any) -> Option<&mut dyn Tweened> {
            let id = (*field).type_id();
            $($(if id == std::any::TypeId::of::<$kind>() {
                return Some(field.downcast_mut::<$kind>()?);
            })+)*
            match &mut field.downcast_mut::<StyledProperty<Brush>>()?.property {
                Brush::Solid(color) => Some(color),
                _ => None,
            }
        }
    };
}

tweened! {
    f32, f64: Shape::Vector(1), |it| Value::x() * *it as f64, |value| value.x as Self;
    Color: Shape::Color,
        |it| Vector4::new(it.r, it.g, it.b, it.a).cast::<f64>() / 255.0,
        |value| {
            let bytes = value.map(|part| (part * 255.0 + 0.5) as u8);
            Self::from_rgba(bytes.x, bytes.y, bytes.z, bytes.w)
        };
    Vector3<f32>: Shape::Vector(3), |it| it.push(0.0).cast(), |value| value.xyz().cast();
    Vector2<f32>: Shape::Vector(2), |it| it.push(0.0).push(0.0).cast(), |value| value.xy().cast();
    Vector4<f32>: Shape::Vector(4), |it| it.cast(), |value| value.cast();
    UnitQuaternion<f32>: Shape::Rotation,
        |it| it.coords.cast(),
        |value| Self::new_unchecked(Quaternion::from(value.cast::<f32>()));
    // A widget's opacity. With none, it is opaque.
    Option<f32>: Shape::Vector(1),
        |it| Value::new(it.unwrap_or(1.0).into(), f64::from(it.is_none()), 0.0, 0.0),
        |value| Some(value.x as f32).filter(|&number| number != 1.0 || value.y == 0.0);
    u8, u16, u32, u64, usize, i8, i16, i32, i64: Shape::Vector(1),
        |it| Value::x() * *it as f64,
        |value| value.x.round() as Self;
}

fn solid_color(brush: &StyledProperty<Brush>) -> Option<Color> {
    match brush.property {
        Brush::Solid(color) => Some(color),
        _ => None,
    }
}

fn rotation(value: Value) -> UnitQuaternion<f64> {
    UnitQuaternion::new_normalize(Quaternion::from(value))
}

impl Shape {
    /// The number of the part that a letter names.
    pub fn part_named(self, name: &str) -> Option<usize> {
        let letters = match self {
            Self::Vector(1) => &[],
            Self::Vector(count) => &["x", "y", "z", "w"][..count],
            Self::Rotation => &["x", "y", "z"],
            Self::Color => &["r", "g", "b", "a"],
        };
        letters.iter().position(|letter| letter.eq_ignore_ascii_case(name))
    }

    /// A tween's value as an amount for this shape, and the parts that it is for. For a rotation the
    /// amount is in degrees.
    pub fn fit(
        self,
        value: TweenValue,
        part: Option<usize>,
    ) -> Result<(Value, Parts), &'static str> {
        let parts: Parts = std::array::from_fn(|at| match (self, part) {
            (Self::Rotation, _) | (Self::Color, None) => true,
            (_, Some(part)) => at == part,
            (Self::Vector(count), None) => at < count,
        });
        let amount = match (value, self, part) {
            (TweenValue::Number(number), _, Some(part)) => Value::ith(part, number.into()),
            (TweenValue::Number(number), Self::Rotation, _) => Value::ith(2, number.into()),
            (TweenValue::Number(number), Self::Vector(_), _) => Value::repeat(number.into()),
            (_, _, Some(_)) | (_, Self::Vector(1), _) => return Err("its Value must be a Number"),
            (TweenValue::Color(color), Self::Color, _) => color.value(),
            (_, Self::Color, _) => return Err("its Value must be a Color"),
            (TweenValue::Vector4(vector), Self::Vector(4), _) => vector.value(),
            (_, Self::Vector(4), _) => return Err("its Value must be a Vector4 or a Number"),
            (TweenValue::Vector(vector), _, _) => vector.value(),
            _ => return Err("its Value must be a Vector or a Number"),
        };
        Ok((amount, parts))
    }

    /// An amount as a value.
    pub fn value_of(self, amount: Value) -> Value {
        if self != Self::Rotation {
            return amount;
        }
        let radians = amount.map(f64::to_radians);
        UnitQuaternion::from_euler_angles(radians.x, radians.y, radians.z).coords
    }

    pub fn add(self, value: Value, more: Value) -> Value {
        match self {
            Self::Rotation => (rotation(value) * rotation(more)).coords,
            _ => value + more,
        }
    }

    /// What must be added to `from` to make `to`.
    pub fn difference(self, from: Value, to: Value) -> Value {
        match self {
            Self::Rotation => (rotation(from).inverse() * rotation(to)).coords,
            _ => to - from,
        }
    }

    /// A `share` beyond 0 or 1 overshoots.
    pub fn between(self, from: Value, to: Value, share: f64) -> Value {
        match self {
            Self::Rotation => {
                let turn = rotation(self.difference(from, to)).scaled_axis();
                (rotation(from) * UnitQuaternion::new(turn * share)).coords
            }
            _ => from * (1.0 - share) + to * share,
        }
    }
}

/// `value`, with those `parts` of `other`.
pub(super) fn with_parts(value: Value, other: Value, parts: Parts) -> Value {
    Value::from_fn(|at, _| if parts[at] { other[at] } else { value[at] })
}
