//! What works the menus. No map and no rebinding changes these controls, so no player is locked out.

use super::source::{Pad, Source, Stick, Way};
use crate::macros::derives::*;
use fyrox::keyboard::KeyCode;
use serde::{Deserialize, Serialize};
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// Something that the player asks of a menu, or of the bag window.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    Visit,
    Reflect,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "3f0c6f0e-51b7-4b53-9a55-6f1d0a7cb004")]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum MenuInput {
    /// Move the focus up.
    Up,
    /// Move the focus down.
    Down,
    /// Move the focus left, or lower a value.
    Left,
    /// Move the focus right, or raise a value.
    Right,
    /// Press what has the focus.
    #[default]
    Confirm,
    /// Leave the menu. With none open, it does nothing.
    Back,
    /// Leave the menu. With none open, it asks for the pause menu.
    Pause,
    /// In the bag: take half a stack, or put down one.
    Split,
    /// In the bag: sell, equip or hand over a stack, or craft or buy many.
    Send,
    /// In the bag: use an item.
    Use,
    /// In the bag: drop a stack.
    Drop,
}

const CONTROLS: [(MenuInput, &[Source]); 11] = {
    use {KeyCode::*, Source::Key};
    const fn stick(way: Way) -> Source {
        Source::Stick(Stick::LeftStick, way)
    }
    [
        (MenuInput::Up, &[Key(ArrowUp), Source::Pad(Pad::DPadUp), stick(Way::Up)]),
        (MenuInput::Down, &[Key(ArrowDown), Source::Pad(Pad::DPadDown), stick(Way::Down)]),
        (MenuInput::Left, &[Key(ArrowLeft), Source::Pad(Pad::DPadLeft), stick(Way::Left)]),
        (MenuInput::Right, &[Key(ArrowRight), Source::Pad(Pad::DPadRight), stick(Way::Right)]),
        (MenuInput::Confirm, &[Key(Enter), Key(NumpadEnter), Key(Space), Source::Pad(Pad::South)]),
        (MenuInput::Back, &[Source::Pad(Pad::East)]),
        (MenuInput::Pause, &[Key(Escape), Source::Pad(Pad::Start)]),
        (MenuInput::Split, &[Key(KeyX), Source::Pad(Pad::West)]),
        (MenuInput::Send, &[Key(KeyC), Source::Pad(Pad::North)]),
        (MenuInput::Use, &[Key(KeyV), Source::Pad(Pad::RightTrigger)]),
        (MenuInput::Drop, &[Key(Delete), Source::Pad(Pad::LeftTrigger)]),
    ]
};

impl MenuInput {
    pub(super) fn of(source: Source) -> Option<Self> {
        CONTROLS.iter().find(|(_, sources)| sources.contains(&source)).map(|&(input, _)| input)
    }

    pub(super) fn sources(self) -> &'static [Source] {
        CONTROLS.iter().find(|(input, _)| *input == self).map_or(&[], |(_, sources)| sources)
    }

    /// Whether it is one of the four directions, which repeat while they are held.
    pub(crate) fn is_move(self) -> bool {
        matches!(self, Self::Up | Self::Down | Self::Left | Self::Right)
    }

    /// Whether its controls make no action while a menu is open.
    pub(super) fn is_reserved(self) -> bool {
        !matches!(self, Self::Split | Self::Send | Self::Use | Self::Drop)
    }
}
