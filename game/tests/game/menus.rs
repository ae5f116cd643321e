use crate::play::Play;
use fyrox::{
    core::algebra::Vector2,
    gui::{message::OsEvent, text::TextMessage},
};
use serde_json::Value;
use sixfold::{flow::Loading, input::Action::*, run::Mode};

fn config(play: &Play) -> Value {
    serde_json::from_slice(&std::fs::read(play.saves.path().join("config.json")).unwrap()).unwrap()
}

#[test]
fn the_game_goes_from_launch_to_play_and_back_by_pointer_and_by_keyboard() {
    let mut play = Play::launch();
    play.click(&["continue", "continue", "codex", "back", "arena"]);
    play.keys(&[Pause]);
    assert_eq!(play.status(), "Game+Pause");
    play.click(&["resume"]);
    assert!(play.status() == "Game" && play.run.kit.clock.is_stepping());
    play.keys(&[Pause, Back, Back, Jump]);
    assert_eq!(play.status(), "Menu");
    play.keys(&[Jump, Jump]);
    assert_eq!(
        play.run.kit.statuses.history(),
        ["Intro", "Login", "Menu", "Loading", "Game", "Menu", "Loading", "Game"]
    );
    assert!(play.run.kit.clock.is_stepping());
}

#[test]
fn the_intro_ends_by_itself_and_the_menu_appears_piece_by_piece() {
    let mut play = Play::launch();
    assert!(play.steps_until(|play| play.status() == "Login").abs_diff(300) <= 3);
    play.click(&["continue"]);
    let shown = |play: &mut Play, name| play.widget(name).unwrap().opacity().is_none();
    play.steps_until(|play| shown(play, "arena"));
    assert_eq!(play.steps_until(|play| shown(play, "explore")), 39);
    let drawn_unseen = |play: &mut Play| {
        let commands = &play.ui().drawing_context.render_data.command_buffer;
        commands.iter().any(|command| command.opacity == 0.0)
    };
    assert!(!shown(&mut play, "quit") && drawn_unseen(&mut play));
    play.keys(&[Jump]);
    assert!(!drawn_unseen(&mut play));
    assert!(shown(&mut play, "quit") && play.status() == "Menu");
}

#[test]
fn buttons_tick_click_and_warn_with_different_sounds() {
    let mut play = Play::launch();
    // With no galaxy, Codex is disabled.
    play.script::<Loading>().galaxy.clear();
    play.click(&["continue", "continue"]);
    play.keys(&[Jump]);
    play.run.kit.audio.set_volumes(0.0, 1.0);
    let heard = |play: &mut Play| {
        let mut samples = vec![(0.0, 0.0); 88_200];
        samples.chunks_mut(2205).for_each(|chunk| play.run.kit.audio.mix(chunk));
        samples.iter().filter(|sample| sample.0.abs() > 0.01).count()
    };
    let [_, tick] = ["arena", "codex"].map(|button| {
        let position = play.middle(button);
        play.os_event(OsEvent::CursorMoved { position });
        heard(&mut play)
    });
    play.keys(&[Jump]);
    let (warning, silence) = (heard(&mut play), heard(&mut play));
    play.keys(&[Back]);
    heard(&mut play);
    play.keys(&[Jump]);
    let click = heard(&mut play);
    assert!(
        silence == 0 && 900 < tick && tick < click && click < warning,
        "{tick} {click} {warning}"
    );
}

#[test]
fn every_button_is_on_the_screen_at_any_window_size() {
    let mut play = Play::menu();
    for size in
        [Vector2::new(400.0, 300.0), Vector2::new(600.0, 1000.0), Vector2::new(3440.0, 1440.0)]
    {
        play.ui().set_screen_size(size);
        play.steps(4);
        for name in ["title", "arena", "quit"] {
            let bounds = play.widget(name).unwrap().screen_bounds();
            assert!(
                bounds.position.min() >= 0.0 && (bounds.right_bottom_corner() - size).max() <= 0.0,
                "{name} {size}"
            );
        }
        play.click(&["settings"]);
        assert_eq!(play.status(), "Menu+Settings");
        play.click(&["back"]);
    }
}

#[test]
fn a_scene_that_fails_to_load_returns_to_the_menu_with_the_cause() {
    let mut play = Play::menu();
    *play.script::<Loading>().arena = "data/items/coin.item".into();
    play.click(&["arena"]);
    assert_eq!(play.status(), "Menu");
    assert!(play.text("failure").unwrap().starts_with("Cannot load data/items/coin.item: "));
}

#[test]
fn settings_are_remembered() {
    let mut play = Play::menu();
    play.click(&["settings", "music-less", "fullscreen"]);
    play.keys(&[Back, Back, Right, Right, Right]);
    let mut play = play.restart(None);
    play.click(&["continue", "continue", "settings"]);
    let labels =
        ["fullscreen", "music", "effects"].map(|name| play.text(&format!("{name}-label")).unwrap());
    assert_eq!(labels, ["Fullscreen:  on", "Music:  50%", "Effects:  100%"]);
}

#[test]
fn any_profile_name_stays_text_and_never_becomes_a_path() {
    let mut play = Play::launch();
    for name in ["../../etc/passwd", "[b]\"Åsa\"[/b] \\ 猫", "CON:*?<>|"] {
        play.click(&["continue"]);
        let field = play.widget("name").unwrap().handle();
        play.ui().send(field, TextMessage::Text(name.to_owned()));
        play.click(&["continue"]);
        assert!(play.text("caption").unwrap().starts_with(name));
        play = play.restart(None);
        assert_eq!(config(&play)["profile"], name);
    }
    play.click(&["continue", "profile-2"]);
    assert_eq!(config(&play)["profile"], "../../etc/passwd");
    for file in std::fs::read_dir(play.saves.path()).unwrap() {
        let name = file.unwrap().file_name().into_string().unwrap();
        assert!(
            ["config.json", "saves.lock", "slot-1.save", "profile-"]
                .iter()
                .any(|known| name.starts_with(known)),
            "{name}"
        );
    }
}

