use super::*;

#[test]
fn a_weight_limit_caps_what_comes_in_and_not_what_moves_inside() {
    let feather = stone().with_weight(0.1);
    let mut inventory = Inventory::new(3, 1).unwrap();
    inventory.set_weight_limit(Some(1.0));
    assert_eq!(inventory.room_for(&feather), 10);
    assert!(inventory.add_exactly(&feather, 11).is_err() && inventory.weight() == 0.0);
    assert_eq!((inventory.add(&feather, 12), inventory.weight()), (2, 1.0));
    assert_eq!((inventory.add(&dirt(), 5), inventory.send_across(SlotIndex(0))), (0, 0));
    assert_eq!(text(&inventory), ". d5 s10");
}

#[test]
fn a_swap_is_weighed_without_the_stack_that_leaves() {
    let [mut bag, mut chest] = [(); 2].map(|()| Inventory::new(1, 0).unwrap());
    bag.set_weight_limit(Some(10.0));
    bag.add_exactly(&stone().with_weight(1.0), 8).unwrap();
    chest.add_exactly(&dirt().with_weight(1.0), 11).unwrap();
    let swap = |bag: &mut Inventory, chest: &mut Inventory| {
        bag.drop_into(&bag.drag(SlotIndex(0)).unwrap(), chest, SlotIndex(0))
    };
    assert_eq!(swap(&mut bag, &mut chest), Dropped::SnappedBack);
    chest.take_from(SlotIndex(0), 1);
    assert_eq!(swap(&mut bag, &mut chest), Dropped::Swapped);
    assert_eq!((bag.weight(), chest.weight()), (10.0, 8.0));
}

#[test]
fn a_lowered_weight_limit_hides_nothing_on_loading() {
    let heavy = |_: &ItemId| Some(stone().with_weight(5.0));
    let mut inventory = holding("s9 s9", 0);
    inventory.set_weight_limit(Some(1.0));
    inventory.load(&inventory.save(), heavy);
    assert_eq!((text(&inventory).as_str(), inventory.weight()), ("s9 s9", 90.0));
}

#[test]
fn a_rule_that_locks_a_slot_holds_against_every_move_but_the_games_own_take() {
    let (mut inventory, mut chest) = (holding("d5 s9 d3 .", 1), holding("p1 .", 0));
    inventory.set_rule(|wish| if wish.from == Some(SlotIndex(1)) { 0 } else { wish.count });
    let (locked, drag) = (SlotIndex(1), inventory.drag(SlotIndex(1)).unwrap());
    assert_eq!([inventory.send_across(locked), inventory.send_to(locked, &mut chest)], [9, 9]);
    assert_eq!(inventory.split(locked, 2), None);
    for to in [0, 3].map(SlotIndex) {
        assert_eq!(inventory.drop_on(&drag, to), Dropped::SnappedBack);
    }
    for to in [0, 1].map(SlotIndex) {
        assert_eq!(inventory.drop_into(&drag, &mut chest, to), Dropped::SnappedBack);
    }
    let potions = chest.drag(SlotIndex(0)).unwrap();
    assert_eq!(chest.drop_into(&potions, &mut inventory, locked), Dropped::SnappedBack);
    assert!(inventory.transfer(&stone(), 1, &mut chest).is_err());
    inventory.sort(0..4);
    assert_eq!(text(&inventory), "d8 s9 . .");
    assert_eq!(inventory.take(&stone(), 9), 0);
}

#[test]
fn a_rule_that_caps_an_item_is_exact_over_several_slots() {
    let mut inventory = holding("p15 . .", 0);
    inventory.set_rule(|wish| match wish.from {
        None => 20 - wish.inventory.count(wish.item) as u32,
        Some(_) => wish.count,
    });
    assert_eq!(inventory.room_for(&potion()), 5);
    assert_eq!(inventory.add_exactly(&potion(), 6), Err(Shortfall::NoRoom("potion".into(), 1)));
    assert_eq!((text(&inventory).as_str(), inventory.add(&potion(), 9)), ("p15 . .", 4));
}

#[test]
fn shrinking_keeps_what_has_no_room_and_growing_brings_it_back_with_the_filters() {
    let mut inventory = holding("s1 . d2 p3", 1);
    inventory.set_slot_filter(2..3, drinks_only());
    inventory.resize(2).unwrap();
    assert_eq!((text(&inventory).as_str(), inventory.kept().count()), ("s1 d2", 1));
    let mut loaded = holding(". . . .", 1);
    loaded.load(&inventory.save(), lookup);
    assert_eq!(text(&loaded), "s1 d2");
    loaded.load(&InventorySave::default(), lookup);
    assert_eq!(text(&loaded), ". . . .");
    inventory.resize(5).unwrap();
    assert_eq!(inventory.add(&dirt(), 64), 0);
    assert_eq!(text(&inventory), "s1 d64 p3 d2 .");
    assert_eq!(inventory.resize(0), Err(InventoryError::SlotCount(0)));
}
