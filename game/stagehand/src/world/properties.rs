//! What a save holds of a node itself: its place, and those of its properties that are plain values.

use super::animation;
use fyrox::{
    core::{
        algebra::{Quaternion, UnitQuaternion, Vector2, Vector3},
        arrayvec::ArrayVec,
        color::Color,
        math::Rect,
        reflect::Reflect,
        variable::InheritableVariable,
    },
    scene::{
        base::Base,
        collider::{BitMask, InteractionGroups},
        node::Node,
        rigidbody::RigidBodyType,
        sound::Status,
    },
};
use std::{any::Any, borrow::Cow, fmt, str::FromStr};

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Value<'a> {
    Numbers(ArrayVec<f32, 4>),
    Wholes(ArrayVec<u32, 4>),
    Flag(bool),
    Text(Cow<'a, str>),
}

impl Value<'_> {
    #[inline]
    pub fn numbers(numbers: &[f32]) -> Self {
        Self::Numbers(numbers.iter().copied().collect())
    }

    pub fn into_owned(self) -> Value<'static> {
        match self {
            Self::Numbers(numbers) => Value::Numbers(numbers),
            Self::Wholes(wholes) => Value::Wholes(wholes),
            Self::Flag(flag) => Value::Flag(flag),
            Self::Text(text) => Value::Text(text.into_owned().into()),
        }
    }

    /// As `==`. Most texts are empty, and the C library is slow to compare two that have no address.
    #[inline]
    pub fn is_same_as(&self, other: &Value) -> bool {
        match (self, other) {
            (Self::Text(text), Value::Text(other)) if text.is_empty() => other.is_empty(),
            _ => self == other,
        }
    }

    pub fn is_finite(&self) -> bool {
        !matches!(self, Self::Numbers(numbers) if !crate::space::is_finite(numbers))
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words: Vec<String> = match self {
            Self::Numbers(numbers) => numbers.iter().map(f32::to_string).collect(),
            Self::Wholes(wholes) => wholes.iter().map(u32::to_string).collect(),
            Self::Flag(flag) => return flag.fmt(f),
            Self::Text(text) => return text.fmt(f),
        };
        f.write_str(&words.join(" "))
    }
}

/// A property's name, in two parts that are not joined until they must be: `animation ` and `run`.
#[derive(Clone, Copy)]
pub(super) struct Name<'a>(pub &'static str, pub &'a str);

impl Name<'_> {
    pub fn is(self, whole: &str) -> bool {
        whole.strip_prefix(self.0) == Some(self.1)
    }

    pub fn joined(self) -> String {
        [self.0, self.1].concat()
    }
}

/// Gives `sink` each property, always in the same order.
pub(super) fn read(node: &Node, sink: &mut impl FnMut(Name, Value)) {
    let transform = node.local_transform();
    sink(Name("", "position"), transform.position().value());
    sink(Name("", "rotation"), Value::numbers(transform.rotation().coords.as_slice()));
    sink(Name("", "scale"), transform.scale().value());
    sink(Name("", "enabled"), Value::Flag(node.is_enabled()));
    sink(Name("", "visibility"), Value::Flag(node.visibility()));
    sink(Name("", "lifetime"), Value::numbers(node.lifetime().as_slice()));
    sink(Name("", "tag"), Value::Text(node.tag().into()));
    read_fields(node, sink);
    animation::read(node, sink);
}

/// `None` if the node has no such property, or `text` is not of its type.
pub(super) fn write(node: &mut Node, name: &str, text: &str) -> Option<()> {
    match name {
        "position" => _ = node.local_transform_mut().set_position(Plain::parse(text)?),
        "rotation" => {
            let rotation = UnitQuaternion::new_unchecked(Quaternion::from(floats::<4>(text)?));
            node.local_transform_mut().set_rotation(rotation);
        }
        "scale" => _ = node.local_transform_mut().set_scale(Plain::parse(text)?),
        "enabled" => _ = node.set_enabled(text.parse().ok()?),
        "visibility" => _ = node.set_visibility(text.parse().ok()?),
        "lifetime" => _ = node.set_lifetime(Plain::parse(text)),
        "tag" => _ = node.set_tag(text.to_owned()),
        _ if name.contains(' ') => animation::write(node, name, text)?,
        _ => write_field(node, name, text)?,
    }
    Some(())
}

/// A light or a flipbook has most of its properties in such a field.
fn is_inner_node(name: &str, value: &dyn Any) -> bool {
    name.starts_with("base") && !value.is::<Base>()
}

