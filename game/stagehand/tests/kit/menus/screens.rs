use super::*;
use fyrox::{event::WindowEvent, scene::pivot::PivotBuilder};
use fyrox_stagehand::{
    menu::{Confirmation, LoadingScreen, OverlayKey, PauseMenu, Playing},
    status::{StatusEntry, StatusManager},
};

fn script<S: fyrox::script::ScriptTrait>(level: &mut Scene) -> &mut S {
    level.graph.linear_iter_mut().find_map(|node| node.try_get_script_mut::<S>()).unwrap()
}

#[test]
fn each_device_alone_goes_through_every_screen() {
    for hand in HANDS {
        let mut game = Game::new();
        assert!(game.status() == "Title" && game.stage.kit.clock.is_paused());
        game.press(hand, "saves save-2");
        assert_eq!((game.status().as_str(), game.slot()), ("Title+Saves", Some(SaveSlot(2))));
        game.press(hand, "save-1 load save-2 delete confirm");
        assert_eq!(
            (game.stage.says("save-2-label").as_str(), game.slot()),
            ("No save", Some(SaveSlot(1)))
        );
        game.press(hand, "back settings music controls rebind-jump");
        game.stage.tap(["MouseMiddle", "KeyZ", "North"][hand as usize]);
        assert_eq!(game.config()["controls"].as_object().unwrap().len(), 1);
        game.press(hand, "defaults confirm back back play");
        assert_eq!(
            (&game.config()["controls"], &game.config()["music"]),
            (&json!({}), &json!(0.7))
        );
        assert!(game.status() == "Play" && !game.stage.kit.clock.is_paused(), "{hand:?}");

        game.pause(hand);
        game.press(hand, "settings back to-menu cancel");
        assert!(game.status() == "Play+Pause" && game.stage.kit.clock.is_paused());
        game.press(hand, "resume");
        game.stage.kit.statuses.push("Game over");
        game.settle();
        game.press(hand, "retry");
        game.pause(hand);
        game.press(hand, "to-menu confirm");
        let history = ["Title", "Loading", "Play", "Loading", "Play", "Title"];
        assert_eq!(game.stage.kit.statuses.history(), history);
        game.press(hand, "quit");
        assert!(!game.stage.run.is_running());
    }
}

#[test]
fn a_screen_ignores_the_press_that_opened_it_and_what_is_held_from_play() {
    let mut game = Game::playing();
    game.stage.input(json!({"control": "LeftStick", "value": [0, -1]}));
    game.stage.control("South", true);
    game.stage.mouse_button(MouseButton::Left, true);
    game.stage.control("Start", true);
    game.stage.steps(90);
    assert!(game.status() == "Play+Pause" && game.stage.has_focus("resume"));
    assert_eq!(game.stage.player(0).vector("move"), Vector2::zeros());
    game.stage.move_pointer(game.stage.bounds("resume").center());
    game.stage.mouse_button(MouseButton::Left, false);
    game.stage.control("South", false);
    game.settle();
    assert_eq!(game.status(), "Play+Pause");

    game.stage.control("South", true);
    game.settle();
    assert!(game.status() == "Play" && !game.stage.player(0).held("jump"));
    assert_eq!(game.stage.player(0).vector("move"), -Vector2::y());
}

#[test]
fn a_held_direction_repeats_and_a_slanted_stick_moves_once() {
    let mut game = Game::new();
    game.stage.input(json!({"control": "LeftStick", "value": [0.6, -0.7]}));
    game.stage.steps(20);
    assert!(game.stage.has_focus("saves"));
    game.stage.input(json!({"control": "LeftStick", "value": [0, 0]}));
    game.stage.control("ArrowDown", true);
    game.stage.steps(27);
    assert!(game.stage.has_focus("quit"));
}

#[test]
fn enter_after_a_click_presses_only_the_button_with_the_focus() {
    let mut game = Game::new();
    game.press(Hand::Mouse, "settings shake");
    game.move_focus(Hand::Keyboard, "mouse-speed");
    game.stage.kit.controls.send(json!({"key": "Enter"})).unwrap();
    game.stage.tap("Enter");
    let settings = game.stage.kit.settings.get();
    assert_eq!((settings.shake, settings.mouse_speed), (1.1, 1.1));
}

#[test]
fn a_destructive_button_never_appears_under_the_pointer() {
    for (way, back) in [("saves save-1 delete", "back"), ("settings controls defaults", "cancel")] {
        let mut game = Game::new();
        game.press(Hand::Keyboard, way);
        let usual = game.stage.bounds("confirm");
        for share in [0.01, 0.3, 0.5, 0.99] {
            let mut game = Game::new();
            let pointer = usual.position + usual.size.component_mul(&Vector2::new(share, 0.5));
            game.stage.move_pointer(pointer);
            game.press(Hand::Keyboard, way);
            let shown = game.stage.bounds("confirm");
            assert!(!shown.contains(pointer) && shown.w() > usual.w() * 0.4, "{way} {share}");
            assert!(game.stage.has_focus(back));
            game.stage.click_at(pointer);
            game.press(Hand::Mouse, "confirm");
            assert!(game.stage.shown("confirm").is_none());
        }
    }
}

