//! The top layer, which knows every system and connects them.

mod hooks;
mod plugin;
mod services;

pub use plugin::Stagehand;
pub use services::Services;
