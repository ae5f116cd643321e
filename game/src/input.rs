//! Sixfold's actions, and the keys and buttons that make them.

use fyrox::{event::MouseButton, keyboard::KeyCode::*};
use fyrox_stagehand::input::{
    self, Bindings,
    Control::{self, *},
    PadButton as Button,
};
use serde::{Deserialize, Serialize};

/// Something that the player does with a key or a button.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum_macros::VariantArray)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Action {
    Left,
    Right,
    Forward,
    Back,
    Jump,
    Dash,
    Parry,
    Light,
    Heavy,
    Shoot,
    Break,
    Place,
    Fly,
    Bag,
    Pause,
    Drop,
}

impl input::Action for Action {
    const ALL: &'static [Self] = <Self as strum::VariantArray>::VARIANTS;
}

/// One piece of Sixfold's input.
pub type InputEvent = input::InputEvent<Action>;
pub(crate) type Input = input::Input<Action>;
pub(crate) type Actions = input::Actions<Action>;
pub(crate) type Intent = input::Intent<Action>;

/// A menu with a text field, where letters are not actions.
pub(crate) const TYPING: Bindings<Action> = Bindings { action: typing, hotbar: false, look: false };
pub(crate) const MENUS: Bindings<Action> = Bindings { action: menus, ..TYPING };
pub(crate) const ARENA: Bindings<Action> = Bindings { action: arena, hotbar: true, look: false };
pub(crate) const GALAXY: Bindings<Action> = Bindings { action: galaxy, hotbar: true, look: true };

fn everywhere(control: Control) -> Option<Action> {
    Some(match control {
        Key(Escape) | Pad(Button::Start) => Action::Pause,
        Key(ArrowUp) | Pad(Button::DPadUp) | Stick(Button::DPadUp) => Action::Forward,
        Key(ArrowDown) | Pad(Button::DPadDown) | Stick(Button::DPadDown) => Action::Back,
        Pad(Button::South) => Action::Jump,
        _ => return None,
    })
}

fn typing(control: Control) -> Option<Action> {
    matches!(control, Key(Enter | NumpadEnter)).then_some(Action::Jump).or(everywhere(control))
}

fn moving(control: Control) -> Option<Action> {
    Some(match control {
        Key(KeyA | ArrowLeft) | Pad(Button::DPadLeft) | Stick(Button::DPadLeft) => Action::Left,
        Key(KeyD | ArrowRight) | Pad(Button::DPadRight) | Stick(Button::DPadRight) => Action::Right,
        Key(KeyW) => Action::Forward,
        Key(KeyS) => Action::Back,
        Key(Space) => Action::Jump,
        Key(KeyE) | Pad(Button::Select) => Action::Bag,
        Key(KeyG) | Pad(Button::RightThumb) => Action::Drop,
        _ => return everywhere(control),
    })
}

fn menus(control: Control) -> Option<Action> {
    (control == Pad(Button::East)).then_some(Action::Pause).or(typing(control)).or(moving(control))
}

fn arena(control: Control) -> Option<Action> {
    Some(match control {
        Mouse(MouseButton::Left) | Key(KeyJ) | Pad(Button::West) => Action::Light,
        Mouse(MouseButton::Right) | Key(KeyK) | Pad(Button::North) => Action::Heavy,
        Key(KeyF | KeyL) | Pad(Button::RightTrigger2) => Action::Shoot,
        Key(ShiftLeft | ShiftRight) | Pad(Button::East) => Action::Dash,
        Key(KeyQ | KeyI) | Pad(Button::LeftTrigger2) => Action::Parry,
        Key(KeyR) | Pad(Button::LeftThumb) => Action::Place,
        _ => return moving(control),
    })
}

fn galaxy(control: Control) -> Option<Action> {
    Some(match control {
        Mouse(MouseButton::Left) | Pad(Button::RightTrigger2) => Action::Break,
        Mouse(MouseButton::Right) | Pad(Button::LeftTrigger2) => Action::Place,
        Key(KeyF) | Pad(Button::North) => Action::Fly,
        _ => return moving(control),
    })
}
