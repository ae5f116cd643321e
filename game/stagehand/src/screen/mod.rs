//! Screens: `.ui` files shown one above the other, and scaled to the window.

mod access;
mod inbox;
mod notices;
mod pointing;
mod service;
mod widgets;
mod words;

pub(crate) use access::ScreenAccess;
pub use notices::Notices;
pub(crate) use pointing::*;
pub use service::{ScreenResource, Screens, DESIGN_SIZE};
pub use widgets::Screen;
pub(crate) use words::{fill_braces, Dictionary};
