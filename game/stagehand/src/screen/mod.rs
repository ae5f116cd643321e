//! Screens: `.ui` files shown one above the other, and scaled to the window.

mod inbox;
mod notices;
mod service;
mod widgets;

pub use notices::Notices;
pub use service::{ScreenResource, Screens, DESIGN_SIZE};
pub use widgets::Screen;