fn read_fields(owner: &dyn Reflect, sink: &mut impl FnMut(Name, Value)) {
    owner.fields_ref(&mut |fields| {
        for field in fields {
            let any = field.value.field_value_as_any_ref();
            if let Some(value) = value_of(any) {
                sink(Name("", field.name), value);
            } else if is_inner_node(field.name, any) {
                read_fields(field.value.field_value_as_reflect(), sink);
            }
        }
    });
}

fn write_field(owner: &mut dyn Reflect, name: &str, text: &str) -> Option<()> {
    let mut result = None;
    owner.fields_mut(&mut |fields| {
        for field in fields {
            if field.name == name {
                result = set_value(field.value.field_value_as_any_mut(), text);
            } else if is_inner_node(field.name, field.value.field_value_as_any_ref()) {
                result =
                    result.or(write_field(field.value.field_value_as_reflect_mut(), name, text));
            }
        }
    });
    result
}

fn words<T: FromStr, const N: usize>(text: &str) -> Option<[T; N]> {
    let words: Option<Vec<T>> = text.split(' ').map(|word| word.parse().ok()).collect();
    words?.try_into().ok()
}

pub(super) fn floats<const N: usize>(text: &str) -> Option<[f32; N]> {
    words(text).filter(|numbers| crate::space::is_finite(numbers))
}

trait Plain: Sized {
    fn value(&self) -> Value<'static>;
    fn parse(text: &str) -> Option<Self>;
}

/// Lists the types of the properties that are saved, each with its way to a value and from text.
macro_rules! plain {
    ($($kind:ty: |$it:ident| $value:expr, |$text:ident| $parse:expr;)*) => {
        $(impl Plain for $kind {
            #[inline]
            fn value(&self) -> Value<'static> {
                let $it = self;
                $value
            }

            fn parse($text: &str) -> Option<Self> {
                $parse
            }
        })*

        #[inline]
        fn value_of(field: &dyn Any) -> Option<Value<'static>> {
            let id = field.type_id();
            $(if id == std::any::TypeId::of::<InheritableVariable<$kind>>() {
                return field.downcast_ref::<InheritableVariable<$kind>>().map(|it| it.value());
            })*
            None
        }

        fn set_value(field: &mut dyn Any, text: &str) -> Option<()> {
            $(if let Some(field) = field.downcast_mut::<InheritableVariable<$kind>>() {
                field.set_value_and_mark_modified(Plain::parse(text)?);
                return Some(());
            })*
            None
        }
    };
}

plain! {
    f32: |it| Value::numbers(&[*it]), |text| floats(text).map(|[number]| number);
    bool: |it| Value::Flag(*it), |text| text.parse().ok();
    Vector2<f32>: |it| Value::numbers(it.as_slice()), |text| floats::<2>(text).map(Self::from);
    Vector3<f32>: |it| Value::numbers(it.as_slice()), |text| floats::<3>(text).map(Self::from);
    Rect<f32>: |it| Value::numbers(&[it.x(), it.y(), it.w(), it.h()]),
        |text| floats(text).map(|[x, y, w, h]| Self::new(x, y, w, h));
    Color: |it| Value::Wholes([it.r, it.g, it.b, it.a].map(u32::from).into()),
        |text| words(text).map(|[r, g, b, a]| Self::from_rgba(r, g, b, a));
    InteractionGroups: |it| Value::Wholes([it.memberships.0, it.filter.0].into_iter().collect()),
        |text| words(text).map(|[own, filter]| Self::new(BitMask(own), BitMask(filter)));
    RigidBodyType: |it| word_of(it, &BODY_TYPES), |text| meaning_of(text, &BODY_TYPES);
    Status: |it| word_of(it, &SOUND_STATUSES), |text| meaning_of(text, &SOUND_STATUSES);
}

const BODY_TYPES: [(RigidBodyType, &str); 4] = [
    (RigidBodyType::Dynamic, "dynamic"),
    (RigidBodyType::Static, "static"),
    (RigidBodyType::KinematicPositionBased, "kinematic-by-position"),
    (RigidBodyType::KinematicVelocityBased, "kinematic-by-velocity"),
];

const SOUND_STATUSES: [(Status, &str); 3] =
    [(Status::Stopped, "stopped"), (Status::Playing, "playing"), (Status::Paused, "paused")];

fn word_of<T: PartialEq>(value: &T, words: &[(T, &'static str)]) -> Value<'static> {
    Value::Text(words.iter().find(|(known, _)| known == value).map_or("", |it| it.1).into())
}

fn meaning_of<T: Copy>(text: &str, words: &[(T, &str)]) -> Option<T> {
    words.iter().find(|(_, word)| *word == text).map(|it| it.0)
}
