//! The bag window with no mouse.

use super::*;
use std::collections::BTreeSet;

/// Left, right, up, down, confirm, split, send, use, drop and back.
const KEYBOARD: &str = "ArrowLeft ArrowRight ArrowUp ArrowDown Enter KeyX KeyC KeyV Delete Escape";
const PAD: &str =
    "DPadLeft DPadRight DPadUp DPadDown South West North RightTrigger LeftTrigger East";
const NAMES: &str = "left right up down confirm split send use drop back";

impl Game {
    fn ask(&mut self, device: &str, inputs: &str) {
        for input in inputs.split(' ') {
            let at = NAMES.split(' ').position(|name| name == input).unwrap();
            self.stage.tap(device.split(' ').nth(at).unwrap());
        }
    }

    /// The named widget that the cursor's frame is around.
    fn framed(&mut self) -> String {
        let Some(frame) = self.widget("cursor").map(|it| it.screen_bounds()) else {
            return String::new();
        };
        let is_framed = |widget: &&UiNode| {
            let bounds = widget.screen_bounds();
            (bounds.position - frame.position).norm() + (bounds.size - frame.size).norm() < 1.0
                && widget.is_globally_visible()
                && widget.clip_bounds().contains(bounds.center())
                && (widget.name().contains('-') || ["sort", "close"].contains(&widget.name()))
                && !widget.name().ends_with("-label")
        };
        self.ui().nodes().iter().find(is_framed).map(|it| it.name().to_owned()).unwrap_or_default()
    }

    /// Walks at random until the cursor is there.
    fn go_to(&mut self, device: &str, name: &str) {
        for way in random_ways().take(3000) {
            if self.framed() == name {
                return;
            }
            self.ask(device, way);
        }
        panic!("{name} cannot be reached");
    }

    fn open_all(&mut self) {
        let panels = vec![
            Panel::equipment(),
            Panel::inventory("chest", &self.file("chest.bag")),
            Panel::crafting(&[self.file("planks.recipe")]),
            Panel::shop("smith", &self.file("smith.shop")),
        ];
        self.open(panels);
    }
}

fn random_ways() -> impl Iterator<Item = &'static str> {
    let seeds = std::iter::successors(Some(6u32), |it| {
        Some(it.wrapping_mul(1_664_525).wrapping_add(1_013_904_223))
    });
    seeds.map(|seed| ["left", "right", "up", "down"][(seed >> 30) as usize])
}

#[test]
fn each_device_alone_moves_splits_equips_crafts_buys_and_sells() {
    for device in [KEYBOARD, PAD] {
        let mut game = Game::new();
        game.give(&game.kind("log"), 8);
        game.give(&game.kind("coin"), 11);
        game.open_all();
        let act = |game: &mut Game, at: &str, inputs: &str| {
            game.go_to(device, at);
            game.ask(device, inputs);
        };
        act(&mut game, "slot-0", "split");
        act(&mut game, "chest-0", "split");
        act(&mut game, "chest-1", "confirm");
        assert_eq!(
            (game.bag().as_str(), text(&game.chest()).as_str()),
            ("log4 coin11 . . . .", "log1 log3 .")
        );
        act(&mut game, "chest-0", "send");
        act(&mut game, "craft-planks", "confirm");
        act(&mut game, "buy-sword", "confirm");
        assert_eq!(game.bag(), "log3 coin6 plank4 sword1/3 . .");
        act(&mut game, "slot-3", "use");
        assert_eq!(game.worn(), "sword1/3 .");
        act(&mut game, "slot-2", "confirm");
        act(&mut game, "buy-potion", "confirm");
        act(&mut game, "all-planks", "confirm");
        act(&mut game, "equip-weapon", "confirm");
        act(&mut game, "slot-5", "confirm");
        assert_eq!(
            (game.stage.owned("coin"), game.stage.owned("plank"), game.worn().as_str()),
            (10, 12, ". .")
        );
        act(&mut game, "slot-5", "confirm back");
        assert!(game.bag().ends_with("sword1/3"));
        assert_eq!(
            game.widget("window").is_some(),
            device == PAD,
            "East only puts back what is carried"
        );
    }
}

#[test]
fn the_cursor_scrolls_to_every_slot_of_a_long_bag() {
    let project = project();
    project.write("player.bag", "(slots: 101, hotbar_width: 9)");
    let mut game = Game::of(project, tempfile::tempdir().unwrap());
    game.open(Vec::new());
    game.ask(PAD, "up");
    game.go_to(PAD, "slot-9");
    let mut seen = BTreeSet::new();
    for _ in 0..10 {
        for way in ["right"; 8].into_iter().chain(["left"; 8]).chain(["down"]) {
            game.ask(PAD, way);
            seen.insert(game.framed());
        }
    }
    game.ask(PAD, "right");
    seen.insert(game.framed());
    assert_eq!(seen, (9..101).map(|slot| format!("slot-{slot}")).collect());
}

#[test]
fn the_tooltip_names_the_devices_controls_and_the_mouse_takes_over() {
    let mut game = Game::new();
    game.give(&game.kind("potion"), 2);
    game.open(Vec::new());
    game.ask(KEYBOARD, "confirm use");
    assert_eq!(game.bag(), "potion2 . . . . .", "with no cursor, those keys are the game's");
    game.ask(PAD, "left");
    assert_eq!(game.says("tooltip-text"), "RB uses it\n(A) moves, (X) splits, (Y) sends, LB drops");
    game.ask(PAD, "confirm");
    game.point("slot-1");
    assert!(game.widget("cursor").is_none() && game.widget("carried").is_none());
    game.go_to(PAD, "close");
    game.ask(PAD, "confirm");
    assert!(game.widget("window").is_none());
    game.stage.tap("KeyE");
    assert!(game.widget("window").is_some(), "the hotkey is in the kit's input");
    game.stage.add(named("Keys").with_script(fyrox_stagehand::inventory::HotbarKeys::default()));
    game.stage.tap("Escape KeyF");
    assert!(game.widget("window").is_none() && game.bag().starts_with("potion1"));
}
