use super::*;
use fyrox::gui::{progress_bar::ProgressBar, scroll_bar::ScrollBar};
use MouseButton::{Left, Middle, Right};

fn with_logs() -> Game {
    let mut game = Game::new();
    game.give(&game.kind("log"), 7);
    game.open(vec![Panel::equipment()]);
    game
}

#[test]
fn the_tooltip_and_the_bar_show_a_stacks_data() {
    let mut game = Game::new();
    game.give(
        &game.kind("sword").with_data(
            r#"{"name": "[b]Sting", "damage": 7, "wear": 10, "by": "Ann"}"#.parse().unwrap(),
        ),
        1,
    );
    game.open(vec![Panel::equipment()]);
    game.point("slot-0");
    assert_eq!(game.says("tooltip-name"), "[b]Sting");
    assert_eq!(
        game.says("tooltip-text"),
        "Sharp.\nDamage: 7\nWear: 10 / 40\nby: Ann\nCtrl+click equips it"
    );
    assert_eq!(*game.part("slot-0", "bar").cast::<ProgressBar>().unwrap().progress, 0.75);
    game.point("equip-weapon");
    assert_eq!(game.says("tooltip-name"), "Weapon");
    game.drag(&["slot-0", "equip-ring"]);
    game.drag(&["slot-0", "equip-weapon"]);
    assert_eq!(game.worn(), "sword1/7 .");
    assert!(
        !game.part("slot-0", "bar").visibility() && game.part("equip-weapon", "bar").visibility()
    );
}

#[test]
fn a_click_sends_across_and_with_shift_it_equips_and_with_ctrl_or_the_middle_button_it_uses() {
    let mut game = Game::new();
    game.give(&game.sword(5), 1);
    game.give(&game.kind("potion"), 3);
    game.open(vec![Panel::equipment()]);
    game.click("slot-0");
    game.shift_click("slot-2");
    assert_eq!([game.bag(), game.worn()], [". potion3 . . . .", "sword1/5 ."]);
    game.click("equip-weapon");
    game.hold_keys(false, true);
    game.click("slot-1");
    game.hold_keys(false, false);
    game.press(Middle);
    game.release(Middle);
    game.shift_click("slot-1");
    assert_eq!(game.bag(), "sword1/5 . potion1 . . .");
}

#[test]
fn the_other_button_puts_one_in_each_slot_and_the_carried_stack_counts_down() {
    let mut game = with_logs();
    game.carry(&["slot-0", "slot-2"]);
    assert_eq!(
        (game.says("carried-count").as_str(), game.part("slot-0", "icon").opacity()),
        ("7", Some(0.35))
    );
    for _ in 0..2 {
        game.press(Right);
        game.release(Right);
    }
    game.press(Right);
    ["slot-3", "slot-2", "slot-4"].into_iter().for_each(|slot| game.point(slot));
    game.release(Right);
    assert_eq!(
        (game.bag().as_str(), game.says("carried-count").as_str()),
        ("log2 . log3 log1 log1 .", "2")
    );
    game.point("slot-5");
    game.release(Left);
    assert_eq!(
        (game.bag().as_str(), game.part("slot-0", "icon").opacity()),
        (". . log3 log1 log1 log2", None)
    );
}

#[test]
fn a_drag_with_shift_spreads_evenly_and_a_double_click_gathers() {
    let mut game = with_logs();
    game.drag(&["slot-0", "slot-2", "slot-3", "slot-1"]);
    assert_eq!(game.bag(), ". log7 . . . .");
    game.hold_keys(true, false);
    game.drag(&["slot-1", "slot-2", "slot-3", "equip-ring", "slot-4"]);
    game.hold_keys(false, false);
    assert_eq!(game.bag(), ". log1 log2 log2 log2 .");
    game.click("slot-3");
    game.click("slot-3");
    assert_eq!(game.bag(), ". . . log7 . .");
}

#[test]
fn a_double_click_on_a_full_stack_changes_nothing_and_two_slow_clicks_are_two_clicks() {
    let mut game = Game::new();
    game.give(&game.kind("log"), 10);
    game.chest().lock().add_exactly(&game.kind("log"), 4).unwrap();
    game.open(vec![Panel::inventory("chest", &None)]);
    game.click("slot-0");
    game.click("slot-0");
    assert_eq!([game.bag(), text(&game.chest())], ["log10 . . . . .", "log4 . ."]);
    game.click("slot-0");
    game.stage.steps(30);
    game.click("slot-0");
    assert_eq!([game.bag(), text(&game.chest())], [". . . . . .", "log10 log4 ."]);
}

