//! The keyboard and the mouse, turned into input events.

use super::{Action, Actions, Bindings, Control, InputEvent, Intent};
use fyrox::{
    core::algebra::Vector2,
    event::{DeviceEvent, Event, MouseScrollDelta, WindowEvent},
    keyboard::{KeyCode, PhysicalKey},
    window::{CursorGrabMode, Window},
};

/// Pixels of a touchpad's scrolling that count as one notch of a wheel.
const PIXELS_A_NOTCH: f32 = 40.0;

/// Degrees that the view turns for a count of the mouse, at a look speed of 1.
const MOUSE_DEGREES: f32 = 0.12;

pub(super) struct Devices<A> {
    pub bindings: Bindings<A>,
    /// Each control that is down, with the action that it had when it went down.
    down: Vec<(Control, A)>,
    intent: Intent<A>,
    events: Vec<InputEvent<A>>,
    pub notches: f32,
    /// Degrees right and up that the mouse has turned, and that the right stick turns in each step.
    look: Vector2<f32>,
    pub stick: Vector2<f32>,
    unfocused: bool,
    cursor_locked: bool,
    /// The hotbar slot whose number was pressed.
    slot: Option<i64>,
    pub any_key: bool,
    any_click: bool,
}

impl<A> Default for Devices<A> {
    fn default() -> Self {
        let (bindings, down, intent, events, notches, look, stick) = Default::default();
        let (unfocused, cursor_locked, slot, any_key, any_click) = Default::default();
        Self {
            bindings,
            down,
            intent,
            events,
            notches,
            look,
            stick,
            unfocused,
            cursor_locked,
            slot,
            any_key,
            any_click,
        }
    }
}

impl<A: Action> Devices<A> {
    pub fn set(&mut self, control: Control, down: bool) {
        if down && self.down.iter().all(|(other, _)| *other != control) {
            self.down.extend((self.bindings.action)(control).map(|action| (control, action)));
        }
        self.let_go(|other| !down && other == control);
    }

    /// Releases the controls that `gone` picks, and announces what has changed.
    pub fn let_go(&mut self, gone: impl Fn(Control) -> bool) {
        self.down.retain(|&(control, _)| !gone(control));
        let mut wanted = Intent::default();
        self.down.iter().for_each(|&(_, action)| wanted.set(action, true));
        self.intent.change_to(wanted, &mut self.events);
    }

    pub fn on_os_event(&mut self, event: &Event<()>) {
        if let Event::DeviceEvent { event: DeviceEvent::MouseMotion { delta }, .. } = event {
            self.look += Vector2::new(delta.0 as f32, -delta.1 as f32) * MOUSE_DEGREES;
        }
        let Event::WindowEvent { event, .. } = event else {
            return;
        };
        match event {
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if !event.repeat => {
                if let PhysicalKey::Code(key) = event.physical_key {
                    let down = event.state.is_pressed();
                    self.any_key |= down;
                    self.set(Control::Key(key), down);
                    let digit = key as i64 - KeyCode::Digit1 as i64;
                    self.slot = (down && self.bindings.hotbar && (0..9).contains(&digit))
                        .then_some(digit)
                        .or(self.slot);
                }
            }
            WindowEvent::MouseInput { state, button, .. } => {
                // On release, so that the same click does not land on what it reveals.
                self.any_click |= !state.is_pressed();
                self.set(Control::Mouse(*button), state.is_pressed());
            }
            WindowEvent::MouseWheel { delta, .. } if self.bindings.hotbar => {
                self.notches -= match delta {
                    MouseScrollDelta::LineDelta(_, lines) => *lines,
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / PIXELS_A_NOTCH,
                };
            }
            WindowEvent::Focused(true) => self.unfocused = false,
            WindowEvent::Focused(false) => {
                self.unfocused = true;
                self.let_go(|_| true);
            }
            _ => (),
        }
    }

    fn is_looking(&self) -> bool {
        self.bindings.look && !self.unfocused
    }

    pub fn lock_cursor_if_looking(&mut self, window: &Window) {
        let locked = self.is_looking();
        if std::mem::replace(&mut self.cursor_locked, locked) != locked {
            // Each platform has only some of the modes.
            let modes = if locked {
                [CursorGrabMode::Locked, CursorGrabMode::Confined]
            } else {
                [CursorGrabMode::None; 2]
            };
            let _ = modes.into_iter().find(|&mode| window.set_cursor_grab(mode).is_ok());
            window.set_cursor_visible(!locked);
        }
    }

    /// What has happened since the last call.
    pub fn take(
        &mut self,
        actions: &mut Actions<A>,
        held_slot: impl FnOnce() -> i64,
        look_speed: f32,
    ) -> Vec<InputEvent<A>> {
        let wheel = self.slot.take().map_or(self.notches.trunc() as i64, |slot| slot - held_slot());
        self.notches = self.notches.fract();
        self.events.extend((wheel != 0).then_some(InputEvent::Wheel(wheel)));
        let look = (std::mem::take(&mut self.look) + self.stick) * look_speed;
        if self.is_looking() && look != Vector2::zeros() {
            self.events.push(InputEvent::Look(look.into()));
        }
        actions.any_key |= std::mem::take(&mut self.any_key);
        actions.any_click |= std::mem::take(&mut self.any_click);
        std::mem::take(&mut self.events)
    }
}