#[test]
fn slots_are_created_switched_and_deleted_without_mixing_their_contents() {
    let mut play = Play::menu();
    play.give("stone", 5);
    play.click(&["saves"]);
    assert_eq!(play.text("save-2-label").unwrap(), "No save");
    play.click(&["save-2"]);
    assert_eq!(
        (play.slots().as_str(), play.text("save-1-label").unwrap().as_str()),
        ("", "Sector 1")
    );
    play.give("sand", 3);
    play.click(&["save-1", "load"]);
    assert_eq!(play.slots(), "0:stone:5");
    assert_eq!(play.status(), "Menu");
    play.click(&["saves", "save-1", "delete"]);
    assert_eq!(play.slots(), "0:stone:5", "nothing is deleted before it is confirmed");
    play.click(&["confirm"]);
    assert_eq!(play.status(), "Menu");
    play.click(&["saves"]);
    assert_eq!(
        (play.slots().as_str(), play.text("save-1-label").unwrap().as_str()),
        ("0:sand:3", "No save")
    );
    let play = play.restart(Some(Mode::Arena));
    assert_eq!((play.slots().as_str(), &config(&play)["last_slot"]), ("0:sand:3", &Value::from(2)));
}

#[test]
fn a_damaged_save_is_set_aside_and_the_player_is_told() {
    let mut play = Play::menu();
    play.give("stone", 5);
    let Play { run, saves } = play.restart(None);
    run.finish().unwrap();
    std::fs::write(saves.path().join("slot-1.save"), "scribble").unwrap();
    let mut play = Play::start(None, saves);
    play.steps(3);
    assert_eq!(play.slots(), "0:stone:5");
    assert!(play.text("notice").unwrap().contains("damaged"));
    assert!(
        play.widget("notice").unwrap().screen_bounds().h() < 100.0,
        "it is only as tall as its text"
    );
}

#[test]
fn the_timer_saves_without_a_quit() {
    let mut play = Play::menu();
    play.give("dirt", 9);
    play.steps(30 * 60);
    play.run.kit.saves.with(|saves| saves.wait());
    assert!(std::fs::read_to_string(play.saves.path().join("slot-1.save"))
        .unwrap()
        .contains("dirt"));
}

#[test]
fn a_double_click_on_delete_leaves_the_question_open() {
    use fyrox::gui::message::{ButtonState, MouseButton};
    let mut play = Play::menu();
    play.give("stone", 5);
    play.click(&["saves", "save-1"]);
    let position = play.middle("delete");
    play.os_event(OsEvent::CursorMoved { position });
    let click = |play: &mut Play| {
        for state in [ButtonState::Pressed, ButtonState::Released] {
            play.os_event(OsEvent::CursorMoved { position });
            play.os_event(OsEvent::MouseInput { button: MouseButton::Left, state });
        }
    };
    click(&mut play);
    click(&mut play);
    assert_eq!((play.slots().as_str(), play.widget("confirm").is_some()), ("0:stone:5", true));
    assert!(!play.widget("confirm").unwrap().screen_bounds().contains(position));
    play.click(&["confirm"]);
    assert_eq!(play.slots(), "");
}

#[test]
fn each_profile_has_its_own_slots_and_those_of_before_go_to_the_present_one() {
    let log_in = |play: Play, name: &str| {
        let mut play = play.restart(None);
        play.click(&["continue"]);
        let field = play.widget("name").unwrap().handle();
        play.ui().send(field, TextMessage::Text(name.to_owned()));
        play.click(&["continue"]);
        play
    };
    let saves = tempfile::tempdir().unwrap();
    let released = r#"{"version": 1, "last_slot": 2, "profile": "Ada", "profiles": ["Ada", "Bo"]}"#;
    std::fs::write(saves.path().join("config.json"), released).unwrap();
    let mut play = Play::start(Some(Mode::Galaxy), saves);
    play.give("stone", 5);

    let mut play = log_in(play, "Bo");
    assert_eq!(
        (play.slots().as_str(), play.text("caption").unwrap().as_str()),
        ("", "Bo   ·   Sector 1")
    );
    play.give("sand", 3);
    let play = play.restart(Some(Mode::Arena));
    assert_eq!(play.slots(), "0:sand:3");

    let mut play = log_in(play, "Ada");
    assert_eq!(play.slots(), "0:stone:5");
    assert!(play.widget("continue").is_none(), "the game of Arena is Bo's");
    assert!(play.saves.path().join("slot-2.save").exists());
    let play = log_in(play, "Bo");
    assert_eq!(play.slots(), "0:sand:3");

    let mut play = log_in(play, &"long".repeat(100));
    play.give("dirt", 1);
    assert_eq!(play.restart(None).slots(), "0:dirt:1");
}

#[test]
fn the_backdrop_is_cropped_to_the_window_and_never_stretched() {
    let mut play = Play::launch();
    for size in [Vector2::new(600.0, 1000.0), Vector2::new(3840.0, 1080.0)] {
        play.ui().set_screen_size(size);
        play.steps(4);
        let shown = play
            .widget("backdrop")
            .unwrap()
            .cast::<fyrox::gui::image::Image>()
            .unwrap()
            .uv_rect
            .size;
        assert!(
            (shown.x / shown.y * 16.0 / 9.0 - size.x / size.y).abs() < 1e-3 && shown.max() == 1.0
        );
    }
}
