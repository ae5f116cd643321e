//! Potions, swords, loot, crafting and dropping.

use crate::play::Play;
use fyrox::graph::SceneGraph;
use fyrox_stagehand::{
    inventory::{Pickup, SlotIndex, StackData},
    OpenStruct,
};
use sixfold::{
    arena::{Healing, Hit},
    input::{Action::*, InputEvent},
    run::Mode,
};

impl Play {
    fn give_sword(&mut self, damage: u32, wear: u32) {
        let data = StackData::default().with("damage", damage).unwrap().with("wear", wear).unwrap();
        let sword = self.run.kit.inventories.kind("sword").unwrap().with_data(data);
        self.run.kit.inventories.player().lock().add_exactly(&sword, 1).unwrap();
    }

    fn drag(&mut self, from: &str, to: &str) {
        self.send(InputEvent::Drag([from.to_owned(), to.to_owned()]));
        self.steps(4);
    }

    fn lying(&mut self) -> Vec<String> {
        let pickups = self.graph().linear_iter().filter(|node| node.is_globally_enabled());
        let pickups = pickups.filter_map(|node| node.try_get_script::<Pickup>());
        pickups.map(|pickup| format!("{} {}", pickup.kind().unwrap().id(), *pickup.count)).collect()
    }

    pub fn hurt(&mut self, node: fyrox::core::pool::Handle<fyrox::scene::node::Node>, damage: f32) {
        let level = self.run.kit.levels.current();
        let scenes = &self.run.headless.engine.script_processor.scripted_scenes;
        let sender = &scenes.iter().find(|scene| scene.handle == level).unwrap().message_sender;
        sender.send_to_target(node, Hit { damage, ..Hit::default() });
        self.steps(5);
    }
}

#[test]
fn a_potion_heals_by_its_own_number_from_the_hotbar_and_from_the_window() {
    let mut play = Play::arena();
    let potion = play.run.kit.inventories.item("potion").unwrap();
    potion.data_ref().data = vec![OpenStruct::new(Healing { health: 15.0 }).unwrap()];
    play.give("potion", 3);
    play.keys(&[Place]);
    assert_eq!(play.text("notice").unwrap(), "You are at full health.");
    let fighter = play.node("Fighter");
    play.hurt(fighter, 60.0);
    play.keys(&[Place, Bag]);
    play.run.kit.inventories.use_held().unwrap();
    play.steps(5);
    assert_eq!(
        (play.fighter().health(), play.slots().as_str(), play.status().as_str()),
        (70.0, "0:potion:1", "Game")
    );
}

#[test]
fn an_equipped_sword_adds_its_damage_and_wears_until_it_adds_none() {
    let mut play = Play::arena();
    play.give_sword(7, 99);
    play.keys(&[Bag]);
    play.drag("slot-0", "equip-weapon");
    play.keys(&[Bag]);
    let plain = play.fighter().light_chain[0].damage;
    let blows = [(); 2].map(|()| {
        let grunt = play.spawn("enemies/grunt", 1.2, 0.0);
        play.steps(3);
        let before = play.enemy(grunt).health();
        play.tap(Light);
        play.steps_until(|play| play.enemy(grunt).health() < before);
        let blow = before - play.enemy(grunt).health();
        play.graph().remove_node(grunt.node());
        play.steps(90);
        blow
    });
    assert_eq!(blows, [plain + 7.0, plain]);
    let play = play.restart(Some(Mode::Galaxy));
    let equipment = play.run.kit.inventories.equipment();
    assert_eq!(
        equipment.lock().equipped("weapon").unwrap().data().to_string(),
        r#"{"damage":7,"wear":100}"#
    );
}

