//! Crafting, shops, equipment and use.

use super::*;

#[test]
fn crafting_uses_the_room_that_its_inputs_leave_and_never_eats_them_for_nothing() {
    let game = Game::new();
    let (recipe, player) = (game.file("planks.recipe"), game.items.player());
    game.give(&game.kind("log"), 2);
    game.give(&game.kind("coin"), 100);
    let no_room = Shortfall::NoRoom("plank".into(), 4);
    assert_eq!(game.items.craft(&recipe, 1, &player), Err(no_room.into()));
    assert_eq!(
        game.items.craft(&recipe, 3, &player),
        Err(Shortfall::Missing("log".into(), 1).into())
    );
    assert!(game.bag().starts_with("log2 coin20"));
    assert_eq!(game.items.craft_all(&recipe, &player), Ok(2));
    assert!(game.bag().starts_with("plank8 coin20"));
}

#[test]
fn craft_all_stops_when_the_bag_is_full_and_says_so_once() {
    let game = Game::new();
    let (recipe, player) = (game.file("planks.recipe"), game.items.player());
    let mut events = game.items.listen();
    game.give(&game.kind("log"), 20);
    assert_eq!(game.items.craft_all(&recipe, &player), Ok(12));
    assert_eq!(game.bag(), "plank10 log8 plank10 plank10 plank10 plank8");
    assert!(matches!(
        game.items.craft_all(&recipe, &player),
        Err(ItemError::Shortfall(Shortfall::NoRoom(..)))
    ));
    assert!(matches!(events.take()[..], [ItemEvent::Crafted { times: 12, .. }]));
}

#[test]
fn a_recipe_that_gives_its_input_back_ends() {
    let project = project();
    project.write(
        "breed.recipe",
        r#"(inputs: [(item: "~/coin.item")], outputs: [(item: "~/coin.item", count: 2)])"#,
    );
    let game = Game::of(project, tempfile::tempdir().unwrap());
    game.give(&game.kind("coin"), 3);
    assert_eq!(game.items.craft_all(&game.file("breed.recipe"), &game.items.player()), Ok(3));
    assert_eq!(game.stage.owned("coin"), 6);
}

#[test]
fn a_shop_takes_any_items_as_its_price_and_its_stock_is_saved_with_its_data() {
    let game = Game::new();
    let (smith, player, sword) = (game.smith(), game.items.player(), game.kind("sword"));
    game.give(&game.kind("coin"), 20);
    assert_eq!(smith.buy(&sword, 1, &player), Err(Shortfall::Missing("log".into(), 1).into()));
    game.give(&game.kind("log"), 3);
    game.give(&game.sword(9), 1);
    smith.buy(&sword, 1, &player).unwrap();
    assert_eq!(smith.buy(&sword, 1, &player), Err(ItemError::SoldOut("sword".into())));
    smith.sell(SlotIndex(2), 1, &player).unwrap();
    assert_eq!(game.bag(), "coin17 log2 . sword1/3 . .");

    let game = game.restart();
    let (smith, player) = (game.smith(), game.items.player());
    assert_eq!((smith.stock(&sword), smith.stock(&game.kind("potion"))), (Some(1), None));
    smith.buy(&sword, 1, &player).unwrap();
    smith.buy(&game.kind("potion"), 4, &player).unwrap();
    assert_eq!(game.bag(), "potion4 log1 sword1/9 sword1/3 . .");
    assert_eq!(smith.sell(SlotIndex(0), 1, &player), Err(ItemError::NotWanted("potion".into())));
    assert_eq!(
        smith.buy(&game.kind("plank"), 1, &player),
        Err(ItemError::NotForSale("plank".into()))
    );
}

#[test]
fn a_sale_whose_pay_does_not_fit_leaves_the_goods() {
    let game = Game::new();
    game.give(&game.kind("plank"), 60);
    let sale = game.smith().sell(SlotIndex(0), 9, &game.items.player());
    assert_eq!(
        (sale, game.stage.owned("plank")),
        (Err(Shortfall::NoRoom("coin".into(), 9).into()), 60)
    );
    game.smith().sell(SlotIndex(0), 10, &game.items.player()).unwrap();
    assert!(game.bag().starts_with("coin10 plank10"));
}

