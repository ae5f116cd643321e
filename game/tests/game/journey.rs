//! Galaxy's objectives, tools, ruins and creatures.

use crate::play::Play;
use fyrox::core::algebra::Vector3;
use fyrox_stagehand::{chart::Chart, inventory::Pickup};
use serde_json::json;
use sixfold::{
    galaxy::{Creature, Objectives, RuinChest},
    input::{Action::*, InputEvent},
    run::Mode,
};

impl Play {
    fn place_of(&mut self, node: &str) -> Vector3<f32> {
        let node = self.node(node);
        self.graph()[node].global_position()
    }

    fn creatures(&mut self) -> Vec<Vector3<f32>> {
        let live = self.graph().linear_iter().filter(|node| node.is_globally_enabled());
        let creatures =
            live.filter(|node| node.has_script::<Creature>() && node.has_script::<Chart>());
        creatures.map(|node| node.global_position()).collect()
    }

    /// Takes one step on foot towards a point.
    fn walk_towards(&mut self, point: Vector3<f32>) {
        let eye = self.node("Explorer");
        let (way, look) =
            (point - self.graph()[eye].global_position(), self.graph()[eye].look_vector());
        let turn = (look.x * way.z - look.z * way.x).atan2(look.x * way.x + look.z * way.z);
        self.run.send(InputEvent::Look([turn.to_degrees(), 0.0]));
        self.run.send(InputEvent::Press(Jump));
        self.tap(Forward);
        self.send(InputEvent::Release(Jump));
    }

    fn broken(&mut self) -> u64 {
        self.run.galaxy()["blocks_broken"].as_u64().unwrap()
    }
}

#[test]
fn a_tap_breaks_one_block_and_a_held_button_digs_faster_and_wider_with_better_tools() {
    let dug = [None, Some("wooden_pick"), Some("steel_pick"), Some("crystal_drill")].map(|tool| {
        let mut play = Play::galaxy();
        tool.into_iter().for_each(|tool| play.give(tool, 1));
        play.send(InputEvent::Look([0.0, -90.0]));
        play.send(InputEvent::Press(Break));
        play.steps(12);
        play.send(InputEvent::Release(Break));
        play.steps(40);
        assert_eq!(play.broken(), 1, "{tool:?}");
        play.send(InputEvent::Press(Break));
        play.steps(180);
        let carried =
            ["dirt", "stone", "coal_ore", "gold_ore", "log", "leaves"].map(|it| play.count(it));
        assert_eq!(carried.iter().sum::<u64>(), play.broken());
        play.broken() - 1
    });
    assert!(dug[0] == 7 && dug[1] > 11 && dug[2] > 9 * dug[1] && dug[3] > 3 * dug[2], "{dug:?}");
}

#[test]
fn placing_inside_yourself_and_breaking_with_a_full_bag_say_so() {
    let mut play = Play::galaxy();
    play.give("sand", 36 * 64);
    play.send(InputEvent::Look([0.0, -90.0]));
    play.keys(&[Place]);
    assert_eq!(play.text("notice").unwrap(), "You are standing there.");
    play.keys(&[Break]);
    play.steps_until(|play| play.text("notice").is_some_and(|it| it == "Your bag is full."));
}

#[test]
fn objectives_are_ticked_off_in_any_order_saved_and_listed_in_the_codex() {
    let mut play = Play::galaxy();
    play.steps(3);
    assert_eq!(play.text("objective").unwrap(), "Break a log");
    play.give("stone", 8);
    play.give("log", 1);
    play.keys(&[Bag]);
    play.click(&["craft-planks", "craft-wooden_pick"]);
    play.keys(&[Bag]);
    assert_eq!(play.text("objective").unwrap(), "Find the ruin's chest");
    assert!(play.text("goal").unwrap().starts_with("Ruin, "));

    let mut play = play.restart(None);
    play.click(&["continue", "continue", "codex"]);
    assert_eq!(play.text("ticks").unwrap().replace('\n', ""), "✓✓✓□✓□□□□□□");
    assert!(play.text("objectives").unwrap().ends_with("Ice Plain's core"));
}

#[test]
fn the_ending_comes_once_and_play_goes_on() {
    let mut play = Play::menu();
    play.script::<Objectives>().objectives.truncate(1);
    play.click(&["explore"]);
    play.give("log", 1);
    play.steps(5);
    assert_eq!(play.status(), "Game+Ending");
    play.click(&["retry"]);
    play.steps(30);
    assert!(play.status() == "Game" && play.run.kit.clock.is_stepping());
    assert!(play.widget("objective").is_none() && play.widget("hotbar-slots").is_some());
}

