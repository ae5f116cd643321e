//! Workarounds for Fyrox 1.0.1. Each file says what the engine does, and what the kit does about it.

pub(crate) mod before_scripts;
pub(crate) mod bodies;
pub(crate) mod debug_output;
pub(crate) mod file_guard;
#[cfg(feature = "tween")]
pub(crate) mod globals;
pub(crate) mod handles;
pub(crate) mod inheritance;
pub(crate) mod load_failures;
pub(crate) mod nesting;
pub(crate) mod particles;
#[cfg(feature = "world")]
pub(crate) mod picture;
pub(crate) mod scaled_step;
#[cfg(feature = "testing")]
pub(crate) mod script_errors;
pub(crate) mod script_list;
pub(crate) mod surfaces;
pub(crate) mod throttle;
#[cfg(feature = "feel")]
mod variant_fields;
#[cfg(feature = "world")]
pub(crate) mod visited;

#[cfg(feature = "feel")]
pub(crate) use variant_fields::reflect_as_variant;
