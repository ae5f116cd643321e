//! The keyboard, the mouse and gamepads, turned into input events.

use super::{Action, Actions, Controls, InputEvent, Intent};
use fyrox::{
    core::algebra::Vector2,
    event::{DeviceEvent, Event, MouseButton, MouseScrollDelta, WindowEvent},
    keyboard::{KeyCode, PhysicalKey},
};
use gilrs::{Axis, Button, EventType, Gilrs};

/// How far a stick must be pushed to count as a direction.
const STICK_THRESHOLD: f32 = 0.5;

/// Pixels of a touchpad's scrolling that count as one notch of a wheel.
const PIXELS_A_NOTCH: f32 = 40.0;

/// Degrees that the view turns at a mouse speed of 1: for a count of the mouse, and for a step with
/// the stick pushed fully.
const MOUSE_DEGREES: f32 = 0.12;
const STICK_DEGREES: f32 = 2.5;

/// A stick at rest is never quite in the middle.
const STICK_SLACK: f32 = 0.15;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Control {
    Key(KeyCode),
    Mouse(MouseButton),
    Pad(Button),
    /// A stick pushed in the direction of this button of the d-pad.
    Stick(Button),
}

fn binding(control: Control, controls: Controls) -> Option<Action> {
    use {Control::*, Controls::*, KeyCode::*};
    Some(match (control, controls) {
        (Key(Escape) | Pad(Button::Start), _) => Action::Pause,
        (Key(ArrowUp) | Pad(Button::DPadUp) | Stick(Button::DPadUp), _) => Action::Forward,
        (Key(ArrowDown) | Pad(Button::DPadDown) | Stick(Button::DPadDown), _) => Action::Back,
        (Key(Enter | NumpadEnter), Menu | Typing) | (Pad(Button::South), _) => Action::Jump,
        (_, Typing) => return None,
        (Key(KeyA | ArrowLeft) | Pad(Button::DPadLeft) | Stick(Button::DPadLeft), _) => {
            Action::Left
        }
        (Key(KeyD | ArrowRight) | Pad(Button::DPadRight) | Stick(Button::DPadRight), _) => {
            Action::Right
        }
        (Key(KeyW), _) => Action::Forward,
        (Key(KeyS), _) => Action::Back,
        (Key(Space), _) => Action::Jump,
        (Key(KeyE) | Pad(Button::Select), _) => Action::Bag,
        (Pad(Button::East), Menu) => Action::Pause,
        (Mouse(MouseButton::Left) | Key(KeyJ) | Pad(Button::West), Arena) => Action::Light,
        (Mouse(MouseButton::Right) | Key(KeyK) | Pad(Button::North), Arena) => Action::Heavy,
        (Key(KeyF | KeyL) | Pad(Button::RightTrigger2), Arena) => Action::Shoot,
        (Key(ShiftLeft | ShiftRight) | Pad(Button::East), Arena) => Action::Dash,
        (Key(KeyQ | KeyI) | Pad(Button::LeftTrigger2), Arena) => Action::Parry,
        (Key(KeyR) | Pad(Button::LeftThumb), Arena) => Action::Place,
        (Mouse(MouseButton::Left) | Pad(Button::RightTrigger2), Galaxy) => Action::Break,
        (Mouse(MouseButton::Right) | Pad(Button::LeftTrigger2), Galaxy) => Action::Place,
        (Key(KeyF) | Pad(Button::North), Galaxy) => Action::Fly,
        _ => return None,
    })
}

#[derive(Default)]
pub(crate) struct Devices {
    pads: Option<Gilrs>,
    /// Each control that is down, with the action that it had when it went down.
    down: Vec<(Control, Action)>,
    intent: Intent,
    events: Vec<InputEvent>,
    notches: f32,
    /// Degrees right and up that the mouse has turned, and that the right stick turns in each step.
    look: Vector2<f32>,
    stick: Vector2<f32>,
    unfocused: bool,
    /// The hotbar slot whose number was pressed.
    slot: Option<i64>,
    any_key: bool,
    any_click: bool,
}

impl Devices {
    /// With gamepads, where the system has them.
    pub fn new() -> Self {
        Self { pads: Gilrs::new().ok(), ..Self::default() }
    }

    fn set(&mut self, control: Control, down: bool, controls: Controls) {
        let was_down = self.down.iter().any(|(other, _)| *other == control);
        if !down {
            self.down.retain(|(other, _)| *other != control);
        } else if !was_down {
            self.down.extend(binding(control, controls).map(|action| (control, action)));
        }
        self.announce();
    }

    fn announce(&mut self) {
        let mut wanted = Intent::default();
        self.down.iter().for_each(|&(_, action)| wanted.set(action, true));
        self.intent.change_to(wanted, &mut self.events);
    }

