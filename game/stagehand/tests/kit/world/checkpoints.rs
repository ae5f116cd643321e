use super::*;
use fyrox_stagehand::save::{SaveError, SlotState, QUICK_SAVE};

#[test]
fn a_script_saves_at_any_moment_and_the_running_game_is_as_if_it_had_not() {
    let play = |saves: bool| {
        let mut game = Game::new();
        game.stage.kit.random.set_seed(3);
        *game.node("Nest").try_get_script_mut::<Nest>().unwrap().chance = 0.3;
        game.node("Hero").add_script(Hook::on_update(move |hook, ctx| {
            if saves && hook.updates % 7 == 0 {
                ctx.saves().with(Saves::save_now).unwrap().unwrap();
            }
        }));
        for imp in game.stage.graph().linear_iter_mut().filter(|it| it.has_script::<Imp>()) {
            imp.set_position(Vector3::zeros());
        }
        game.stage.steps(100);
        assert_eq!(game.file().contains("imp.rgs"), saves);
        (game.imps(), game.x("Hero"))
    };
    assert_eq!(play(true), play(false));
}

#[test]
fn a_save_made_in_a_pause_is_reloaded_in_one() {
    let mut game = Game::new();
    game.stage.kit.clock.set_paused(true);
    game.stage.steps(2);
    game.hero().health = 5.0;
    let x = game.x("Hero");
    game.saves(Saves::save_in_background);
    game.stage.steps(1);
    game.hero().health = 6.0;
    game.saves(Saves::reload).unwrap();
    game.arrive();
    game.stage.steps(10);
    assert_eq!((game.hero().health, game.x("Hero")), (5.0, x));
}

#[test]
fn named_saves_lie_beside_the_running_one_and_go_with_their_slot() {
    let mut game = Game::new();
    let names = ["../Перед боссом: 1?", QUICK_SAVE, "quick save"];
    for (name, health) in names.iter().zip([1.0, 2.0, 3.0]) {
        game.hero().health = health;
        game.saves(|saves| saves.set_summary(format!("Health {health}")));
        game.saves(|saves| saves.save_as(name)).unwrap();
        game.stage.steps(60);
    }
    let mut listed = game.saves(|saves| saves.named(SaveSlot(1)));
    listed.sort_by_key(|info| info.play_time);
    assert_eq!(listed.iter().map(|it| it.name.as_deref().unwrap()).collect::<Vec<_>>(), names);
    assert_eq!((listed[2].summary.as_str(), listed[2].play_time.as_secs()), ("Health 3", 2));
    assert!(listed[0].saved_at.elapsed().unwrap().as_secs() < 3600);

    let mut game = game.restart();
    let mut health_after = |load: &dyn Fn(&mut Saves) -> Result<(), SaveError>| {
        game.stage.steps(2);
        game.saves(load).unwrap();
        game.arrive();
        game.hero().health
    };
    assert_eq!(health_after(&|saves| saves.load_named(names[0])), 1.0);
    assert_eq!(health_after(&Saves::quick_load), 2.0);
    assert_eq!(health_after(&Saves::reload), 3.0);
    game.stage.steps(2);

    game.saves(|saves| saves.delete_named(QUICK_SAVE)).unwrap();
    assert!(matches!(game.saves(Saves::quick_load), Err(SaveError::NoSuchSave(_))));
    assert!(matches!(game.saves(|saves| saves.save_as("")), Err(SaveError::BadName)));
    assert_eq!(game.saves(|saves| saves.named(SaveSlot(1))).len(), 2);
    game.saves(|saves| saves.delete(SaveSlot(1))).unwrap();
    game.arrive();
    assert_eq!(
        (game.saves(|saves| saves.named(SaveSlot(1))).len(), game.hero().health),
        (0, 100.0)
    );
}

#[test]
fn each_slot_has_its_own_world_and_a_new_game_begins_in_the_first_level() {
    let mut game = Game::new();
    game.go("cave.rgs");
    game.stage.steps(2);
    game.hero().health = 1.0;
    game.stage.give("coin", 5);
    game.saves(|saves| saves.switch_to(SaveSlot(2))).unwrap();
    game.arrive();
    assert!(game.find("Nest").is_some() && game.stage.owned("coin") == 0);
    game.saves(|saves| saves.switch_to(SaveSlot(1))).unwrap();
    game.arrive();
    assert_eq!((game.hero().health, game.stage.owned("coin")), (1.0, 5));
    game.stage.steps(1);
    game.saves(|saves| saves.new_game(SaveSlot(1))).unwrap();
    game.arrive();
    assert!(game.find("Nest").is_some() && game.stage.owned("coin") == 0);
    assert!(!game.stage.kit.world.has_visited(game.project.path("cave.rgs")));
    assert_eq!(game.saves(|saves| saves.slots())[1].1, SlotState::Saved);
    assert!(
        game.saves(|saves| saves.info(SaveSlot(2)).is_some() && saves.info(SaveSlot(3)).is_none())
    );
}

#[test]
fn quitting_saves_unless_the_game_has_chosen_otherwise_or_has_been_abandoned() {
    type Choice = fn(&Game);
    let ways: [(Choice, f32); 3] = [
        (|_| (), 2.0),
        (|game| game.stage.kit.saves.set_saves_on_quit(false), 1.0),
        (|game| game.saves(Saves::abandon), 1.0),
    ];
    for (choose, expected) in ways {
        let mut game = Game::new();
        game.hero().health = 1.0;
        game.saves(Saves::save_in_background);
        game.stage.steps(1);
        game.hero().health = 2.0;
        choose(&game);
        assert_eq!(game.restart().hero().health, expected);
    }
}

#[test]
fn a_save_that_is_asked_for_as_a_level_starts_holds_that_level() {
    let mut game = Game::new();
    game.stage.kit.saves.set_saves_on_quit(false);
    for level in ["cave.rgs", "level.rgs"] {
        let before = game.stage.scene;
        game.stage.kit.levels.load(game.project.path(level));
        game.stage.steps_until(|stage| stage.kit.levels.current() != before);
        game.saves(Saves::save_now).unwrap();
        game.stage.steps(6);
        game = game.restart();
        game.stage.kit.saves.set_saves_on_quit(false);
        game.stage.steps(2);
        assert_eq!(game.stage.kit.levels.last_path(), Some(game.project.path(level)));
    }
}
