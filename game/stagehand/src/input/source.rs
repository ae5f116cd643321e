//! The controls that a device has, and their names in maps, configs and replays.

use fyrox::{event::MouseButton, keyboard::KeyCode};
use std::{fmt, str::FromStr};
use strum_macros::{AsRefStr, EnumString};

/// The most controls in a chord.
const LONGEST_CHORD: usize = 4;

/// What a player is holding.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum DeviceKind {
    /// The keyboard and the mouse.
    #[default]
    Keyboard,
    /// A gamepad.
    Pad,
}

/// A gamepad's buttons as `gilrs` names them. A map has these in a build with no gamepads too.
#[derive(Debug, Clone, Copy, PartialEq, Eq, AsRefStr, EnumString)]
pub(super) enum Pad {
    South,
    East,
    North,
    West,
    C,
    Z,
    LeftTrigger,
    LeftTrigger2,
    RightTrigger,
    RightTrigger2,
    Select,
    Start,
    Mode,
    LeftThumb,
    RightThumb,
    DPadUp,
    DPadDown,
    DPadLeft,
    DPadRight,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, AsRefStr, EnumString)]
pub(super) enum Stick {
    LeftStick,
    RightStick,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, AsRefStr, EnumString)]
pub(super) enum Way {
    Left,
    Right,
    Down,
    Up,
}

/// Something on a device that is pushed from 0 to 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    Key(KeyCode),
    Mouse(MouseButton),
    /// A notch of the wheel is a tap.
    Wheel(Way),
    /// How fast the mouse moves this way.
    Motion(Way),
    Pad(Pad),
    Stick(Stick, Way),
}

/// Controls that are held together. The last is the main one.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Chord(Vec<Source>);

impl Source {
    pub fn kind(self) -> DeviceKind {
        match self {
            Self::Pad(_) | Self::Stick(..) => DeviceKind::Pad,
            _ => DeviceKind::Keyboard,
        }
    }

    /// Whether it is a direction of a stick or of the mouse.
    pub fn is_movement(self) -> bool {
        matches!(self, Self::Stick(..) | Self::Motion(_))
    }

    pub fn is_analog(self) -> bool {
        self.is_movement() || matches!(self, Self::Pad(Pad::LeftTrigger2 | Pad::RightTrigger2))
    }

    /// Whether a rebinding to this control takes the place of `other`. A button leaves a stick alone.
    pub fn replaces(self, other: Self) -> bool {
        self.kind() == other.kind() && self.is_movement() == other.is_movement()
    }

    fn of_mouse(name: &str) -> Option<Self> {
        let button = match name.strip_prefix("Mouse").unwrap_or(name) {
            "Left" => MouseButton::Left,
            "Right" => MouseButton::Right,
            "Middle" => MouseButton::Middle,
            "Back" => MouseButton::Back,
            "Forward" => MouseButton::Forward,
            _ => MouseButton::Other(name.strip_prefix("Mouse")?.parse().ok()?),
        };
        Some(Self::Mouse(button))
    }

    fn of_direction(name: &str) -> Option<Self> {
        let way = |prefix: &str| name.strip_prefix(prefix)?.parse::<Way>().ok();
        if let Some(way @ (Way::Up | Way::Down)) = way("Wheel") {
            return Some(Self::Wheel(way));
        }
        if let Some(way) = way("MouseMove") {
            return Some(Self::Motion(way));
        }
        let mut sticks = [Stick::LeftStick, Stick::RightStick].into_iter();
        sticks.find_map(|stick| Some(Self::Stick(stick, way(stick.as_ref())?)))
    }
}

pub(super) fn key_named(name: &str) -> Option<KeyCode> {
    serde_json::from_value(name.into()).ok()
}

impl FromStr for Source {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let name = name.trim();
        // A gamepad has the plain name.
        if name == "KeySelect" {
            return Ok(Self::Key(KeyCode::Select));
        }
        let found = (name.parse().ok().map(Self::Pad))
            .or_else(|| Self::of_mouse(name))
            .or_else(|| Self::of_direction(name))
            .or_else(|| key_named(name).map(Self::Key));
        found.ok_or_else(|| {
            let name: String = name.chars().take(40).collect();
            format!(
                "there is no control {name:?}. Use a name such as KeyA, Digit1, Space, \
                 ControlLeft, MouseLeft, South or LeftStickUp"
            )
        })
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Key(KeyCode::Select) => write!(f, "KeySelect"),
            Self::Key(key) => write!(f, "{key:?}"),
            Self::Mouse(MouseButton::Other(number)) => write!(f, "Mouse{number}"),
            Self::Mouse(button) => write!(f, "Mouse{button:?}"),
            Self::Wheel(way) => write!(f, "Wheel{way:?}"),
            Self::Motion(way) => write!(f, "MouseMove{way:?}"),
            Self::Pad(button) => write!(f, "{button:?}"),
            Self::Stick(stick, way) => write!(f, "{stick:?}{way:?}"),
        }
    }
}

impl Chord {
    pub fn sources(&self) -> &[Source] {
        &self.0
    }

    /// A chord is never empty.
    pub fn main(&self) -> Source {
        self.0[self.0.len() - 1]
    }
}

impl From<Source> for Chord {
    fn from(source: Source) -> Self {
        Self(vec![source])
    }
}

impl FromStr for Chord {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.split('+').count() > LONGEST_CHORD {
            return Err(format!("a chord has at most {LONGEST_CHORD} controls"));
        }
        text.split('+').map(str::parse).collect::<Result<_, _>>().map(Self)
    }
}

impl fmt::Display for Chord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<String> = self.0.iter().map(Source::to_string).collect();
        f.write_str(&names.join("+"))
    }
}
