use super::*;
use fyrox_stagehand::{input::InputMap, save::Settings, vfx::Quality};

#[test]
fn settings_and_controls_and_the_slot_are_there_in_the_next_run() {
    let mut game = Game::new();
    game.press(Hand::Keyboard, "saves save-3 back settings");
    game.stage.tap("ArrowRight ArrowDown ArrowLeft ArrowLeft");
    game.press(Hand::Mouse, "mouse-speed-more controls rebind-jump");
    game.stage.tap("KeyA");
    assert_eq!(game.stage.says("hint"), "Jump is now A. Left had that, and is now Space.");

    let mut game = game.restart();
    assert_eq!(game.slot(), Some(SaveSlot(3)));
    assert_eq!(
        game.config()["controls"],
        json!({"jump": ["KeyA", "South"], "left": ["Space", "ArrowLeft", "LeftStickLeft", "DPadLeft"]})
    );
    game.press(Hand::Keyboard, "settings");
    let labels =
        ["fullscreen", "music", "mouse-speed"].map(|it| game.stage.says(&format!("{it}-label")));
    assert_eq!(labels, ["Fullscreen:  on", "Music:  40%", "Mouse speed:  110%"]);
    game.press(Hand::Keyboard, "back play");
    game.stage.control("KeyA", true);
    assert!(game.stage.player(0).held("jump"));
}

#[test]
fn the_look_speed_applies_itself() {
    let mut game = Game::playing();
    game.stage
        .kit
        .controls
        .set_map(InputMap::parse(r#"(contexts: [(name: "fly", look: true)])"#).unwrap());
    game.stage.kit.settings.edit(|settings| settings.mouse_speed = 99.0);
    game.stage.steps(1);
    game.stage.input(json!({"control": "RightStick", "value": [1, 0]}));
    assert_eq!(game.stage.player(0).look().x, 7.5);
}

#[test]
fn whatever_is_bound_to_the_menus_controls_they_still_work_the_menus() {
    let mut game = Game::new();
    let map = r#"(actions: [(name: "up", label: "Up", contexts: ["menu"], in_menus: up),
        (name: "ok", label: "OK", contexts: ["menu"], in_menus: confirm)])"#;
    let controls = game.stage.kit.controls.clone();
    controls.set_map(InputMap::parse(map).unwrap());
    for (action, control) in
        [("up", "Enter"), ("up", "South"), ("ok", "ArrowDown"), ("ok", "DPadDown")]
    {
        controls.rebind(action, control).unwrap();
    }
    game.press(Hand::Keyboard, "settings controls");
    game.press(Hand::Pad, "defaults confirm");
    assert!(controls.changes().is_empty());
}

#[test]
fn many_actions_get_pages_and_a_replay_finds_one_on_any() {
    let mut game = Game::new();
    let rows: String = (0..40).map(|at| format!(r#"(name: "a{at}", label: "A{at}"),"#)).collect();
    game.stage.kit.controls.set_map(InputMap::parse(&format!("(actions: [{rows}])")).unwrap());
    game.press(Hand::Pad, "settings controls next rebind-a18");
    game.stage.tap("West");
    game.stage.input(json!({"click": "rebind-a39"}));
    game.settle();
    game.stage.tap("KeyK");
    assert_eq!(game.config()["controls"], json!({"a18": ["West"], "a39": ["KeyK"]}));
}

#[derive(Debug, Default, serde::Serialize, serde::Deserialize)]
struct Own {
    difficulty: u8,
}

impl Settings for Own {
    const VERSION: u32 = 3;
}

#[test]
fn a_games_own_settings_share_the_file_and_a_stray_key_is_warned_of_once() {
    let (project, mut stage) = (Project::new(), Stage::bare());
    project.write("config.json", r#"{"version": 3, "difficulty": 2, "music": 0.1, "stray": 1}"#);
    let mut own = stage.kit.settings.open_beside::<Own>(project.path(""));
    assert_eq!((own.get().difficulty, stage.kit.settings.get().music), (2, 0.1));
    assert_eq!(stage.logged(project.name()).len(), 1);
    own.edit(|own| own.difficulty = 5);
    own.save().unwrap();
    stage.kit.settings.edit(|settings| settings.shake = 0.0);
    stage.steps(1);
    let file: Value = serde_json::from_slice(&std::fs::read(own.path()).unwrap()).unwrap();
    let kept = ["version", "difficulty", "music", "shake", "stray"].map(|key| file[key].clone());
    assert_eq!(json!(kept), json!([3, 5, 0.1, 0.0, 1]));
}

#[test]
fn the_quality_row_goes_round_its_levels_and_is_kept() {
    let mut game = Game::new();
    game.press(Hand::Keyboard, "settings quality");
    assert_eq!(game.stage.says("quality-label"), "Effect quality:  low");
    game.stage.tap("ArrowLeft ArrowLeft");
    assert_eq!(game.stage.says("quality-label"), "Effect quality:  medium");
    assert_eq!(game.restart().stage.kit.settings.get().quality, Quality::Medium);
}
