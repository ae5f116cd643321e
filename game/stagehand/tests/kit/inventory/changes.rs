//! Adding, taking, the held slot, filters, transactions and announcements.

use super::*;
use std::ops::Range;

#[test]
fn senseless_definitions_are_refused() {
    assert_eq!(ItemKind::new(" ", 1), Err(InventoryError::BlankId));
    assert_eq!(ItemKind::new("a", 0), Err(InventoryError::ZeroLimit("a".into())));
    for (slots, hotbar) in [(0, 0), (MAX_SLOTS + 1, 0), (usize::MAX, 0), (3, 4)] {
        assert!(Inventory::new(slots, hotbar).is_err());
    }
}

#[test]
fn adding_fills_a_held_stack_then_other_stacks_then_empty_slots() {
    let mut inventory = holding(". s60 s60 d1 .", 3);
    inventory.hold(SlotIndex(2));
    assert_eq!(inventory.add(&stone(), 5), 0);
    assert_eq!(text(&inventory), ". s61 s64 d1 .");
    assert_eq!(inventory.add(&stone(), 140), 9);
    assert_eq!(text(&inventory), "s64 s64 s64 d1 s64");
}

#[test]
fn an_empty_held_slot_comes_after_stacks_and_before_other_empty_slots() {
    let mut inventory = holding(". . s60", 2);
    inventory.hold(SlotIndex(1));
    assert_eq!(inventory.add(&stone(), 10), 0);
    assert_eq!(text(&inventory), ". s6 s64");
}

#[test]
fn first_fit_uses_the_held_slot_then_each_slot_as_it_comes() {
    let mut inventory = holding(". . s60", 2);
    inventory.hold(SlotIndex(1));
    let reach = Reach { order: AddOrder::FirstFit, ..Reach::default() };
    assert_eq!(inventory.change(&stone(), 70, reach), 0);
    assert_eq!(text(&inventory), "s6 s64 s60");
}

#[test]
fn taking_starts_with_the_held_slot_only_when_asked_and_in_range() {
    let mut inventory = holding("s5 s5 s5", 3);
    inventory.hold(SlotIndex(2));
    let in_order = Reach { held_first: false, ..Reach::default() };
    assert_eq!(inventory.change(&stone(), -1, in_order), 0);
    assert_eq!(inventory.change(&stone(), -1, 1..2), 0);
    assert_eq!(text(&inventory), "s4 s4 s5");
    assert_eq!(inventory.take(&stone(), 6), 0);
    assert_eq!(text(&inventory), "s3 s4 .");
}

#[test]
fn taking_more_than_there_is_takes_all_and_returns_the_rest() {
    let mut inventory = holding("s5 d1 s2", 1);
    assert_eq!(inventory.change(&stone(), -10, Reach::default()), -3);
    assert_eq!(text(&inventory), ". d1 .");
    assert_eq!(inventory.take_from(SlotIndex(1), 9).unwrap().count(), 1);
    assert_eq!(inventory.take_from(SlotIndex(1), 9), None);
}

#[test]
fn a_count_of_0_and_an_empty_or_reversed_range_change_nothing() {
    let mut inventory = holding("s5 . .", 1);
    let mut watcher = watching(&inventory);
    assert_eq!(inventory.change(&stone(), 0, 0..3), 0);
    assert_eq!(inventory.take_from(SlotIndex(0), 0), None);
    for (start, end) in [(0, 0), (2, 0), (3, 9), (usize::MAX, usize::MAX)] {
        assert_eq!(inventory.change(&stone(), 4, Range { start, end }), 4);
        assert_eq!(inventory.change(&stone(), -4, Range { start, end }), -4);
        inventory.sort(Range { start, end });
    }
    assert_eq!(text(&inventory), "s5 . .");
    assert!(changed(&mut watcher, &inventory).is_empty());
}

