//! Input as actions. An [`InputMap`] says which controls make which actions, and gameplay reads only
//! the actions, from [`Controls`]. So a game can be rebound, recorded, and played with no window.
//!
//! A frame has two stages. What the devices did (`signal`) is turned into events (`devices`). Those
//! are recorded and applied (`feed`), as are the events of replays, bots and tests.

mod access;
mod actions;
mod bindings;
mod contexts;
mod controls;
mod devices;
mod event;
mod feed;
mod handover;
mod line;
mod listener;
mod manager;
mod map;
mod navigation;
#[cfg(feature = "gamepad")]
mod pads;
mod player;
mod plugin;
mod pointer;
mod prompts;
mod rebinding;
mod replay;
mod scheme;
mod signal;
mod source;
mod widgets;

pub(crate) use access::ControlAccess;
pub use actions::{Action, Actions, Intent};
pub use bindings::{Bindings, Control};
pub use controls::Controls;
pub use event::InputEvent;
#[cfg(feature = "gamepad")]
pub use gilrs::{Axis as PadAxis, Button as PadButton, EventType as PadEvent};
pub(crate) use handover::Handover;
pub(crate) use listener::ItemListener;
pub use manager::InputManager;
pub use map::{ActionRow, AxisRow, ContextRow, InputMap, InputMapResource};
pub use navigation::MenuInput;
pub use player::{PlayerInput, MAX_PLAYERS};
pub use plugin::Input;
pub(crate) use plugin::ReplayCheck;
pub use rebinding::{RebindError, Rebound};
pub use replay::{ReplayError, MAX_LINE_BYTES, MAX_REPLAY_BYTES};
pub use scheme::ChangedControls;
pub use source::DeviceKind;
