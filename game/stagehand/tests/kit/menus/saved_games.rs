use super::*;
use fyrox_stagehand::{menu::GameOver, save::Saves, world::Saved};

/// Its level has a saved node that counts its updates.
fn saved_game(edit: impl FnOnce(&mut Scene)) -> Game {
    Game::with(Project::new(), |level, _| {
        let counter = named("Counter").with_script(Hook::default()).with_script(Saved::default());
        fyrox::scene::pivot::PivotBuilder::new(counter).build(&mut level.graph);
        edit(level);
    })
}

impl Game {
    fn count(&mut self) -> u32 {
        let level = &self.stage.run.engine.scenes[self.stage.kit.levels.current()];
        level.graph.linear_iter().find_map(|node| node.try_get_script::<Hook>()).unwrap().updates
    }

    /// Starts again as the runner does, with the first level behind the title.
    fn launch_again(self) -> Self {
        drop(self.stage);
        let stage = self.project.open();
        stage.kit.saves.open(self.project.path(".saves"), SaveLayout::new(3), SaveSlot(1));
        stage.kit.world.restart(self.project.path("level.rgs"));
        let mut game = Self { stage, project: self.project };
        game.settle();
        game
    }
}

#[test]
fn the_title_continues_a_game_however_often_it_was_only_looked_at_and_asks_before_a_new_one() {
    for hand in HANDS {
        let mut game = saved_game(|_| ());
        assert!(game.stage.shown("continue").is_none());
        game.press(hand, "play");
        game.stage.steps(500);
        let mut game = game.launch_again().launch_again();
        assert!(game.stage.has_focus("continue") && game.count() < 10);
        game.press(hand, "continue");
        assert!(game.status() == "Play" && game.count() > 500);

        game.pause(hand);
        game.press(hand, "to-menu confirm");
        assert_eq!(game.stage.says("play-label"), "New game");
        game.press(hand, "play cancel continue");
        assert!(game.status() == "Play" && game.count() > 500);
        game.pause(hand);
        game.press(hand, "to-menu confirm play confirm");
        game.settle();
        assert!(game.status() == "Play" && game.count() < 30);
        assert_eq!(game.stage.logged(game.project.name()), [""; 0]);
    }
}

#[test]
fn the_saves_menu_describes_the_slot_that_has_the_focus() {
    let mut game = saved_game(|_| ());
    game.press(Hand::Pad, "play");
    game.stage.steps(60 * 62);
    game.stage.kit.saves.with(|saves| saves.set_summary("The cave"));
    let mut game = game.launch_again();
    game.press(Hand::Pad, "saves");
    assert!(game.stage.says("details").starts_with("The cave\nPlayed for 0:01:02\nSaved "));
    game.move_focus(Hand::Pad, "save-2");
    assert_eq!(game.stage.says("details"), "No save");
    game.press(Hand::Pad, "save-2 back");
    assert!(game.slot() == Some(SaveSlot(2)) && game.stage.shown("continue").is_none());
    game.press(Hand::Pad, "saves save-1 load back continue");
    assert!(game.status() == "Play" && game.count() > 60 * 62);
}

#[test]
fn keys_make_and_load_a_quick_save_and_game_over_can_go_back_to_the_last_save() {
    let mut game = saved_game(|level| {
        let mut all = level.graph.linear_iter_mut();
        *all.find_map(|node| node.try_get_script_mut::<GameOver>()).unwrap().goes_back_to_save =
            true;
    });
    game.press(Hand::Mouse, "play");
    let map = r#"(actions: [(name: "quick_save", controls: ["F5"]), (name: "quick_load", controls: ["F9"])])"#;
    game.stage.kit.controls.set_map(fyrox_stagehand::input::InputMap::parse(map).unwrap());
    game.stage.steps(100);
    game.stage.tap("F5");
    game.stage.steps(100);
    game.stage.kit.saves.with(Saves::save_now);
    game.stage.steps(100);
    game.stage.tap("F9");
    game.settle();
    assert!((100..150).contains(&game.count()));

    game.stage.kit.statuses.push("Game over");
    game.settle();
    game.stage.kit.saves.with(Saves::save_now);
    game.press(Hand::Mouse, "retry");
    assert!(game.status() == "Play" && (200..250).contains(&game.count()));
}

#[test]
fn try_again_restarts_a_level_that_was_lost_as_soon_as_it_was_resumed() {
    let mut game = saved_game(|_| ());
    game.press(Hand::Keyboard, "play");
    game.stage.steps(500);
    let mut game = game.launch_again();
    game.stage.kit.world.resume();
    game.settle();
    game.stage.kit.statuses.change("Play");
    game.stage.kit.statuses.push("Game over");
    game.settle();
    assert!(game.status() == "Play+Game over" && game.count() > 500);
    game.press(Hand::Keyboard, "retry");
    assert!(game.status() == "Play" && game.count() < 30);
}