#[test]
fn the_extremes_of_the_integer_types_are_counted_exactly() {
    let grain = ItemKind::new("grain", u32::MAX).unwrap();
    let (mut inventory, room) = (holding(". .", 1), 2 * i64::from(u32::MAX));
    assert_eq!(inventory.change(&grain, i64::MIN, 0..2), i64::MIN);
    assert_eq!(inventory.change(&grain, i64::MAX, 0..2), i64::MAX - room);
    assert_eq!(inventory.count(&grain), room as u64);
    assert_eq!(inventory.add(&grain, u32::MAX), u32::MAX);
    assert_eq!(inventory.change(&grain, i64::MIN, 0..2), i64::MIN + room);
}

#[test]
fn the_wheel_wraps_both_ways_and_only_the_hotbar_can_be_held() {
    let mut inventory = Inventory::new(36, 9).unwrap();
    for (steps, held) in [(-1, 8), (1, 0), (20, 2), (i64::MAX, 0), (i64::MIN, 1)] {
        inventory.scroll(steps);
        inventory.hold(SlotIndex(9));
        assert_eq!(inventory.held_slot(), Some(SlotIndex(held)));
    }
    let mut chest = holding("s1", 0);
    chest.scroll(1);
    assert_eq!((chest.held_slot(), chest.held()), (None, None));
}

#[test]
fn a_filtered_slot_or_bag_takes_only_its_tags() {
    let mut inventory = holding(". . .", 1);
    inventory.set_slot_filter(0..1, drinks_only());
    assert_eq!(inventory.add(&stone(), 1), 0);
    inventory.set_filter(drinks_only());
    assert_eq!((inventory.add(&stone(), 1), inventory.add(&potion(), 20)), (1, 0));
    assert_eq!(text(&inventory), "p16 s1 p4");
}

#[test]
fn two_collectors_of_one_pickup_share_it_and_the_rest_stays() {
    let (mut first, mut second) = (holding("p10", 1), holding(".", 1));
    let pickup = second.add(&potion(), first.add(&potion(), 30));
    assert_eq!((first.count(&potion()), second.count(&potion()), pickup), (16, 16, 8));
}

#[test]
fn an_exact_change_happens_whole_or_says_what_is_short() {
    let mut inventory = holding("s60", 1);
    assert_eq!(inventory.add_exactly(&stone(), 5), Err(Shortfall::NoRoom("stone".into(), 1)));
    assert_eq!(inventory.take_exactly(&stone(), 62), Err(Shortfall::Missing("stone".into(), 2)));
    assert_eq!(text(&inventory), "s60");
}

#[test]
fn a_trade_changes_and_announces_everything_or_nothing() {
    let (mut player, mut shop) = (holding("s10 .", 1), holding("p9", 0));
    let (mut hud, mut counter) = (watching(&player), watching(&shop));
    let buy = |count| {
        move |player: &mut Inventory, shop: &mut Inventory| {
            shop.take_exactly(&potion(), count)?;
            player.add_exactly(&potion(), count)?;
            player.take_exactly(&stone(), count * 4)
        }
    };
    assert!(player.transaction_with(&mut shop, buy(3)).is_err());
    assert_eq!([text(&player), text(&shop)], ["s10 .", "p9"]);
    assert_eq!(hud.changes(&player).count() + counter.changes(&shop).count(), 0);

    player.transaction_with(&mut shop, buy(2)).unwrap();
    assert_eq!([text(&player), text(&shop)], ["s2 p2", "p7"]);
    assert_eq!(changed(&mut hud, &player), [0, 1]);
    assert_eq!(changed(&mut counter, &shop), [0]);
}

#[test]
fn each_reader_hears_each_changed_slot_once() {
    let mut inventory = holding("d1 . s1", 2);
    let (mut hud, mut window) = (watching(&inventory), watching(&inventory));
    assert_eq!(inventory.add(&stone(), 1) + inventory.add(&stone(), 1), 0);
    assert_eq!(changed(&mut hud, &inventory), [2]);
    assert!(changed(&mut hud, &inventory).is_empty());
    inventory.scroll(1);
    assert_eq!(changed(&mut hud, &inventory), [0, 1]);
    assert_eq!(changed(&mut window, &inventory), [0, 1, 2]);
}
