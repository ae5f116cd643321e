//! Saving levels: the nodes and instances that a designer has marked, as they are in mid-play.
//!
//! A [`Saved`] script marks a node or a prefab, and so does a `saved` block in a
//! [`script!`](crate::script). [`SavedWorld`] then puts each level that is played into every save, and
//! brings it back when it is loaded again.

mod animation;
mod arrival;
mod capture;
mod cast;
mod census;
mod keeper;
mod marks;
mod node_restore;
#[cfg(feature = "runner")]
mod observe;
mod original;
mod plugin;
mod properties;
mod record;
mod requests;
mod restore;
mod script_fields;
mod script_restore;
mod service;
#[cfg(not(target_arch = "wasm32"))]
mod thumbnail;
mod to_record;
mod usher;

pub(crate) use marks::mistakes;
pub use marks::{Saved, Unsaved};
#[cfg(feature = "runner")]
pub(crate) use observe::{flatten_json, Observation};
pub use service::SavedWorld;
pub(crate) use service::Systems;
