//! What a game has in a browser in place of a command line and a folder.

#[cfg(feature = "runner")]
mod pack;
pub(crate) mod page;

#[cfg(feature = "runner")]
pub(crate) use pack::Pack;