#[test]
fn a_drag_out_drops_only_with_a_dropper_and_never_beyond_the_games_window() {
    let mut game = with_logs();
    game.give(&game.kind("key"), 1);
    game.drag(&["slot-0", "outside"]);
    game.add_player(Dropper::default());
    game.drag(&["slot-0", "title"]);
    game.carry(&["slot-0"]);
    game.point_at(Vector2::new(-30.0, 200.0));
    game.release(Left);
    assert!(game.widget("carried").is_none());
    game.drag(&["slot-1", "outside"]);
    assert_eq!(
        (game.bag().as_str(), game.says("tooltip-name").as_str()),
        ("log7 key1 . . . .", "Key cannot be dropped.")
    );
    game.drag(&["slot-0", "outside"]);
    assert_eq!(
        (game.bag().as_str(), game.lying()),
        (". key1 . . . .", vec![(game.kind("log"), 7)])
    );
}

#[test]
fn recipes_craft_by_click_and_a_shop_sells_by_click_and_buys_by_shift_or_drag() {
    let mut game = Game::new();
    game.give(&game.kind("log"), 5);
    game.open(vec![
        Panel::crafting(&[game.file("planks.recipe")]),
        Panel::shop("smith", &game.file("smith.shop")),
    ]);
    game.click("craft-planks");
    assert_eq!(game.bag(), "log4 plank4 . . . .");
    game.click("all-planks");
    game.click("buy-potion");
    assert_eq!(game.says("tooltip-name"), "It takes 3 more of Coin.");
    assert_eq!(game.bag(), "plank10 plank10 . . . .");
    game.shift_click("slot-0");
    game.drag(&["slot-1", "buy-sword"]);
    game.click("buy-potion");
    game.shift_click("buy-potion");
    assert_eq!(game.bag(), "coin5 potion4 potion1 . . .");
}

#[test]
fn a_huge_bag_scrolls_by_wheel_with_its_hotbar_on_the_screen_and_follows_a_resize() {
    let mut game = with_logs();
    game.items.player().lock().resize(MAX_SLOTS).unwrap();
    game.stage.steps(4);
    assert!(game.ui().nodes().alive_count() < 1000);
    assert!(game.widget("slot-0").unwrap().screen_bounds().right_bottom_corner().y < 600.0);
    game.carry(&["slot-0", "slot-2"]);
    game.send(OsEvent::MouseWheel(0.0, -100_000.0));
    assert!(game.widget("slot-2").is_none() && game.widget("slot-65536").is_none());
    game.point("slot-65535");
    game.release(Left);
    assert_eq!(game.items.player().lock().get(SlotIndex(65_535)).map(Stack::count), Some(7));
    game.items.player().lock().resize(3).unwrap();
    game.stage.steps(4);
    game.click("slot-0");
    assert_eq!(game.bag(), ". . log7");
}

fn shows_a_scroll_bar(game: &mut Game) -> bool {
    game.ui().nodes().iter().any(|it| it.cast::<ScrollBar>().is_some() && it.is_globally_visible())
}

#[test]
fn any_number_of_titled_panels_stay_on_the_screen_and_show_their_weight() {
    let mut game = Game::new();
    game.give(&game.kind("log"), 3);
    let bag = game.file("chest.bag");
    let panel = |number| {
        Panel::inventory(&format!("crate{number}"), &bag).titled(format!("Crate {number}"))
    };
    game.items.named("crate1", &bag).lock().set_weight_limit(Some(2.0));
    game.open((0..30).map(panel).collect());
    game.drag(&["slot-0", "panel1-2"]);
    assert_eq!(game.says("heading"), "Crate 1  ·  Weight 2 / 2");
    let window = game.widget("window").unwrap().screen_bounds();
    assert!(window.w() <= 800.0 && window.h() <= 600.0, "{window:?}");
    assert!(shows_a_scroll_bar(&mut game) && !shows_a_scroll_bar(&mut with_logs()));
    game.send(OsEvent::MouseWheel(0.0, -1000.0));
    game.drag(&["slot-0", "panel29-0"]);
    assert_eq!(text(&game.items.named("crate29", &None)), "log1 . .");
}

#[test]
fn a_hotbar_wider_than_the_screen_slides_to_the_held_slot() {
    let project = project();
    project.write("player.bag", "(slots: 100, hotbar_width: 60)");
    let mut game = Game::of(project, tempfile::tempdir().unwrap());
    game.stage.add(named("").with_script(Hotbar::default()));
    game.items.player().lock().hold(SlotIndex(59));
    game.stage.steps(4);
    let held = game.widget("hotbar-59").unwrap().screen_bounds();
    assert!(
        held.x() >= 0.0
            && held.right_bottom_corner().x <= 800.0
            && game.widget("hotbar-0").is_none()
    );
}
