//! Loading an inventory into a game that has changed since it was saved.

use super::*;

fn kept(inventory: &Inventory) -> Vec<(&str, u64)> {
    inventory.kept().map(|(id, count)| (id.as_str(), count)).collect()
}

#[test]
fn a_restore_brings_back_slots_and_the_held_slot_and_announces_them() {
    let mut saved = holding("s1 . p3 s2", 3);
    saved.hold(SlotIndex(2));
    let mut inventory = holding("d1 d1 . .", 3);
    let mut watcher = watching(&inventory);
    inventory.restore(&saved.save().contents(), lookup);
    assert_eq!(text(&inventory), "s1 . p3 s2");
    assert_eq!(inventory.held_slot(), Some(SlotIndex(2)));
    assert_eq!(changed(&mut watcher, &inventory), [0, 1, 2, 3]);
}

#[test]
fn a_removed_item_is_kept_through_saves_and_comes_back_with_its_definition() {
    let mut inventory = holding("s1 p3", 1);
    for _ in 0..2 {
        inventory.restore(&inventory.save().contents(), |id| {
            lookup(id).filter(|item| *item != potion())
        });
        assert_eq!(text(&inventory), "s1 .");
        assert_eq!(kept(&inventory), [("potion", 3)]);
    }
    inventory.restore(&inventory.save().contents(), lookup);
    assert_eq!(text(&inventory), "s1 p3");
    assert!(kept(&inventory).is_empty());
}

#[test]
fn counts_over_a_lowered_limit_spill_then_wait_for_room() {
    let mut inventory = holding("s25 d1 .", 1);
    inventory.restore(&inventory.save().contents(), |id| ItemKind::new(id.clone(), 10).ok());
    assert_eq!(text(&inventory), "s10 d1 s10");
    assert_eq!(kept(&inventory), [("stone", 5)]);
    assert_eq!(inventory.take(&dirt(), 1), 0);
    inventory.return_kept();
    assert_eq!(text(&inventory), "s10 s5 s10");
}

#[test]
fn stacks_with_a_missing_or_shared_slot_are_not_lost() {
    let stack = |slot, item: &str, count| SavedStack {
        slot: Some(SlotIndex(slot)),
        item: item.into(),
        count,
    };
    let saved = SavedInventory {
        held: SlotIndex(99),
        stacks: vec![
            stack(0, "stone", 1),
            stack(0, "dirt", 2),
            stack(1, "dirt", 0),
            stack(99, "potion", u64::MAX),
        ],
    };
    let mut inventory = holding(". . .", 1);
    inventory.restore(&saved, lookup);
    assert_eq!(text(&inventory), "s1 d2 p16");
    assert_eq!(kept(&inventory), [("potion", u64::MAX - 16)]);
    assert_eq!(inventory.held_slot(), Some(SlotIndex(0)));
}
