//! What the game's scripts and inspector types have in common.

/// Everything that a file with a script in it needs from the engine and the kit.
pub(crate) mod prelude {
    pub(crate) use super::{row, script};
    pub use crate::game::GameAccess;
    pub use fyrox::{
        core::{
            algebra::{Vector2, Vector3},
            pool::Handle,
            reflect::prelude::*,
            type_traits::prelude::*,
            variable::InheritableVariable,
            visitor::prelude::*,
        },
        graph::SceneGraph,
        plugin::error::GameResult,
        scene::{graph::Graph, node::Node},
        script::{ScriptContext, ScriptTrait},
    };
    pub use fyrox_stagehand::Services;
}

/// Declares a script. Each inspector field is inheritable and optional in files, and has its default
/// beside it. What the script keeps while it runs is in one hidden field, `state`.
macro_rules! script {
    (
        $(#[$meta:meta])*
        $name:ident $uuid:literal $(with $state:ty)? {
            $($(#[$field_meta:meta])* $field:ident: $kind:ty $(= $default:expr)?,)*
        }
    ) => {
        $(#[$meta])*
        #[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider)]
        #[type_uuid(id = $uuid)]
        #[visit(optional)]
        pub struct $name {
            $($(#[$field_meta])* pub $field: InheritableVariable<$kind>,)*
            $(#[visit(skip)] #[reflect(hidden)] state: $state,)?
        }

        impl Default for $name {
            fn default() -> Self {
                Self {
                    $($field: InheritableVariable::new_modified($crate::fields::or_default!($($default)?)),)*
                    $(state: <$state>::default(),)?
                }
            }
        }
    };
}

/// Declares a struct that is edited inside a script's field, with each default beside its field.
macro_rules! row {
    (
        $(#[$meta:meta])*
        $name:ident $uuid:literal { $($(#[$field_meta:meta])* $field:ident: $kind:ty $(= $default:expr)?,)* }
    ) => {
        $(#[$meta])*
        #[derive(Visit, Reflect, Debug, Clone, PartialEq, TypeUuidProvider)]
        #[type_uuid(id = $uuid)]
        #[visit(optional)]
        pub struct $name {
            $($(#[$field_meta])* pub $field: $kind,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $crate::fields::or_default!($($default)?),)* }
            }
        }
    };
}

macro_rules! or_default {
    () => {
        Default::default()
    };
    ($value:expr) => {
        $value
    };
}

/// Gives the inspector an editor for each of these rows, and for lists of them.
macro_rules! register_rows {
    ($editors:ident: $($row:ty),*) => {$(
        $editors.register_inheritable_inspectable::<$row>();
        $editors.register_inheritable_vec_collection::<$row>();
    )*};
}

pub(crate) use {or_default, register_rows, row, script};
