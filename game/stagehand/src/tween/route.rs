//! The way from an object to one of its reflected fields. It is found once by name, and then followed
//! by number.

use super::value::{self, Shape, Tweened};
use crate::random::stable_hash;
use fyrox::{
    core::{arrayvec::ArrayVec, reflect::Reflect, variable::VariableFlags},
    scene::base::Base,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Turn {
    /// An enum may have changed its variant since, so the hash of the name is checked.
    Field {
        at: u8,
        name: u8,
    },
    Index(u16),
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Route(ArrayVec<Turn, 8>);

/// What is at the end of a route, and the one part of it that was named, if any.
pub(super) type Found = (Shape, Option<usize>);

const SEPARATORS: [char; 3] = ['.', '[', ']'];

/// The first name of a path such as `emitters[0].position.x`, and the rest.
pub(super) fn split_path(path: &str) -> (&str, &str) {
    let (first, rest) = path.split_once(SEPARATORS).unwrap_or((path, ""));
    (first.trim(), rest.trim_start_matches(SEPARATORS).trim())
}

/// A name may be typed as the inspector shows it.
pub(super) fn is_same_name(one: &str, other: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> + '_ {
        let letters = name.chars().filter(|letter| !matches!(letter, '_' | ' '));
        letters.map(|letter| letter.to_ascii_lowercase())
    }
    letters(one).eq(letters(other))
}

/// `rest` is what is left of the path at a value of this shape.
pub(super) fn end_at(shape: Shape, rest: &str) -> Option<Found> {
    match rest {
        "" => Some((shape, None)),
        part => Some((shape, Some(shape.part_named(part)?))),
    }
}

/// Such a field holds more of its owner's own properties, and need not be named.
fn is_see_through(name: &str, field: &dyn Reflect) -> bool {
    (name.starts_with("base") && !field.is::<Base>()) || name == "widget" || name.ends_with("@0")
}

fn short_hash(name: &str) -> u8 {
    stable_hash(name.as_bytes()) as u8
}

impl Route {
    pub fn find(object: &dyn Reflect, path: &str) -> Option<(Self, Found)> {
        let mut route = Self::default();
        let found = route.extend(object, path)?;
        Some((route, found))
    }

    fn extend(&mut self, value: &dyn Reflect, path: &str) -> Option<Found> {
        let mut shape = None;
        value.as_any(&mut |any| shape = value::shape_of(any));
        if let Some(shape) = shape {
            return end_at(shape, path);
        }
        let (name, rest) = split_path(path);
        let mut found = None;
        if let Ok(index) = name.parse::<u16>() {
            value.as_array(&mut |array| {
                if let Some(item) = array.and_then(|array| array.reflect_index(index.into())) {
                    found = self.try_turn(Turn::Index(index), item, rest);
                }
            });
        }
        value.fields_ref(&mut |fields| {
            for wants_name in [true, false] {
                for (field, at) in fields.iter().zip(0..=u8::MAX) {
                    let inside = field.value.field_value_as_reflect();
                    let own_name = field.name.rsplit('@').next().unwrap_or_default();
                    let path = match wants_name {
                        _ if found.is_some() => return,
                        true if is_same_name(own_name, name) => rest,
                        false if is_see_through(field.name, inside) => path,
                        _ => continue,
                    };
                    let turn = Turn::Field { at, name: short_hash(field.name) };
                    found = self.try_turn(turn, inside, path);
                }
            }
        });
        found
    }

    fn try_turn(&mut self, turn: Turn, value: &dyn Reflect, path: &str) -> Option<Found> {
        self.0.try_push(turn).ok()?;
        let found = self.extend(value, path);
        if found.is_none() {
            self.0.pop();
        }
        found
    }

    /// Calls `edit` if the field is still there. The inheritable fields on the way get `marks`.
    pub fn follow(
        &self,
        object: &mut dyn Reflect,
        marks: VariableFlags,
        edit: &mut dyn FnMut(&mut dyn Tweened),
    ) {
        take_turns(object, &self.0, marks, edit);
    }
}

fn take_turns(
    value: &mut dyn Reflect,
    turns: &[Turn],
    marks: VariableFlags,
    edit: &mut dyn FnMut(&mut dyn Tweened),
) {
    match turns {
        [] => value.as_any_mut(&mut |any| {
            if let Some(field) = value::as_tweened(any) {
                edit(field);
            }
        }),
        [Turn::Field { at, name }, rest @ ..] => value.fields_mut(&mut |fields| {
            let field = fields.get_mut(usize::from(*at));
            if let Some(field) = field.filter(|field| short_hash(field.name) == *name) {
                enter(field.value.field_value_as_reflect_mut(), rest, marks, edit);
            }
        }),
        [Turn::Index(index), rest @ ..] => value.as_array_mut(&mut |array| {
            if let Some(item) = array.and_then(|array| array.reflect_index_mut((*index).into())) {
                enter(item, rest, marks, edit);
            }
        }),
    }
}

/// An inheritable field would mark itself as overriding the prefab's, so this goes by its inner value.
fn enter(
    value: &mut dyn Reflect,
    turns: &[Turn],
    marks: VariableFlags,
    edit: &mut dyn FnMut(&mut dyn Tweened),
) {
    let mut is_inheritable = false;
    value.as_inheritable_variable_mut(&mut |variable| {
        if let Some(variable) = variable {
            is_inheritable = true;
            variable.set_flags(variable.flags() | marks);
            take_turns(variable.inner_value_mut(), turns, marks, edit);
        }
    });
    if !is_inheritable {
        take_turns(value, turns, marks, edit);
    }
}
