//! Input as actions. Devices, replays, bots and tests all send [`InputEvent`]s, and gameplay reads
//! only the [`Actions`] that those make. So a game can be recorded, and played with no window.
//!
//! Name your actions in an enum that implements [`Action`], and add an [`Input`] for it after the kit.

mod actions;
mod bindings;
mod devices;
mod event;
mod gestures;
mod listener;
#[cfg(feature = "gamepad")]
mod pads;
mod plugin;
mod pointer;
mod replay;

pub use actions::{Action, Actions, Intent};
pub use bindings::{Bindings, Control};
pub use event::InputEvent;
#[cfg(feature = "gamepad")]
pub use gilrs::Button as PadButton;
pub(crate) use listener::ItemListener;
pub use plugin::Input;
pub use replay::{ReplayError, MAX_LINE_BYTES, MAX_REPLAY_BYTES};
