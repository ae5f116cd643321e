use crate::play::Play;
use fyrox::{
    core::algebra::Vector2,
    graph::SceneGraph,
    gui::message::{ButtonState, MouseButton, OsEvent},
};
use sixfold::{
    input::{Action::*, InputEvent},
    run::Mode,
};

/// Arena with the bag open, holding `0:stone:64 1:stone:6 2:potion:5`.
fn open_bag() -> Play {
    let mut play = Play::arena();
    play.give("stone", 70);
    play.give("potion", 5);
    play.keys(&[Bag]);
    play
}

const AT_FIRST: &str = "0:stone:64 1:stone:6 2:potion:5";

fn point(play: &mut Play, widget: &str) {
    let position = play.middle(widget);
    play.os_event(OsEvent::CursorMoved { position });
}

fn button(play: &mut Play, button: MouseButton, state: ButtonState) {
    play.os_event(OsEvent::MouseInput { button, state });
}

fn pick_up(play: &mut Play, with: MouseButton, from: &str, over: &str) {
    point(play, from);
    button(play, with, ButtonState::Pressed);
    point(play, over);
}

fn drag(play: &mut Play, from: &str, to: &str) -> String {
    play.send(InputEvent::Drag([from.to_owned(), to.to_owned()]));
    play.steps(2);
    play.slots()
}

fn part(play: &mut Play, slot: &str, name: &str) -> fyrox::gui::UiNode {
    let slot = play.widget(slot).unwrap().handle();
    play.ui().find_by_name(slot, name).unwrap().1.clone()
}

#[test]
fn hovering_highlights_a_slot_and_shows_its_item() {
    let mut play = open_bag();
    point(&mut play, "slot-2");
    assert!(part(&mut play, "slot-2", "hover").visibility());
    assert_eq!(play.text("tooltip-name").unwrap(), "Potion");
    assert!(play.text("tooltip-text").unwrap().starts_with("Restores health"));
    point(&mut play, "slot-20");
    assert!(play.widget("tooltip").is_none() && !part(&mut play, "slot-2", "hover").visibility());
}

#[test]
fn clicks_send_across_and_drags_move_merge_swap_and_snap_back() {
    let mut play = open_bag();
    assert_eq!(drag(&mut play, "slot-0", "slot-0"), AT_FIRST);
    assert_eq!(drag(&mut play, "slot-0", "title"), AT_FIRST);
    assert_eq!(drag(&mut play, "slot-0", "slot-1"), "0:stone:6 1:stone:64 2:potion:5");
    assert_eq!(drag(&mut play, "slot-2", "slot-0"), "0:potion:5 1:stone:64 2:stone:6");
    assert_eq!(drag(&mut play, "slot-2", "slot-35"), "0:potion:5 1:stone:64 35:stone:6");
    play.click(&["slot-1"]);
    assert_eq!(play.slots(), "0:potion:5 9:stone:6 35:stone:64");
    play.click(&["sort"]);
    assert_eq!(play.slots(), "0:potion:5 9:stone:64 10:stone:6");
}

#[test]
fn a_right_drag_takes_half() {
    let mut play = open_bag();
    pick_up(&mut play, MouseButton::Right, "slot-2", "slot-12");
    assert!(play.widget("carried").is_some());
    button(&mut play, MouseButton::Right, ButtonState::Released);
    assert_eq!(play.slots(), "0:stone:64 1:stone:6 2:potion:2 12:potion:3");
    assert!(play.widget("carried").is_none());
}

#[test]
fn closing_pausing_or_quitting_in_mid_drag_changes_nothing() {
    for interruption in [Some(Bag), Some(Pause), None] {
        let mut play = open_bag();
        pick_up(&mut play, MouseButton::Left, "slot-0", "slot-20");
        if let Some(action) = interruption {
            play.keys(&[action]);
            assert!(play.widget("window").is_none());
            button(&mut play, MouseButton::Left, ButtonState::Released);
        }
        assert_eq!(play.restart(Some(Mode::Arena)).slots(), AT_FIRST);
    }
}

#[test]
fn the_window_drags_by_its_title_and_stays_on_the_screen() {
    let mut play = open_bag();
    let screen = Vector2::new(1920.0, 1080.0);
    play.ui().set_screen_size(screen);
    play.steps(5);
    pick_up(&mut play, MouseButton::Left, "title", "title");
    for corner in [
        Vector2::new(0.0, 0.0),
        Vector2::new(1.0, 0.0),
        Vector2::new(1.0, 1.0),
        Vector2::new(0.0, 1.0),
    ] {
        let position = corner.component_mul(&screen.add_scalar(-2.0)).add_scalar(1.0);
        play.os_event(OsEvent::CursorMoved { position });
        let bounds = play.widget("window").unwrap().screen_bounds();
        let against_the_edges = corner.component_mul(&(screen - bounds.size));
        assert!((bounds.position - against_the_edges).abs().max() <= 2.0, "{bounds:?} at {corner}");
    }
}

#[test]
fn one_changed_slot_touches_only_its_own_widgets_and_a_count_of_one_is_hidden() {
    let mut play = open_bag();
    play.steps(5);
    play.run.send(InputEvent::Give("potion".to_owned(), -4));
    let mut touched = std::collections::BTreeSet::new();
    for _ in 0..4 {
        play.steps(1);
        for message in play.run.kit.screens.messages().iter() {
            let slot =
                play.ui().find_up(message.destination(), &mut |widget| widget.name().contains('-'));
            touched.extend(
                slot.map(|(_, slot)| slot.name().to_owned())
                    .filter(|name| name.ends_with(char::is_numeric)),
            );
        }
    }
    assert_eq!(Vec::from_iter(touched), ["hotbar-2", "slot-2"]);
    let counts = ["slot-1", "slot-2"].map(|slot| {
        part(&mut play, slot, "count").cast::<fyrox::gui::text::Text>().unwrap().text()
    });
    assert_eq!(counts, ["6", ""]);
}

#[test]
fn the_chest_shares_the_window_and_keeps_its_contents() {
    let at_the_chest = |play: &mut Play| {
        let fighter = play.node("Fighter");
        play.graph()[fighter].set_position_xyz(3.5, 0.0, 0.0);
        play.steps(3);
        play.keys(&[Bag]);
    };
    let mut play = Play::arena();
    play.give("stone", 9);
    at_the_chest(&mut play);
    play.click(&["chest-0"]);
    assert_eq!(drag(&mut play, "slot-0", "chest-4"), "1:potion:2");
    let mut play = play.restart(Some(Mode::Arena));
    at_the_chest(&mut play);
    play.click(&["chest-0", "chest-4"]);
    assert_eq!(play.slots(), "0:stone:9 1:potion:2");
}

#[test]
fn loot_goes_into_the_hotbar_and_a_full_bag_says_so() {
    let mut play = Play::arena();
    play.spawn("loot/gem", 0.0, 0.5);
    play.steps(40);
    assert_eq!(play.slots(), "0:gem:1");
    play.give("sand", i64::MAX);
    let coin = play.spawn("loot/coin", 0.0, 0.5);
    play.steps(40);
    assert!(play.graph().is_valid_handle(coin.node()));
    assert_eq!(play.text("notice").unwrap(), "Your bag is full.");
}
