//! Gamepads, turned into the same events as the keyboard and the mouse.

use super::{devices::Devices, Action, Control};
use fyrox::core::algebra::Vector2;
use gilrs::{Axis, Button, EventType, Gilrs};

/// How far a stick must be pushed to count as a direction.
const THRESHOLD: f32 = 0.5;
/// Degrees that the view turns in a step with the stick pushed fully, at a look speed of 1.
const DEGREES: f32 = 2.5;
/// A stick at rest is never quite in the middle.
const SLACK: f32 = 0.15;

/// Connects at its first use, so that a run with no window never looks for hardware.
#[derive(Default)]
pub(super) struct Pads(Option<Option<Gilrs>>);

impl Pads {
    pub fn poll<A: Action>(&mut self, devices: &mut Devices<A>) {
        let pads = self.0.get_or_insert_with(|| Gilrs::new().ok());
        while let Some(event) = pads.as_mut().and_then(Gilrs::next_event) {
            match event.event {
                EventType::ButtonPressed(button, _) => on_button(devices, button, true),
                EventType::ButtonReleased(button, _) => on_button(devices, button, false),
                EventType::AxisChanged(axis, value, _) => on_stick(devices, axis, value),
                EventType::Disconnected => {
                    devices.stick = Vector2::zeros();
                    devices
                        .let_go(|control| matches!(control, Control::Pad(_) | Control::Stick(_)));
                }
                _ => (),
            }
        }
    }
}

fn on_button<A: Action>(devices: &mut Devices<A>, button: Button, down: bool) {
    devices.any_key |= down;
    match button {
        Button::LeftTrigger if down && devices.bindings.hotbar => devices.notches -= 1.0,
        Button::RightTrigger if down && devices.bindings.hotbar => devices.notches += 1.0,
        _ => devices.set(Control::Pad(button), down),
    }
}

fn on_stick<A: Action>(devices: &mut Devices<A>, axis: Axis, value: f32) {
    let turn = if value.abs() > SLACK { value * DEGREES } else { 0.0 };
    let (negative, positive) = match axis {
        Axis::RightStickX => return devices.stick.x = turn,
        Axis::RightStickY => return devices.stick.y = turn,
        Axis::LeftStickX => (Button::DPadLeft, Button::DPadRight),
        Axis::LeftStickY => (Button::DPadDown, Button::DPadUp),
        _ => return,
    };
    devices.set(Control::Stick(negative), value < -THRESHOLD);
    devices.set(Control::Stick(positive), value > THRESHOLD);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::{Actions, Bindings, InputEvent::*};
    use fyrox::keyboard::KeyCode;

    impl Action for char {
        const ALL: &'static [Self] = &['>', 'x'];
    }

    #[test]
    fn a_gamepad_and_a_key_hold_one_action_together_and_a_release_outlasts_its_binding() {
        let action = |control| match control {
            Control::Key(KeyCode::KeyD) | Control::Stick(Button::DPadRight) => Some('>'),
            other => (other == Control::Pad(Button::West)).then_some('x'),
        };
        let devices = &mut Devices::default();
        devices.bindings = Bindings { action, hotbar: true, look: true };
        on_stick(devices, Axis::LeftStickX, 0.3);
        on_stick(devices, Axis::LeftStickX, 0.9);
        devices.set(Control::Key(KeyCode::KeyD), true);
        on_stick(devices, Axis::LeftStickX, 0.0);
        on_button(devices, Button::West, true);
        devices.bindings.action = |_| None;
        on_button(devices, Button::West, false);
        on_button(devices, Button::RightTrigger, true);
        devices.set(Control::Key(KeyCode::KeyD), false);
        on_stick(devices, Axis::RightStickX, 0.1);
        on_stick(devices, Axis::RightStickY, -1.0);
        let expected =
            [Press('>'), Press('x'), Release('x'), Release('>'), Wheel(1), Look([0.0, -5.0])];
        assert_eq!(devices.take(&mut Actions::default(), || 0, 2.0), expected);
    }
}
