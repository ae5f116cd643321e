//! Dragging, clicking, splitting and sorting.

use super::*;

fn drag_all(inventory: &mut Inventory, from: usize, to: usize) -> Dropped {
    let drag = inventory.drag(SlotIndex(from)).unwrap();
    inventory.drop_on(&drag, SlotIndex(to))
}

#[test]
fn a_drop_moves_to_an_empty_slot_and_swaps_with_another_item() {
    let mut inventory = holding("s5 . d2", 1);
    assert_eq!(drag_all(&mut inventory, 0, 1), Dropped::Moved(5));
    assert_eq!(drag_all(&mut inventory, 1, 2), Dropped::Swapped);
    assert_eq!(text(&inventory), ". d2 s5");
}

#[test]
fn a_merge_that_overflows_leaves_the_rest_behind() {
    let mut inventory = holding("s10 s60", 1);
    assert_eq!(drag_all(&mut inventory, 0, 1), Dropped::Moved(4));
    assert_eq!(drag_all(&mut inventory, 0, 1), Dropped::SnappedBack);
    assert_eq!(text(&inventory), "s6 s64");
}

#[test]
fn a_drop_on_its_own_slot_or_on_no_slot_snaps_back_unannounced() {
    let mut inventory = holding("s5 .", 1);
    let mut watcher = watching(&inventory);
    for to in [0, 2, usize::MAX] {
        assert_eq!(drag_all(&mut inventory, 0, to), Dropped::SnappedBack);
    }
    assert!(changed(&mut watcher, &inventory).is_empty());
}

#[test]
fn half_a_stack_rounds_up_and_cannot_swap() {
    let mut inventory = holding("s5 d1 .", 1);
    let half = inventory.drag_half(SlotIndex(0)).unwrap();
    assert_eq!(inventory.drop_on(&half, SlotIndex(1)), Dropped::SnappedBack);
    assert_eq!(inventory.drop_on(&half, SlotIndex(2)), Dropped::Moved(3));
    assert_eq!(text(&inventory), "s2 d1 s3");
}

#[test]
fn a_save_in_the_middle_of_a_drag_holds_every_item() {
    let inventory = holding("s5 .", 1);
    let before = inventory.save().contents();
    let _drag = inventory.drag(SlotIndex(0));
    assert_eq!(inventory.save().contents(), before);
}

#[test]
fn a_drop_moves_only_what_is_still_there() {
    let mut inventory = holding("s5 .", 1);
    let drag = inventory.drag(SlotIndex(0)).unwrap();
    assert_eq!(inventory.take(&stone(), 3), 0);
    assert_eq!(inventory.drop_on(&drag, SlotIndex(1)), Dropped::Moved(2));
    assert_eq!(inventory.add(&dirt(), 1), 0);
    assert_eq!(inventory.drop_on(&drag, SlotIndex(1)), Dropped::SnappedBack);
}

#[test]
fn drops_into_a_chest_move_merge_and_swap() {
    let (mut player, mut chest) = (holding("s9 s9 s9", 1), holding(". s60 d1", 0));
    for (at, outcome) in
        [Dropped::Moved(9), Dropped::Moved(4), Dropped::Swapped].into_iter().enumerate()
    {
        let drag = player.drag(SlotIndex(at)).unwrap();
        assert_eq!(player.drop_into(&drag, &mut chest, SlotIndex(at)), outcome);
    }
    assert_eq!([text(&player), text(&chest)], [". s5 d1", "s9 s64 s9"]);
}

#[test]
fn a_swap_must_pass_the_filters_at_both_ends() {
    let mut inventory = holding("p1 s1", 1);
    inventory.set_slot_filter(0..1, drinks_only());
    assert_eq!(drag_all(&mut inventory, 0, 1), Dropped::SnappedBack);
    assert_eq!(drag_all(&mut inventory, 1, 0), Dropped::SnappedBack);
}

#[test]
fn a_click_sends_a_stack_to_the_other_section_by_the_adding_order() {
    let mut inventory = holding("s10 . . s60", 2);
    assert_eq!(inventory.send_across(SlotIndex(0)), 0);
    assert_eq!(text(&inventory), ". . s6 s64");
    inventory.hold(SlotIndex(1));
    assert_eq!(inventory.send_across(SlotIndex(2)), 0);
    assert_eq!(text(&inventory), ". s6 . s64");
}

#[test]
fn a_click_when_the_other_section_is_full_leaves_what_does_not_fit() {
    let mut inventory = holding("s10 p2 d64 s60", 2);
    assert_eq!(inventory.send_across(SlotIndex(0)), 6);
    assert_eq!(inventory.send_across(SlotIndex(1)), 2);
    assert_eq!(text(&inventory), "s6 p2 d64 s64");
}

#[test]
fn sending_to_a_chest_leaves_what_does_not_fit() {
    let (mut player, mut chest) = (holding("s10", 1), holding("s60", 0));
    assert_eq!(player.send_to(SlotIndex(0), &mut chest), 6);
    assert_eq!([text(&player), text(&chest)], ["s6", "s64"]);
}

#[test]
fn a_split_needs_an_empty_slot_and_something_for_both_parts() {
    let mut inventory = holding(". s9 .", 1);
    for (count, to) in [(0, None), (9, None), (2, Some(2)), (3, Some(0)), (1, None)] {
        assert_eq!(inventory.split(SlotIndex(1), count), to.map(SlotIndex));
    }
    assert_eq!(text(&inventory), "s3 s4 s2");
}

#[test]
fn sorting_merges_and_orders_its_range_but_leaves_filtered_slots() {
    let mut inventory = holding("s1 s40 . p2 s40 d3 s50 p1 d4", 1);
    inventory.set_slot_filter(3..4, drinks_only());
    inventory.sort(inventory.bag());
    assert_eq!(text(&inventory), "s1 d7 p1 p2 s64 s64 s2 . .");
    let mut watcher = watching(&inventory);
    inventory.sort(inventory.bag());
    assert!(changed(&mut watcher, &inventory).is_empty());
}
