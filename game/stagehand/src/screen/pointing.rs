//! What windows and replays agree on about the pointer.

use fyrox::{
    core::parking_lot::Mutex,
    event::Modifiers,
    gui::{message::MessageData, UiNode},
};
use std::sync::Arc;

/// Pixels that the pointer must move with a button down for that to be a drag and not a click.
pub(crate) const DRAG_THRESHOLD: f32 = 4.0;

/// The name of a widget that lies beyond the bag window.
pub(crate) const OUTSIDE: &str = "outside";

/// The keys that change what a click does.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct HeldKeys {
    pub shift: bool,
    pub control: bool,
}

impl From<&Modifiers> for HeldKeys {
    fn from(keys: &Modifiers) -> Self {
        Self { shift: keys.state().shift_key(), control: keys.state().control_key() }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum PointerMessage {
    /// The engine keeps only the last state of a frame. This comes in its order among the clicks.
    Keys(HeldKeys),
    /// A replay needs the widget of this name, which may have been scrolled out of sight.
    Reveal(String),
}

impl MessageData for PointerMessage {}

#[derive(Clone)]
struct Pointable;

/// Has clicks and drags on a widget recorded by its name, although it is no button.
pub(crate) fn mark_pointable(widget: &mut UiNode) {
    widget.user_data = Some(Arc::new(Mutex::new(Pointable)));
}

pub(crate) fn is_pointable(widget: &UiNode) -> bool {
    widget.user_data_cloned::<Pointable>().is_some()
}
