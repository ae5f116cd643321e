//! Input as actions. Devices, replays and bots all send [`InputEvent`]s, and gameplay reads only the
//! state that those make.

mod actions;
mod devices;
mod event;
mod gestures;
mod pointer;
mod replay;

pub use actions::Action;
pub(crate) use actions::{Actions, Controls, Intent};
pub(crate) use devices::Devices;
pub use event::InputEvent;
pub(crate) use gestures::Gestures;
pub(crate) use pointer::Pointer;
pub(crate) use replay::{read_replay, Recorder};
pub use replay::{MAX_LINE_BYTES, MAX_REPLAY_BYTES};
