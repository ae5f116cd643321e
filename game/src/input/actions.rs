//! Which actions are held and newly pressed.

use super::InputEvent;
use fyrox::core::algebra::Vector2;
use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

/// Something that the player does with a key or a button.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum_macros::EnumIter)]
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
}

impl Action {
    fn bit(self) -> u16 {
        1 << self as u16
    }
}

/// Which set of key bindings applies.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Controls {
    #[default]
    Menu,
    /// A menu with a text field, where letters are not actions.
    Typing,
    Arena,
    Galaxy,
}

impl Controls {
    pub fn is_play(self) -> bool {
        !matches!(self, Self::Menu | Self::Typing)
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Actions {
    held: u16,
    /// Pressed since game time last moved, so that a hit-stop or slow motion loses no press.
    pending: u16,
    /// Pressed in this frame.
    fresh: u16,
    /// Degrees of yaw and pitch since game time last moved.
    pub look: Vector2<f32>,
    /// Whether there was any key or button in this frame, bound or not.
    pub any_key: bool,
    /// Whether there was a click in this frame, or a replay is waiting to make one.
    pub any_click: bool,
    pub controls: Controls,
}

impl Actions {
    /// `consumed` says that the world has seen the pending presses, or must never see them.
    pub fn next_frame(&mut self, consumed: bool) {
        (self.fresh, self.any_key, self.any_click) = (0, false, false);
        if consumed {
            (self.pending, self.look) = (0, Vector2::zeros());
        }
    }

    pub fn press(&mut self, action: Action) {
        self.held |= action.bit();
        self.pending |= action.bit();
        self.fresh |= action.bit();
        self.any_key = true;
    }

    pub fn release(&mut self, action: Action) {
        self.held &= !action.bit();
    }

    /// A tap that is shorter than a frame counts as held for one step.
    pub fn held(&self, action: Action) -> bool {
        (self.held | self.pending) & action.bit() != 0
    }

    /// For scripts in the level.
    pub fn pressed(&self, action: Action) -> bool {
        self.pending & action.bit() != 0
    }

    /// For statuses, which run on real time.
    pub fn pressed_now(&self, action: Action) -> bool {
        self.fresh & action.bit() != 0
    }

    /// -1, 0 or 1.
    pub fn axis(&self, negative: Action, positive: Action) -> f32 {
        f32::from(i8::from(self.held(positive)) - i8::from(self.held(negative)))
    }
}

/// The actions that a bot or a set of devices wants held.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Intent(u16);

impl Intent {
    pub fn set(&mut self, action: Action, held: bool) {
        self.0 = if held { self.0 | action.bit() } else { self.0 & !action.bit() };
    }

    pub fn has(self, action: Action) -> bool {
        self.0 & action.bit() != 0
    }

    /// Becomes `next`, adding the presses and releases that this takes to `events`.
    pub fn change_to(&mut self, next: Self, events: &mut Vec<InputEvent>) {
        let changed = Action::iter().filter(|&action| self.has(action) != next.has(action));
        events.extend(changed.map(|action| match next.has(action) {
            true => InputEvent::Press(action),
            false => InputEvent::Release(action),
        }));
        *self = next;
    }
}
