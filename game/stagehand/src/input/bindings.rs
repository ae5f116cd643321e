//! What the keys and buttons do.

use super::source::Source;
use fyrox::{event::MouseButton, keyboard::KeyCode};

/// A key or a button.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Control {
    /// A key, by its place on the keyboard.
    Key(KeyCode),
    /// A mouse button.
    Mouse(MouseButton),
    /// A gamepad's button.
    #[cfg(feature = "gamepad")]
    Pad(super::PadButton),
    /// The left stick, pushed in the direction of this button of the d-pad.
    #[cfg(feature = "gamepad")]
    Stick(super::PadButton),
}

impl Control {
    pub(super) fn of(source: Source) -> Option<Self> {
        #[cfg(feature = "gamepad")]
        use super::{
            pads::BUTTONS,
            source::{Stick, Way},
            PadButton,
        };
        match source {
            Source::Key(key) => Some(Self::Key(key)),
            Source::Mouse(button) => Some(Self::Mouse(button)),
            #[cfg(feature = "gamepad")]
            Source::Pad(pad) => BUTTONS.iter().find(|it| it.1 == pad).map(|it| Self::Pad(it.0)),
            #[cfg(feature = "gamepad")]
            Source::Stick(Stick::LeftStick, way) => Some(Self::Stick(match way {
                Way::Left => PadButton::DPadLeft,
                Way::Right => PadButton::DPadRight,
                Way::Down => PadButton::DPadDown,
                Way::Up => PadButton::DPadUp,
            })),
            _ => None,
        }
    }
}

/// The bindings of one part of a game, such as its menus. The default binds nothing.
#[derive(Debug, Clone, Copy)]
pub struct Bindings<A> {
    /// The action of a control, if it has one.
    pub action: fn(Control) -> Option<A>,
    /// Whether the wheel, the keys 1 to 9 and the bumpers choose the held slot.
    pub hotbar: bool,
    /// Whether the mouse and the right stick turn the view. It locks the cursor.
    pub look: bool,
}

impl<A> Default for Bindings<A> {
    fn default() -> Self {
        Self { action: |_| None, hotbar: false, look: false }
    }
}