#[test]
fn the_boss_drops_a_rolled_sword() {
    let mut play = Play::arena();
    let boss = play.spawn("enemies/boss", 8.0, 0.0);
    play.steps(3);
    play.hurt(boss.node(), 100_000.0);
    let mut pickups =
        play.graph().linear_iter().filter_map(|node| node.try_get_script::<Pickup>()?.kind());
    let sword = pickups.find(|item| item.id().as_str() == "sword").unwrap();
    assert!((7..=12).contains(&sword.data().get::<u32>("damage").unwrap()));
}

#[test]
fn both_modes_craft_planks_and_take_back_what_was_dropped() {
    for (mut play, onwards) in [(Play::arena(), Right), (Play::galaxy(), Forward)] {
        play.give("log", 2);
        play.give_sword(9, 3);
        play.keys(&[Bag]);
        play.click(&["craft-planks"]);
        play.drag("slot-1", "outside");
        play.drag("slot-2", "outside");
        assert_eq!(play.lying().len(), 2);
        play.keys(&[Bag, Drop]);
        play.steps(200);
        assert_eq!((play.slots().as_str(), play.lying().len()), ("", 3));
        play.send(InputEvent::Press(onwards));
        play.steps(60);
        assert_eq!(play.lying(), [""; 0]);
        let player = play.run.kit.inventories.player();
        let player = player.lock();
        let mut held: Vec<_> = player
            .stacks()
            .map(|(_, it)| format!("{} {} {}", it.item().id(), it.count(), it.data()))
            .collect();
        held.sort();
        assert_eq!(held, ["log 1 {}", "planks 4 {}", r#"sword 1 {"damage":9,"wear":3}"#]);
    }
}

#[test]
fn what_is_dropped_on_a_planet_is_saved_even_if_the_game_ends_with_the_bag_open() {
    let mut play = Play::galaxy();
    play.give_sword(9, 3);
    play.keys(&[Bag]);
    play.drag("slot-0", "outside");
    let mut play = play.restart(Some(Mode::Galaxy));
    play.steps(60);
    assert_eq!((play.slots().as_str(), play.lying()), ("", vec!["sword 1".to_owned()]));
    play.send(InputEvent::Press(Forward));
    play.steps(60);
    let player = play.run.kit.inventories.player();
    assert_eq!(player.lock().get(SlotIndex(0)).unwrap().data().get("damage"), Some(9));
}

#[test]
fn the_drink_key_finds_a_potion_anywhere_in_the_bag_or_says_that_there_is_none() {
    let mut play = Play::arena();
    let fighter = play.node("Fighter");
    play.hurt(fighter, 60.0);
    play.keys(&[Place]);
    assert_eq!(play.text("notice").unwrap(), "You have no potion.");
    play.give_sword(3, 0);
    play.give("stone", 20 * 64);
    play.give("potion", 2);
    play.keys(&[Place]);
    assert_eq!((play.fighter().health(), play.count("potion"), play.count("sword")), (80.0, 1, 1));
}

#[test]
fn ore_is_crafted_into_mail_that_keeps_off_a_share_of_each_hit() {
    let mut play = Play::galaxy();
    play.give("crystal_ore", 12);
    play.give("gem", 2);
    play.keys(&[Bag]);
    play.click(&["craft-crystal_mail"]);
    play.drag("slot-0", "equip-armour");
    let mut play = play.restart(Some(Mode::Arena));
    let fighter = play.node("Fighter");
    play.hurt(fighter, 20.0);
    assert_eq!((play.slots().as_str(), play.fighter().health()), ("", 87.0));
}

#[test]
fn putting_a_charm_on_and_off_heals_nothing() {
    let mut play = Play::arena();
    let fighter = play.node("Fighter");
    play.hurt(fighter, 30.0);
    play.give("core_charm", 1);
    play.wear("core_charm");
    assert_eq!((play.fighter().health(), play.fighter().most_health()), (105.0, 150.0));
    play.keys(&[Bag]);
    play.click(&["equip-charm"]);
    play.keys(&[Bag]);
    assert_eq!((play.fighter().health(), play.fighter().most_health()), (70.0, 100.0));
}
