//! Screens: `.ui` files shown one above the other, and scaled to the window.

mod access;
mod inbox;
mod notices;
mod service;
mod widgets;

pub(crate) use access::ScreenAccess;
pub use notices::Notices;
pub use service::{ScreenResource, Screens, DESIGN_SIZE};
pub use widgets::Screen;

/// Pixels that the pointer must move with a button down for that to be a drag and not a click.
pub(crate) const DRAG_THRESHOLD: f32 = 4.0;
