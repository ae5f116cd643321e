//! Game statuses: exactly one runs at a time, with overlays above it.
//!
//! A status is a script that implements [`Status`]. A [`StatusManager`] lists them by name, and
//! any script asks for a change through [`Statuses`].

mod access;
mod lasting;
mod manager;
mod script;
mod service;

pub(crate) use access::StatusAccess;
#[doc(hidden)]
pub use manager::StatusPlace;
pub use manager::{AllowedChange, StatusEntry, StatusManager, MAX_CHAIN};
pub use script::Status;
#[doc(hidden)]
pub use script::StatusCalls;
pub use service::{StatusChange, StatusListener, Statuses};
