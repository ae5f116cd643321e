//! Items in slots.

mod rules;

pub use rules::*;
