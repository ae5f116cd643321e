//! What the devices have done since the last frame, before any binding is applied.

use super::{
    controls::State,
    pointer::Button,
    source::{Source, Stick},
    widgets::{self, WidgetEvent},
};
use crate::screen::HeldKeys;
use fyrox::{
    core::algebra::Vector2,
    event::{DeviceEvent, Event, KeyEvent, MouseScrollDelta, WindowEvent},
    gui::{message::OsEvent, UiContainer},
    keyboard::{Key, KeyCode, PhysicalKey},
    utils::translate_event,
};

/// Pixels of a touchpad's scrolling that count as one notch of a wheel.
const PIXELS_A_NOTCH: f32 = 40.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Device {
    /// With the mouse.
    Keyboard,
    Pad(usize),
    /// What a replay holds for this player.
    Replay(usize),
}

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Signal {
    Control {
        device: Device,
        source: Source,
        value: f32,
        is_typed: bool,
    },
    /// One axis of a stick: 0 is x, and 1 is y.
    Stick {
        device: Device,
        stick: Stick,
        axis: usize,
        value: f32,
    },
    /// Notches away from the player.
    Wheel(f32),
    Disconnected(Device),
    Focus(bool),
    /// The engine has delivered it.
    Widget(WidgetEvent),
}

#[derive(Default)]
pub(super) struct Signals {
    pub queue: Vec<Signal>,
    /// Counts right and up that the mouse has moved.
    pub motion: Vector2<f32>,
    pub modifiers: HeldKeys,
    buttons_down: u32,
}

impl Signal {
    pub fn button(device: Device, source: Source, down: bool) -> Self {
        Self::Control { device, source, value: f32::from(u8::from(down)), is_typed: false }
    }
}

/// Whether a text box leaves this key to the menu around it.
pub(super) fn leaves_text_box(key: KeyCode) -> bool {
    use KeyCode::*;
    matches!(key, Escape | Enter | NumpadEnter | ArrowUp | ArrowDown)
}

impl State {
    pub fn on_os_event(&mut self, event: &Event<()>, uis: &UiContainer) {
        match event {
            Event::DeviceEvent { event: DeviceEvent::MouseMotion { delta }, .. } => {
                self.signals.motion += Vector2::new(delta.0 as f32, -delta.1 as f32);
            }
            Event::WindowEvent { event, .. } => self.on_window_event(event, uis),
            _ => (),
        }
    }

    fn on_window_event(&mut self, event: &WindowEvent, uis: &UiContainer) {
        let signals = &mut self.signals;
        match event {
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                self.on_key(event, *is_synthetic, uis);
            }
            WindowEvent::MouseInput { state, button, .. } => {
                let down = state.is_pressed();
                signals.buttons_down = signals.buttons_down.saturating_add_signed(match down {
                    true => 1,
                    false => -1,
                });
                signals.queue.push(Signal::button(Device::Keyboard, Source::Mouse(*button), down));
                if let Some(button) = Button::of(*button) {
                    signals.queue.push(Signal::Widget(WidgetEvent::Button(button, down)));
                }
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.on_pointer(Vector2::new(position.x as f32, position.y as f32), uis);
            }
            WindowEvent::MouseWheel { delta, .. } => {
                signals.queue.push(Signal::Wheel(match delta {
                    MouseScrollDelta::LineDelta(_, lines) => *lines,
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / PIXELS_A_NOTCH,
                }));
                if let Some(OsEvent::MouseWheel(_, lines)) = translate_event(event) {
                    signals.queue.push(Signal::Widget(WidgetEvent::Scroll(lines)));
                }
            }
            WindowEvent::ModifiersChanged(keys) => {
                signals.modifiers = HeldKeys::from(keys);
                signals.queue.push(Signal::Widget(WidgetEvent::Modifiers(signals.modifiers)));
            }
            WindowEvent::Focused(focus) => signals.queue.push(Signal::Focus(*focus)),
            _ => (),
        }
    }

    fn on_key(&mut self, event: &KeyEvent, is_synthetic: bool, uis: &UiContainer) {
        let PhysicalKey::Code(key) = event.physical_key else { return };
        let down = event.state.is_pressed();
        let is_typing = down && widgets::is_typing(uis);
        if let Key::Character(typed) = &event.logical_key {
            if self.signals.modifiers == HeldKeys::default() {
                self.prompts.learn(key, typed);
            }
        }
        let queue = &mut self.signals.queue;
        if !event.repeat && !is_synthetic {
            queue.push(Signal::Control {
                device: Device::Keyboard,
                source: Source::Key(key),
                value: f32::from(u8::from(down)),
                is_typed: is_typing && !leaves_text_box(key),
            });
        }
        let works_widgets = matches!(key, KeyCode::Enter | KeyCode::Space | KeyCode::Tab);
        if is_typing || (down && works_widgets) {
            queue.push(Signal::Widget(WidgetEvent::Key(key)));
        }
        let text = event.text.as_ref().filter(|text| !text.contains(char::is_control));
        if let Some(text) = text.filter(|_| is_typing) {
            queue.push(Signal::Widget(WidgetEvent::Text(text.to_string())));
        }
    }

    /// Of the moves over one widget with no button down, a frame needs only the last.
    fn on_pointer(&mut self, at: Vector2<f32>, uis: &UiContainer) {
        let ui = uis.try_get(self.screens.ui()).ok().filter(|_| self.recorder.is_some());
        let on = ui.and_then(|ui| widgets::name_at(at, ui));
        let signals = &mut self.signals;
        let is_outdated = |last: &mut Signal| {
            let Signal::Widget(WidgetEvent::Pointer { on: before, .. }) = last else {
                return false;
            };
            *before == on && signals.buttons_down == 0
        };
        signals.queue.pop_if(is_outdated);
        signals.queue.push(Signal::Widget(WidgetEvent::Pointer { at, on }));
    }
}
