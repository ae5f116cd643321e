//! Items are in a bag, in a chest or on the ground, and never in two places or none.

use super::*;
use fyrox_stagehand::inventory::{
    Bag, Collector, Dropper, InventoryManager, Item, Pickup, SlotIndex, StackData,
};
use proptest::prelude::{any, prop, prop_assert_eq, proptest, ProptestConfig};
use std::fs;

fn game() -> Game {
    Game::begin(project(|level, project, stage| {
        let mut manager = InventoryManager::default();
        *manager.player_bag = Some(project.load::<Bag>(stage, "player.bag"));
        let mut coins = Pickup::default();
        *coins.item = Some(project.load::<Item>(stage, "coin.item"));
        *coins.count = 20;
        let mut dropper = Dropper::default();
        *dropper.offset = Vector3::y() * 5.0;
        add(named("Items").with_script(manager), level);
        add(at("Coins", 0.0, 5.0).with_script(coins), level);
        add(marked(named("Hand")).with_script(Collector::default()).with_script(dropper), level);
    }))
}

impl Game {
    /// The coins in the bag, in the chest and on the ground.
    fn coins(&mut self) -> [u64; 3] {
        let coin = self.stage.kit.inventories.kind("coin").unwrap();
        let chest = self.stage.kit.inventories.named("chest", &None).lock().count(&coin);
        let pickups =
            self.stage.graph().linear_iter().filter_map(|it| it.try_get_script::<Pickup>());
        let lying =
            pickups.filter(|it| it.kind().as_ref() == Some(&coin)).map(|it| u64::from(*it.count));
        let lying = lying.sum();
        [self.stage.owned("coin"), chest, lying]
    }

    fn drop_coins(&mut self, count: u32) {
        let player = self.stage.kit.inventories.player();
        let slot =
            player.lock().stacks().find(|(_, it)| it.item().id().as_str() == "coin").map(|it| it.0);
        if let Some(slot) = slot {
            self.stage.kit.inventories.drop_slot(&player, slot, count).unwrap();
        }
    }

    fn reach(&mut self, y: f32) {
        self.node("Hand").set_position_xyz(0.0, y, 0.0);
    }
}

#[test]
fn what_is_dropped_saved_and_picked_up_again_is_not_doubled_by_quitting() {
    for (saves_on_quit, expected) in [(true, [22, 0, 0]), (false, [0, 0, 22])] {
        let mut game = game();
        game.stage.kit.saves.set_saves_on_quit(saves_on_quit);
        game.stage.give("coin", 2);
        game.drop_coins(2);
        game.stage.steps(3);
        game.saves(Saves::save_now).unwrap();
        game.stage.steps(1);
        game.reach(5.0);
        game.stage.steps(3);
        assert_eq!(game.coins(), [22, 0, 0]);
        assert_eq!(game.restart().coins(), expected);
    }
}

#[test]
fn a_dropped_stack_keeps_its_data() {
    let mut game = game();
    let player = game.stage.kit.inventories.player();
    let data: StackData = r#"{"name": "a \"b\" \\n", "wear": 3}"#.parse().unwrap();
    player.lock().set_data(SlotIndex(0), data.clone());
    game.stage.kit.inventories.drop_slot(&player, SlotIndex(0), 1).unwrap();
    game.stage.steps(3);
    drop(player);
    let mut game = game.restart();
    assert_eq!(game.stage.owned("sword"), 0);
    game.reach(5.0);
    game.stage.steps(3);
    assert!(game
        .stage
        .kit
        .inventories
        .player()
        .lock()
        .stacks()
        .any(|(_, it)| *it.item().data() == data));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 12,
        rng_seed: proptest::test_runner::RngSeed::Fixed(19),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn after_any_play_the_items_are_those_of_the_save_that_loaded(
        moves in prop::collection::vec((0..12_u8, any::<bool>()), 60),
    ) {
        let mut game = game();
        game.saves(Saves::save_now).unwrap();
        let mut saved = game.coins();
        game.stage.steps(1);
        for (kind, choice) in moves {
            match kind {
                0..=2 => game.reach(if choice { 5.0 } else { 0.0 }),
                3..=4 => game.drop_coins(if choice { 3 } else { 1 }),
                5 => {
                    let inventories = game.stage.kit.inventories.clone();
                    let coin = inventories.kind("coin").unwrap();
                    let count = 1 - inventories.player().lock().take(&coin, 1);
                    prop_assert_eq!(inventories.named("chest", &None).lock().add(&coin, count), 0);
                }
                6 => game.stage.kit.clock.set_paused(choice),
                7..=8 => {
                    game.saves(Saves::save_in_background);
                    saved = game.coins();
                }
                9 => {
                    game.saves(Saves::reload).unwrap();
                    game.arrive();
                    prop_assert_eq!(game.coins(), saved);
                }
                10 => {
                    saved = game.coins();
                    game = game.restart();
                    prop_assert_eq!(game.coins(), saved);
                }
                _ => {
                    // A kill leaves the file as it is now.
                    game.saves(Saves::wait);
                    let file = game.file();
                    let project = game.quit();
                    fs::write(project.path(".saves/slot-1.save"), file).unwrap();
                    game = Game::resume(project);
                    prop_assert_eq!(game.coins(), saved);
                }
            }
            game.stage.steps(1);
            prop_assert_eq!(game.coins().iter().sum::<u64>(), 20);
        }
    }
}