#[test]
fn using_equips_swaps_and_takes_off_with_the_stacks_before_and_after() {
    let game = Game::new();
    game.give(&game.sword(5), 1);
    game.give(&game.sword(8), 1);
    game.items.use_held().unwrap();
    let mut events = game.items.listen();
    let mut heard = || {
        let damage =
            |stack: Option<Stack>| stack.and_then(|stack| stack.data().get::<u32>("damage"));
        let change = |event| match event {
            ItemEvent::Equipped(change) => {
                (change.name.unwrap(), damage(change.before), damage(change.after))
            }
            other => panic!("{other:?}"),
        };
        events.take().into_iter().map(change).collect::<Vec<_>>()
    };
    assert_eq!(heard(), [("weapon".to_owned(), None, Some(5))]);
    game.items.use_slot(&game.items.player(), SlotIndex(1)).unwrap();
    assert_eq!(heard(), [("weapon".to_owned(), Some(5), Some(8))]);
    let game = game.restart();
    assert_eq!([game.bag(), game.worn()], [". sword1/5 . . . .", "sword1/8 ."]);
    game.items.use_slot(&game.items.equipment(), SlotIndex(0)).unwrap();
    assert_eq!([game.bag(), game.worn()], ["sword1/8 sword1/5 . . . .", ". ."]);
}

#[test]
fn a_named_slot_takes_one_of_a_stack_and_the_old_one_needs_room() {
    let game = Game::new();
    let gold = game.kind("ring").with_data(r#"{"gold": true}"#.parse().unwrap());
    game.give(&gold, 2);
    game.give(&game.kind("ring"), 3);
    game.give(&game.kind("log"), 40);
    let player = game.items.player();
    game.items.use_slot(&player, SlotIndex(1)).unwrap();
    game.give(&game.kind("ring"), 3);
    assert_eq!(game.items.use_held(), Err(ItemError::Refused("ring".into())));
    player.lock().take_from(SlotIndex(5), 10);
    game.items.use_held().unwrap();
    assert_eq!(game.items.equipment().lock().equipped("ring").unwrap().data(), gold.data());
    assert_eq!(game.bag(), "ring1 ring5 log10 log10 log10 ring1");
}

#[test]
fn a_consumed_item_is_announced_unless_the_rule_keeps_it() {
    let game = Game::new();
    let mut events = game.items.listen();
    assert_eq!(game.items.use_held(), Err(ItemError::EmptySlot));
    game.give(&game.kind("potion"), 2);
    game.give(&game.kind("log"), 1);
    game.items.use_held().unwrap();
    let error = game.items.use_slot(&game.items.player(), SlotIndex(1)).unwrap_err();
    assert_eq!(game.items.explain(&error), "Log cannot be used.");
    game.items.player().lock().set_rule(|_| 0);
    assert_eq!(game.items.use_held(), Err(ItemError::Refused("potion".into())));
    assert!(
        matches!(&events.take()[..], [ItemEvent::Used { item, .. }] if *item == game.kind("potion"))
    );
    assert_eq!(game.stage.owned("potion"), 1);
}

#[test]
fn a_changed_size_is_saved_and_a_new_game_has_the_bags() {
    let game = Game::new();
    game.items.player().lock().resize(8).unwrap();
    game.give(&game.kind("log"), 75);
    let game = game.restart();
    assert_eq!(game.bag(), format!("{}log5", "log10 ".repeat(7)));
    game.stage.kit.saves.with(|saves| saves.switch_to(SaveSlot(2)).unwrap());
    assert_eq!(game.bag(), ". . . . . .");
}

#[test]
fn what_is_worn_stays_in_its_slot_when_the_slots_are_put_in_another_order() {
    let game = Game::new();
    game.give(&game.sword(5), 1);
    game.items.use_held().unwrap();
    game.project.write(
        "equipment.bag",
        r#"(named_slots: [(name: "back"), (name: "ring"), (name: "weapon")])"#,
    );
    assert_eq!(game.restart().worn(), ". . sword1/5");
}
