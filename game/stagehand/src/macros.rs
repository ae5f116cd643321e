//! Declaring scripts, statuses and the rows of their lists, with each default beside its field.

/// Declares a script. Each field shows in the inspector with its doc comment as the tooltip, is
/// inherited from prefabs, and may be absent from older files. The fields under `running` are what
/// the script keeps while it runs: they are private, and neither shown nor saved. Those under `saved`
/// are like them, but go into saved games, and mark the node as saved. Their types derive `Visit` and
/// `Reflect`.
///
/// Give each script a UUID of its own, and never change it: scenes name the script by it.
///
/// ```
/// use fyrox_stagehand::prelude::*;
///
/// script! {
///     /// Turns its node.
///     Spinner "6f3b2a1c-8d4e-4b7a-9c21-5e0f7d3a9b10" {
///         /// Turns a second.
///         #[reflect(min_value = 0.0, max_value = 10.0)]
///         speed: f32 = 0.5,
///     }
///     saved {
///         angle: f32,
///     }
/// }
///
/// impl ScriptTrait for Spinner {
///     fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
///         self.angle += *self.speed * std::f32::consts::TAU * ctx.dt;
///         ctx.scene.graph[ctx.handle].set_rotation_z(self.angle);
///         Ok(())
///     }
/// }
/// ```
#[macro_export]
macro_rules! script {
    ($(#[$meta:meta])* $name:ident $($rest:tt)*) => {
        $crate::script_struct! { $(#[$meta])* #[derive(ComponentProvider)] $name $($rest)* }
    };
}

/// What [`script!`] and `status!` have in common.
#[doc(hidden)]
#[macro_export]
macro_rules! script_struct {
    (
        $(#[$meta:meta])*
        $name:ident $uuid:literal {
            $($(#[$field_meta:meta])* $field:ident: $kind:ty $(= $default:expr)?),* $(,)?
        }
        $(saved {
            $($(#[$saved_meta:meta])* $saved_vis:vis $saved:ident: $saved_kind:ty),* $(,)?
        })?
        $(running {
            $($(#[$own_meta:meta])* $own_vis:vis $own:ident: $own_kind:ty),* $(,)?
        })?
    ) => {
        $(#[$meta])*
        #[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider)]
        #[type_uuid(id = $uuid)]
        #[visit(optional)]
        pub struct $name {
            $($(#[$field_meta])* pub $field: InheritableVariable<$kind>,)*
            $(
                $($(#[$saved_meta])* #[visit(skip)] #[reflect(hidden)] $saved_vis $saved: $saved_kind,)*
                #[component(include)]
                #[visit(skip)]
                #[reflect(hidden)]
                saved_fields: $crate::SavedFields,
            )?
            $($($(#[$own_meta])* #[visit(skip)] #[reflect(hidden)] $own_vis $own: $own_kind,)*)?
        }

        impl Default for $name {
            fn default() -> Self {
                Self {
                    $($field: InheritableVariable::new_modified($crate::or_default!($($default)?)),)*
                    $(
                        $($saved: Default::default(),)*
                        saved_fields: $crate::SavedFields(|script, each| {
                            if let Some(script) = script.downcast_mut::<Self>() {
                                $(each(stringify!($saved), &mut script.$saved);)*
                            }
                        }),
                    )?
                    $($($own: Default::default(),)*)?
                }
            }
        }
    };
}

/// Declares a struct that is edited inside a script's field, alone or in a list. Give the inspector
/// its editors with [`register_rows!`](crate::register_rows).
///
/// ```
/// use fyrox_stagehand::prelude::*;
///
/// row! {
///     /// Some enemies of one kind.
///     Squad "6f3b2a1c-8d4e-4b7a-9c21-5e0f7d3a9b11" {
///         /// How many come.
///         count: u32 = 3,
///     }
/// }
///
/// assert_eq!(Squad::default().count, 3);
/// ```
#[macro_export]
macro_rules! row {
    (
        $(#[$meta:meta])*
        $name:ident $uuid:literal {
            $($(#[$field_meta:meta])* $field:ident: $kind:ty $(= $default:expr)?),* $(,)?
        }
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
                Self { $($field: $crate::or_default!($($default)?),)* }
            }
        }
    };
}

/// Gives the inspector an editor for each of these rows, and for lists of them. Call it from a plugin's
/// `register_property_editors`, as `register_rows!(editors: Squad, Wave)`.
#[macro_export]
macro_rules! register_rows {
    ($editors:ident: $($row:ty),* $(,)?) => {$(
        $editors.register_inheritable_inspectable::<$row>();
        $editors.register_inheritable_vec_collection::<$row>();
    )*};
}

#[doc(hidden)]
#[macro_export]
macro_rules! or_default {
    () => {
        Default::default()
    };
    ($value:expr) => {
        $value
    };
}

/// What the macros' derives need in scope.
pub(crate) mod derives {
    pub use crate::{register_rows, row, script};
    pub use fyrox::core::{
        reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    };
}
