use super::*;
use fyrox_stagehand::input::{PadButton, PadEvent};
use proptest::prelude::*;

/// All that a game can read of the input now.
fn reading(stage: &Stage) -> String {
    let controls = &stage.kit.controls;
    let players = (0..3).map(|number| {
        let player = stage.player(number);
        let axes = ["move", "pedal"].map(|axis| player.vector(axis));
        let seat = (player.has_joined(), player.is_connected(), player.device());
        format!(
            "{} {axes:?} {} {seat:?} {}",
            stage.held(number),
            player.look(),
            player.pressed("jump")
        )
    });
    let shared = (controls.pointer(), controls.wants_pause(), controls.has_lost_focus());
    format!("{:?} {shared:?}", players.collect::<Vec<_>>())
}

fn game() -> Stage {
    let stage = stage();
    stage.kit.controls.set_most_players(3);
    stage
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_recording_of_any_devices_reads_the_same_with_other_bindings(
        steps in prop::collection::vec((0..8u8, 0..3usize, -1.0..1.0f32, -1.0..1.0f32), 1..150),
    ) {
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut live = game();
        live.kit.controls.record(file.path()).unwrap();
        let mut readings = Vec::new();
        for (kind, pad, x, y) in steps {
            let buttons = [PadButton::South, PadButton::RightTrigger2, PadButton::Start];
            match kind {
                0 | 1 => live.pad_stick(pad, x, y),
                2 | 3 => live.pad_button(pad, buttons[(y.abs() * 2.99) as usize], x.max(0.0)),
                _ => {
                    match kind {
                        4 => live.move_pointer(Vector2::new(x, y) * 500.0),
                        5 => live.mouse_button(MouseButton::Left, x > 0.0),
                        6 => live.window_event(WindowEvent::Focused(x > -0.6)),
                        _ => live.kit.controls.send_pad_event(pad, PadEvent::Disconnected),
                    }
                    live.steps(1);
                }
            }
            readings.push(reading(&live));
        }
        live.kit.controls.stop_recording().unwrap();

        let mut again = game();
        again.kit.controls.rebind("jump", "West").unwrap();
        again.kit.controls.play(file.path()).unwrap();
        for expected in readings {
            again.steps(1);
            prop_assert_eq!(reading(&again), expected);
        }
    }
}
