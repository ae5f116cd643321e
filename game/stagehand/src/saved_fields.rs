//! The fields in a script's `saved` block, which the inspector and scene files never see.

use fyrox::core::{reflect::Reflect, visitor::Visit};
use std::{any::Any, fmt};

/// What the type of such a field must be.
#[doc(hidden)]
pub trait SavedField: Reflect + Visit {
    fn whole_type_name(&self) -> &'static str {
        std::any::type_name::<Self>()
    }
}

impl<T: Reflect + Visit> SavedField for T {}

/// Is given a field, with its name.
pub(crate) type FieldVisitor<'a> = &'a mut dyn FnMut(&'static str, &mut dyn SavedField);

/// A component of each script that has such a block. It goes through the fields of that script.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct SavedFields(pub fn(&mut dyn Any, FieldVisitor));

impl fmt::Debug for SavedFields {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

/// On a visitor's blackboard, it says that the data is for a saved game, and not for a scene file.
pub(crate) struct InSavedGame;
