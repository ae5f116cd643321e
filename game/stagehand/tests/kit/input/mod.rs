//! Input through the real engine, fed as devices and replays feed it.

mod actions;
mod files;
#[cfg(feature = "gamepad")]
mod pads;
mod rebinding;
#[cfg(feature = "gamepad")]
mod recording;

use crate::support::*;
use fyrox::{
    core::algebra::Vector2,
    dpi::PhysicalPosition,
    event::{DeviceId, ElementState, Event, MouseButton, WindowEvent},
    utils::translate_event,
    window::WindowId,
};
use fyrox_stagehand::input::{InputMap, PlayerInput};
use serde_json::{json, Value};

const MAP: &str = r#"(
    contexts: [(name: "foot", hotbar: true), (name: "car", look: true)],
    actions: [
        (name: "left", label: "Left", controls: ["KeyA", "LeftStickLeft"]),
        (name: "right", label: "Right", controls: ["KeyD", "LeftStickRight"]),
        (name: "back", label: "Back", controls: ["KeyS", "LeftStickDown"]),
        (name: "forward", label: "Forward", controls: ["KeyW", "LeftStickUp"]),
        (name: "jump", label: "Jump", controls: ["Space", "South"], contexts: ["foot"]),
        (name: "honk", label: "Honk", controls: ["Space"], contexts: ["car"]),
        (name: "gas", controls: ["RightTrigger2"]),
        (name: "save", controls: ["ControlLeft+KeyS"]),
        (name: "zoom", controls: ["WheelUp"]),
        (name: "lean", controls: ["MouseMoveRight"]),
        (name: "fire", label: "Fire", controls: ["MouseLeft", "West"]),
    ],
    axes: [
        (name: "move", left: "left", right: "right", back: "back", forward: "forward"),
        (name: "pedal", right: "gas"),
        (name: "tilt", right: "lean"),
    ],
)"#;

fn stage() -> Stage {
    let stage = Stage::bare();
    stage.kit.controls.set_map(InputMap::parse(MAP).unwrap());
    stage
}

impl Stage {
    pub fn player(&self, number: usize) -> PlayerInput {
        self.kit.controls.player(number)
    }

    /// Sends a line of a replay, and runs the frame that it acts in.
    pub fn input(&mut self, line: Value) {
        self.kit.controls.send(line).unwrap();
        self.steps(1);
    }

    pub fn control(&mut self, control: &str, down: bool) {
        self.input(json!({"control": control, "down": down}));
    }

    /// Taps each of the controls, and lets the screens settle after each.
    pub fn tap(&mut self, controls: &str) {
        for control in controls.split(' ') {
            self.control(control, true);
            self.control(control, false);
            self.steps(4);
        }
    }

    /// Gives an event to the plugins and the widgets, as the engine's executor does.
    pub fn window_event(&mut self, event: WindowEvent) {
        let for_widgets = translate_event(&event);
        self.run.send_os_event(&Event::WindowEvent { window_id: WindowId::dummy(), event });
        for ui in self.run.engine.user_interfaces.iter_mut() {
            for_widgets.iter().for_each(|event| _ = ui.process_os_event(event));
        }
    }

    pub fn move_pointer(&mut self, to: Vector2<f32>) {
        let position = PhysicalPosition::new(to.x.into(), to.y.into());
        self.window_event(WindowEvent::CursorMoved { device_id: DeviceId::dummy(), position });
    }

    pub fn mouse_button(&mut self, button: MouseButton, down: bool) {
        let state = if down { ElementState::Pressed } else { ElementState::Released };
        self.window_event(WindowEvent::MouseInput { device_id: DeviceId::dummy(), state, button });
    }

    /// The actions of the map that a player holds.
    fn held(&self, player: usize) -> String {
        let names = self.kit.controls.map().actions.into_iter().map(|action| action.name);
        names.filter(|name| self.player(player).held(name)).collect::<Vec<_>>().join(" ")
    }
}
