//! Gamepads, through `gilrs`.

use super::{
    controls::State,
    signal::{Device, Signal},
    source::{Pad, Source, Stick},
    Controls,
};
use gilrs::{
    ev::filter::axis_dpad_to_button,
    ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder},
    Axis, Button, EventType, Filter, GamepadId, Gilrs, GilrsBuilder,
};

/// Connects at its first use, so that a run with no window never looks for hardware.
#[derive(Default)]
pub(super) struct Pads {
    gilrs: Option<Option<Gilrs>>,
    /// The pads that shake, and how strongly. Dropping an effect ends it.
    rumbles: Vec<(GamepadId, f32, Option<Effect>)>,
}

/// Each of `gilrs`'s buttons has the same name here.
pub(super) const BUTTONS: [(Button, Pad); 19] = [
    (Button::South, Pad::South),
    (Button::East, Pad::East),
    (Button::North, Pad::North),
    (Button::West, Pad::West),
    (Button::C, Pad::C),
    (Button::Z, Pad::Z),
    (Button::LeftTrigger, Pad::LeftTrigger),
    (Button::LeftTrigger2, Pad::LeftTrigger2),
    (Button::RightTrigger, Pad::RightTrigger),
    (Button::RightTrigger2, Pad::RightTrigger2),
    (Button::Select, Pad::Select),
    (Button::Start, Pad::Start),
    (Button::Mode, Pad::Mode),
    (Button::LeftThumb, Pad::LeftThumb),
    (Button::RightThumb, Pad::RightThumb),
    (Button::DPadUp, Pad::DPadUp),
    (Button::DPadDown, Pad::DPadDown),
    (Button::DPadLeft, Pad::DPadLeft),
    (Button::DPadRight, Pad::DPadRight),
];

impl Controls {
    /// Takes an event as if `gilrs` had it from the pad of this number: for tests, and for pads that
    /// `gilrs` does not reach.
    pub fn send_pad_event(&self, pad: usize, event: EventType) {
        self.state().signals.queue.extend(signal_of(Device::Pad(pad), event));
    }
}

impl State {
    pub fn follow_pads(&mut self) {
        // Its own filters would add a second dead zone to the map's.
        let connect = || GilrsBuilder::new().with_default_filters(false).set_update_state(false);
        let found = self.pads.gilrs.take().unwrap_or_else(|| connect().build().ok());
        self.pads.gilrs = Some(found.map(|mut gilrs| {
            self.poll(&mut gilrs);
            self.rumble(&mut gilrs);
            gilrs
        }));
    }

    fn poll(&mut self, gilrs: &mut Gilrs) {
        while let Some(event) = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs) {
            gilrs.update(&event);
            self.signals.queue.extend(signal_of(Device::Pad(event.id.into()), event.event));
        }
    }

    fn rumble(&mut self, gilrs: &mut Gilrs) {
        let mut wanted = Vec::new();
        for (id, _) in gilrs.gamepads().filter(|(_, pad)| pad.is_ff_supported()) {
            let player = self.player_of(Device::Pad(id.into()));
            let strength = player.map_or(0.0, |player| self.rumble_of(player));
            if strength > 0.0 {
                wanted.push((id, strength));
            }
        }
        let rumbles = &mut self.pads.rumbles;
        rumbles.retain(|&(id, strength, _)| wanted.contains(&(id, strength)));
        for (id, strength) in wanted {
            if rumbles.iter().all(|rumble| rumble.0 != id) {
                rumbles.push((id, strength, start_rumble(id, strength, gilrs)));
            }
        }
    }
}

fn start_rumble(pad: GamepadId, strength: f32, gilrs: &mut Gilrs) -> Option<Effect> {
    let magnitude = (strength * f32::from(u16::MAX)) as u16;
    let mut builder = EffectBuilder::new();
    for kind in [BaseEffectType::Strong { magnitude }, BaseEffectType::Weak { magnitude }] {
        builder.add_effect(BaseEffect { kind, ..BaseEffect::default() });
    }
    let effect = builder.gamepads(&[pad]).finish(gilrs).ok()?;
    effect.play().ok().map(|()| effect)
}

/// `gilrs` tells of each button both as pressed and as changed. A trigger needs the second.
fn signal_of(device: Device, event: EventType) -> Option<Signal> {
    let source_of = |button: Button| {
        BUTTONS.iter().find(|(known, _)| *known == button).map(|&(_, pad)| Source::Pad(pad))
    };
    match event {
        EventType::ButtonPressed(button, _) | EventType::ButtonReleased(button, _) => {
            let source = source_of(button).filter(|source| !source.is_analog())?;
            Some(Signal::button(device, source, matches!(event, EventType::ButtonPressed(..))))
        }
        EventType::ButtonChanged(button, value, _) if value.is_finite() => {
            let source = source_of(button).filter(|source| source.is_analog())?;
            Some(Signal::Control { device, source, value, is_typed: false })
        }
        EventType::AxisChanged(axis, value, _) if value.is_finite() => {
            let (stick, axis) = match axis {
                Axis::LeftStickX => (Stick::LeftStick, 0),
                Axis::LeftStickY => (Stick::LeftStick, 1),
                Axis::RightStickX => (Stick::RightStick, 0),
                Axis::RightStickY => (Stick::RightStick, 1),
                _ => return None,
            };
            Some(Signal::Stick { device, stick, axis, value })
        }
        EventType::Disconnected => Some(Signal::Disconnected(device)),
        _ => None,
    }
}
