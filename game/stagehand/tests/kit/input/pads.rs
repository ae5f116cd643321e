use super::*;
use fyrox_stagehand::input::{DeviceKind, PadAxis, PadButton, PadEvent};

impl Stage {
    /// As `gilrs` tells of a button: pressed or released, and changed.
    pub fn pad_button(&mut self, pad: usize, button: PadButton, value: f32) {
        let code = PadButton::South.to_nec().unwrap();
        let edge = if value > 0.0 { PadEvent::ButtonPressed } else { PadEvent::ButtonReleased };
        self.kit.controls.send_pad_event(pad, edge(button, code));
        self.kit.controls.send_pad_event(pad, PadEvent::ButtonChanged(button, value, code));
        self.steps(1);
    }

    pub fn pad_stick(&mut self, pad: usize, x: f32, y: f32) {
        let code = PadButton::South.to_nec().unwrap();
        for (axis, value) in [(PadAxis::LeftStickX, x), (PadAxis::LeftStickY, y)] {
            self.kit.controls.send_pad_event(pad, PadEvent::AxisChanged(axis, value, code));
        }
        self.steps(1);
    }
}

#[test]
fn every_button_of_gilrs_is_the_control_of_its_name() {
    use PadButton::*;
    let buttons = [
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
    ];
    let rows = buttons.map(|it| format!(r#"(name: "{it:?}", controls: ["{it:?}"]),"#)).concat();
    let mut stage = Stage::bare();
    stage.kit.controls.set_map(InputMap::parse(&format!("(actions: [{rows}])")).unwrap());
    for button in buttons {
        stage.pad_button(0, button, 1.0);
        assert_eq!(stage.held(0), format!("{button:?}"));
        stage.pad_button(0, button, 0.0);
    }
}

#[test]
fn the_dead_zone_is_round_and_what_is_past_it_is_rescaled() {
    let mut stage = stage();
    for (length, expected) in
        [(0.14, 0.0), (0.16, 0.01 / 0.85), (0.575, 0.5), (1.0, 1.0), (1.3, 1.0)]
    {
        for degrees in [0.0_f32, 10.0, 45.0, 200.0] {
            let way = Vector2::new(degrees.to_radians().cos(), degrees.to_radians().sin());
            stage.pad_stick(0, way.x * length, way.y * length);
            stage.steps(1);
            let got = stage.player(0).vector("move");
            assert!((got - way * expected).norm() < 1e-5, "{length} at {degrees}: {got}");
        }
    }
    stage.pad_button(0, PadButton::RightTrigger2, 0.575);
    assert!((stage.player(0).axis("pedal") - 0.5).abs() < 1e-5);
}

#[test]
fn a_stick_that_trembles_at_the_threshold_presses_once() {
    let mut stage = stage();
    let presses = [0.48, 0.5, 0.48, 0.52, 0.4, 0.5, 0.3, 0.5].map(|x| {
        stage.pad_stick(0, x, 0.0);
        u8::from(stage.player(0).pressed("right"))
    });
    assert_eq!(presses, [0, 1, 0, 0, 0, 0, 0, 1]);
}

#[test]
fn devices_join_by_a_press_and_a_lost_pad_affects_its_player_alone() {
    let mut stage = stage();
    stage.kit.controls.set_most_players(3);
    stage.pad_stick(7, 1.0, 0.0);
    assert!(stage.kit.controls.players().is_empty(), "a stick that drifts does not join");
    for pad in [7, 4] {
        stage.pad_button(pad, PadButton::South, 1.0);
        assert_eq!(stage.held(0) + &stage.held(1), "", "the press that joins does not jump");
    }
    stage.mouse_button(MouseButton::Left, true);
    stage.pad_button(9, PadButton::South, 1.0);
    assert_eq!(stage.kit.controls.players().len(), 3);
    assert_eq!(stage.player(2).device(), DeviceKind::Keyboard);

    stage.pad_stick(7, -1.0, 0.0);
    stage.pad_stick(4, 1.0, 0.0);
    stage.pad_button(9, PadButton::West, 1.0);
    assert_eq!([0, 1, 2].map(|player| stage.held(player)), ["left", "right", ""]);
    stage.kit.controls.send_pad_event(7, PadEvent::Disconnected);
    stage.steps(1);
    assert_eq!([0, 1].map(|player| stage.player(player).axis("move")), [0.0, 1.0]);
    assert!(stage.player(0).has_joined() && !stage.player(0).is_connected());

    stage.pad_button(9, PadButton::North, 1.0);
    stage.pad_stick(9, 0.0, 1.0);
    assert!(stage.player(0).is_connected() && stage.held(0) == "forward");
    stage.kit.controls.remove_player(1);
    stage.steps(1);
    assert!(!stage.player(1).has_joined() && stage.held(1).is_empty());
}

#[test]
fn of_one_players_two_pads_the_one_that_stays_keeps_what_it_holds() {
    let mut stage = stage();
    stage.pad_button(0, PadButton::South, 1.0);
    stage.pad_button(1, PadButton::South, 1.0);
    stage.pad_button(0, PadButton::West, 1.0);
    stage.kit.controls.send_pad_event(0, PadEvent::Disconnected);
    stage.steps(1);
    assert_eq!(stage.held(0), "jump");
}

#[test]
fn pads_rest_and_lie_still_while_the_window_has_no_focus() {
    let mut stage = stage();
    stage.window_event(WindowEvent::Focused(true));
    stage.pad_stick(0, 1.0, 0.0);
    stage.player(0).rumble(0.8, 1.0);
    stage.player(0).rumble(0.2, 5.0);
    assert_eq!(stage.player(0).rumbling(), 0.8);
    stage.window_event(WindowEvent::Focused(false));
    stage.pad_button(0, PadButton::South, 1.0);
    assert!(stage.kit.controls.has_lost_focus());
    assert_eq!((stage.held(0).as_str(), stage.player(0).axis("move")), ("", 0.0));
    assert_eq!(stage.player(0).rumbling(), 0.0);
    stage.window_event(WindowEvent::Focused(true));
    stage.pad_button(0, PadButton::West, 1.0);
    assert_eq!((stage.held(0).as_str(), stage.player(0).rumbling()), ("fire", 0.8));
    stage.steps(60);
    assert_eq!(stage.player(0).rumbling(), 0.0);
}

#[test]
fn a_rumble_entry_shakes_its_players_pad_by_the_lists_intensity() {
    use fyrox_stagehand::{
        feel::{kinds::Rumble, Cue},
        Services,
    };
    let mut stage = stage();
    stage.window_event(WindowEvent::Focused(true));
    stage.pad_stick(0, 1.0, 0.0);
    let cues = [Cue::new(Rumble::default())];
    stage.act(move |ctx| ctx.feel().sequence(&cues, Default::default()).intensity(0.5).go());
    assert_eq!(stage.player(0).rumbling(), 0.25);
    stage.steps(10);
    assert_eq!(stage.player(0).rumbling(), 0.0);
}
