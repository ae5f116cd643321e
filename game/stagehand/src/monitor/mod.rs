//! Watching a running game: the overlay on F3, and the link that the editor's panels use.

mod figures;
mod link;
mod overlay;
mod plugin;

pub use figures::{pools_in_report, Figures, SizeTweak};
pub use link::{Link, LINK_VARIABLE, MAX_MESSAGE_BYTES};
pub use plugin::Monitor;