#[test]
fn the_game_pauses_when_it_loses_the_focus_unless_it_is_told_not_to() {
    for (pauses, status) in [(true, "Play+Pause"), (false, "Play")] {
        let mut game = Game::with(Project::new(), |level, _| {
            *script::<Playing>(level).pause_when_away = pauses;
        });
        game.press(Hand::Pad, "play");
        for focus in [true, false, true] {
            game.stage.window_event(WindowEvent::Focused(focus));
        }
        game.settle();
        assert_eq!(game.status(), status);
    }
}

#[test]
fn menus_work_at_any_speed_of_the_game() {
    for (smooth, scale) in [(true, 0.05), (false, 0.05), (true, 3.0), (false, 3.0)] {
        let mut game = Game::playing();
        game.stage.kit.clock.set_smooth(smooth);
        game.stage.kit.clock.set_scale(scale);
        game.pause(Hand::Keyboard);
        game.press(Hand::Keyboard, "settings music back resume");
        assert_eq!((game.status().as_str(), game.stage.kit.settings.get().music), ("Play", 0.7));
    }
}

#[test]
fn an_action_opens_a_confirmation_whose_yes_changes_the_status() {
    let mut game = Game::with(Project::new(), |level, _| {
        let mut confirmation = Confirmation::default();
        *confirmation.yes = "Title".to_owned();
        let node =
            PivotBuilder::new(named("Ask").with_script(confirmation)).build(&mut level.graph);
        let entry = StatusEntry { name: "Ask".to_owned(), node: node.to_base() };
        script::<StatusManager>(level).statuses.push(entry);
        let mut key = OverlayKey::default();
        (key.action, key.status) = ("jump".to_owned(), "Ask".to_owned());
        script::<Playing>(level).overlays.push(key);
    });
    game.press(Hand::Pad, "play");
    game.stage.tap("South");
    assert_eq!(
        (game.status().as_str(), game.stage.says("question").as_str()),
        ("Play+Ask", "Are you sure?")
    );
    game.stage.tap("East South DPadRight South");
    assert_eq!(game.status(), "Title");
}

#[test]
fn a_missing_level_or_status_is_named_by_check_and_survived_in_play() {
    let mut game = Game::with(Project::new(), |level, _| {
        *script::<LoadingScreen>(level).level = "nowhere.rgs".into();
        *script::<PauseMenu>(level).settings = "Options".to_owned();
    });
    let mut findings = game.project.check();
    findings.sort();
    assert_eq!(findings, [
        "~/level.rgs: node \"Loading\": LoadingScreen field Level: there is no file nowhere.rgs.",
        "~/level.rgs: node \"Pause\": PauseMenu field Settings: there is no status \"Options\". \
         Add it to the StatusManager, or clear the field.",
    ]);
    game.press(Hand::Mouse, "play");
    assert!(game.status() == "Title" && game.stage.says("notice").contains("nowhere.rgs"));
    game.stage.kit.statuses.push("Pause");
    game.settle();
    assert!(game.stage.shown("resume").is_some() && game.stage.shown("settings").is_none());
}

#[test]
fn the_bag_menu_holds_time_and_closes_at_its_own_key_or_escape() {
    use fyrox_stagehand::{
        input::InputMap,
        menu::{BagMenu, OverlayKey, Playing},
        status::{StatusEntry, StatusManager},
    };
    let mut game = Game::with(Project::new(), |level, _| {
        let base = fyrox::scene::base::BaseBuilder::new().with_script(BagMenu::default());
        let bag = fyrox::scene::pivot::PivotBuilder::new(base).build(&mut level.graph).to_base();
        let mut key = OverlayKey::default();
        (key.action, key.status) = ("bag".into(), "Bag".into());
        let play = level.graph.find_handle_by_name_from_root("Play");
        level.graph.try_get_script_of_mut::<Playing>(play).unwrap().overlays.push(key);
        let menus = level.graph[play].parent();
        let manager = level.graph.try_get_script_of_mut::<StatusManager>(menus).unwrap();
        manager.statuses.push(StatusEntry { name: "Bag".into(), node: bag });
        level.graph.link_nodes(bag, menus);
    });
    let map = r#"(contexts: [(name: "play")],
        actions: [(name: "bag", controls: ["KeyE"], contexts: ["play", "menu"])])"#;
    game.press(Hand::Keyboard, "play");
    game.stage.kit.controls.set_map(InputMap::parse(map).unwrap());
    for closer in ["KeyE", "Escape"] {
        for (key, status) in [("KeyE", "Play+Bag"), (closer, "Play")] {
            game.stage.tap(key);
            game.settle();
            assert_eq!(game.status(), status, "{key}");
            let is_open = status != "Play";
            assert_eq!(game.stage.kit.clock.is_paused(), is_open);
            assert_eq!(game.stage.shown("slot-0").is_some(), is_open);
        }
    }
}

#[test]
fn the_title_covers_the_screens_of_the_level_behind_it() {
    let mut game = Game::with(Project::new(), |level, _| {
        let hotbar = fyrox_stagehand::inventory::Hotbar::default();
        let base = fyrox::scene::base::BaseBuilder::new().with_script(hotbar);
        fyrox::scene::pivot::PivotBuilder::new(base).build(&mut level.graph);
    });
    game.stage.enter(&game.project.path("level.rgs"));
    game.settle();
    let ui = game.stage.screen_ui();
    // The engine visits the last child first, and draws it last.
    let mut names = ui.traverse_iter(ui.root()).map(|(_, widget)| widget.name());
    assert!(game.stage.shown("hotbar-slots").is_some());
    assert_eq!(names.find(|name| ["play", "hotbar-slots"].contains(name)), Some("play"));
}