    pub fn on_os_event(&mut self, event: &Event<()>, controls: Controls) {
        if let Event::DeviceEvent { event: DeviceEvent::MouseMotion { delta }, .. } = event {
            self.look += Vector2::new(delta.0 as f32, -delta.1 as f32) * MOUSE_DEGREES;
        }
        let Event::WindowEvent { event, .. } = event else {
            return;
        };
        let playing = controls.is_play();
        match event {
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if !event.repeat => {
                if let PhysicalKey::Code(key) = event.physical_key {
                    let down = event.state.is_pressed();
                    self.any_key |= down;
                    self.set(Control::Key(key), down, controls);
                    let digit = key as i64 - KeyCode::Digit1 as i64;
                    self.slot =
                        (down && playing && (0..9).contains(&digit)).then_some(digit).or(self.slot);
                }
            }
            WindowEvent::MouseInput { state, button, .. } => {
                // On release, so that the same click does not land on what it reveals.
                self.any_click |= !state.is_pressed();
                self.set(Control::Mouse(*button), state.is_pressed(), controls);
            }
            WindowEvent::MouseWheel { delta, .. } if playing => {
                self.notches -= match delta {
                    MouseScrollDelta::LineDelta(_, lines) => *lines,
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / PIXELS_A_NOTCH,
                };
            }
            WindowEvent::Focused(true) => self.unfocused = false,
            WindowEvent::Focused(false) => {
                self.unfocused = true;
                self.down.clear();
                self.announce();
            }
            _ => (),
        }
    }

    fn on_pad_button(&mut self, button: Button, down: bool, controls: Controls) {
        self.any_key |= down;
        match button {
            Button::LeftTrigger if down && controls.is_play() => self.notches -= 1.0,
            Button::RightTrigger if down && controls.is_play() => self.notches += 1.0,
            _ => self.set(Control::Pad(button), down, controls),
        }
    }

    fn on_stick(&mut self, axis: Axis, value: f32, controls: Controls) {
        let turn = if value.abs() > STICK_SLACK { value * STICK_DEGREES } else { 0.0 };
        let (negative, positive) = match axis {
            Axis::RightStickX => return self.stick.x = turn,
            Axis::RightStickY => return self.stick.y = turn,
            Axis::LeftStickX => (Button::DPadLeft, Button::DPadRight),
            Axis::LeftStickY => (Button::DPadDown, Button::DPadUp),
            _ => return,
        };
        self.set(Control::Stick(negative), value < -STICK_THRESHOLD, controls);
        self.set(Control::Stick(positive), value > STICK_THRESHOLD, controls);
    }

    /// Whether the mouse turns the view, so that the cursor must be locked.
    pub fn is_looking(&self, controls: Controls) -> bool {
        controls == Controls::Galaxy && !self.unfocused
    }

    /// What has happened since the last call.
    pub fn take(
        &mut self,
        actions: &mut Actions,
        held_slot: i64,
        look_speed: f32,
    ) -> Vec<InputEvent> {
        while let Some(event) = self.pads.as_mut().and_then(Gilrs::next_event) {
            match event.event {
                EventType::ButtonPressed(button, _) => {
                    self.on_pad_button(button, true, actions.controls)
                }
                EventType::ButtonReleased(button, _) => {
                    self.on_pad_button(button, false, actions.controls)
                }
                EventType::AxisChanged(axis, value, _) => {
                    self.on_stick(axis, value, actions.controls)
                }
                EventType::Disconnected => {
                    self.stick = Vector2::zeros();
                    self.down.retain(|(control, _)| {
                        matches!(control, Control::Key(_) | Control::Mouse(_))
                    });
                    self.announce();
                }
                _ => (),
            }
        }
        let wheel = self.slot.take().map_or(self.notches.trunc() as i64, |slot| slot - held_slot);
        self.notches = self.notches.fract();
        self.events.extend((wheel != 0).then_some(InputEvent::Wheel(wheel)));
        let look = (std::mem::take(&mut self.look) + self.stick) * look_speed;
        if self.is_looking(actions.controls) && look != Vector2::zeros() {
            self.events.push(InputEvent::Look(look.into()));
        }
        actions.any_key |= std::mem::take(&mut self.any_key);
        actions.any_click |= std::mem::take(&mut self.any_click);
        std::mem::take(&mut self.events)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gamepad_and_a_key_hold_one_action_together() {
        let (mut devices, arena) = (Devices::default(), Controls::Arena);
        devices.on_stick(Axis::LeftStickX, 0.3, arena);
        devices.on_stick(Axis::LeftStickX, 0.9, arena);
        devices.set(Control::Key(KeyCode::KeyD), true, arena);
        devices.on_stick(Axis::LeftStickX, 0.0, arena);
        devices.on_pad_button(Button::West, true, arena);
        devices.on_pad_button(Button::West, false, Controls::Menu);
        devices.on_pad_button(Button::RightTrigger, true, arena);
        devices.set(Control::Key(KeyCode::KeyD), false, arena);
        use {Action::*, InputEvent::*};
        let expected = [Press(Right), Press(Light), Release(Light), Release(Right), Wheel(1)];
        assert_eq!(devices.take(&mut Actions::default(), 0, 1.0), expected);
    }
}