#[test]
fn each_ruins_chest_is_filled_once_and_has_its_prompt_over_it() {
    let mut play = Play::galaxy();
    let chest = play.place_of("Ruin chest");
    play.steps_until(|play| {
        play.walk_towards(chest);
        play.widget("prompt").is_some()
    });
    play.steps(40);
    assert!((play.middle("prompt").x - play.ui().screen_size().x / 2.0).abs() < 20.0);
    play.keys(&[Bag]);
    play.click(&["chest-0", "chest-1"]);
    let coins = play.count("coin");
    assert!(coins >= 5 && play.count("potion") == 1, "{}", play.slots());

    let mut play = play.restart(Some(Mode::Galaxy));
    play.keys(&[Bag]);
    play.click(&["chest-0", "chest-1"]);
    play.keys(&[Bag]);
    assert_eq!(play.count("coin"), coins);

    play.fly_to(0, 2);
    *play.script::<RuinChest>().reach = 200.0;
    play.steps(2);
    play.keys(&[Bag]);
    play.click(&["chest-0"]);
    assert!(play.count("coin") > coins);
}

#[test]
fn a_hopper_flees_can_be_caught_for_its_jelly_and_does_not_follow_to_the_moon() {
    let mut play = Play::galaxy();
    play.steps(5);
    assert_eq!(play.creatures().len(), 3);
    play.steps_until(|play| {
        let eye = play.place_of("Explorer");
        let nearest = play.creatures().into_iter().min_by_key(|at| (at - eye).norm() as u32);
        play.walk_towards(nearest.unwrap());
        play.creatures().len() < 3
    });
    play.steps(60);
    assert!(play.count("jelly") > 0);
    let left = play.creatures().len();
    let mut play = play.restart(Some(Mode::Galaxy));
    assert_eq!(play.creatures().len(), left);
    play.fly_to(0, 2);
    assert!(play.creatures().is_empty());
}

#[test]
fn a_boost_and_a_drive_each_make_flight_faster_and_the_speed_is_shown() {
    let flown = [(false, 0), (true, 0), (false, 1)].map(|(boosts, drives)| {
        let mut play = Play::galaxy();
        play.give("star_drive", drives);
        play.send(InputEvent::Look([0.0, 90.0]));
        play.keys(&[Fly]);
        play.run.kit.controls.send(json!({"control": "ShiftLeft", "down": boosts})).unwrap();
        play.send(InputEvent::Press(Forward));
        play.steps(150);
        assert!(play.text("speed").unwrap().ends_with("m/s"));
        play.run.galaxy()["player"]["position"][1].as_f64().unwrap() - 70.0
    });
    assert!(flown[1] > 2.0 * flown[0] && flown[2] > 2.0 * flown[0], "{flown:?}");
}

#[test]
fn what_was_crafted_in_arena_completes_its_objective() {
    let mut play = Play::arena();
    play.give("planks", 4);
    play.keys(&[Bag]);
    play.click(&["craft-wooden_pick"]);
    let mut play = play.restart(Some(Mode::Galaxy));
    assert_eq!(
        play.run.galaxy()["objectives"][2],
        json!({"text": "Craft a wooden pick", "done": true})
    );
}

#[test]
fn a_drill_leaves_room_in_the_bag_and_few_pickups_once_there_is_none() {
    for stacks in [24, 35] {
        let mut play = Play::galaxy();
        play.give("crystal_drill", 1);
        play.give("sand", stacks * 64);
        play.send(InputEvent::Look([0.0, -90.0]));
        play.send(InputEvent::Press(Break));
        play.steps(400);
        let free = 36 - play.slots().split(' ').count();
        let lying = play.graph().linear_iter().filter(|node| node.is_globally_enabled());
        let lying: Vec<u32> =
            lying.filter_map(|node| Some(*node.try_get_script::<Pickup>()?.count)).collect();
        if stacks == 24 {
            assert!(free >= 2 && lying.is_empty() && play.broken() > 150, "{}", play.slots());
        } else {
            assert!(
                lying.len() < 10
                    && u64::from(lying.iter().sum::<u32>()) == play.broken()
                    && play.broken() > 30,
                "{lying:?}"
            );
        }
    }
}
