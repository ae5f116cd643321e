use super::*;
use fyrox::core::algebra::Vector3;
use fyrox_stagehand::{
    pool::{PoolGroup, PoolManager, PoolRow, Reset, WhenEmpty},
    Services,
};

impl Game {
    pub(super) fn add_player(&mut self, dropper: Dropper) -> Handle<Node> {
        let player =
            self.stage.add(named("Player").with_script(dropper).with_script(Collector::default()));
        self.stage.steps(2);
        player
    }

    fn walk(&mut self, player: Handle<Node>, x: f32) {
        self.stage.graph()[player].set_position(Vector3::x() * x);
        self.stage.steps(2);
    }
}

#[test]
fn a_drop_needs_no_prefab_keeps_its_data_and_waits_for_the_player_to_step_away() {
    let mut game = Game::new();
    game.give(&game.sword(7), 1);
    assert_eq!(game.items.drop_held(1), Err(ItemError::NoDropper));
    let player = game.add_player(Dropper::default());
    let mut events = game.items.listen();
    game.items.drop_held(1).unwrap();
    game.stage.steps(200);
    assert_eq!((game.bag().as_str(), game.lying().len()), (". . . . . .", 1));
    game.walk(player, 3.0);
    game.walk(player, 0.0);
    assert_eq!((game.bag().as_str(), game.lying().len()), ("sword1/7 . . . . .", 0));
    let [ItemEvent::Dropped { pickup: dropped, .. }, ItemEvent::PickedUp { pickup, collector, count: 1, .. }] =
        events.take()[..]
    else {
        panic!("a drop, then a pickup")
    };
    assert_eq!((pickup, collector), (dropped, player));
}

#[test]
fn a_paused_level_gets_the_pickup_at_once_and_a_save_before_that_has_the_items() {
    let mut game = Game::new();
    game.give(&game.kind("log"), 5);
    game.add_player(Dropper::default());
    game.stage.kit.clock.set_paused(true);
    game.items.drop_held(2).unwrap();
    game.stage.steps(1);
    assert_eq!((game.stage.owned("log"), game.lying()), (3, vec![(game.kind("log"), 2)]));
    game.items.drop_held(2).unwrap();
    assert_eq!(game.restart().stage.owned("log"), 3);
}

#[test]
fn an_undroppable_item_a_dropper_that_is_off_and_a_full_pool_keep_the_items() {
    let mut game = Game::new();
    let spare = prefab("Spare", named("").with_script(Pickup::default()));
    let row = PoolRow { when_empty: WhenEmpty::Refuse, ..PoolRow::new(&spare, 1) };
    game.stage.add(
        named("").with_script(PoolManager::new(vec![PoolGroup {
            name: "Loot".into(),
            pools: vec![row],
        }])),
    );
    let mut dropper = Dropper::default();
    *dropper.spare_prefab = Some(spare);
    let player = game.add_player(dropper);
    game.give(&game.kind("log"), 5);
    game.give(&game.kind("key"), 1);
    assert_eq!(
        game.items.drop_slot(&game.items.player(), SlotIndex(1), 1),
        Err(ItemError::Undroppable("key".into()))
    );
    game.items.drop_held(1).unwrap();
    game.items.drop_held(1).unwrap();
    game.stage.steps(2);
    assert_eq!((game.bag().as_str(), game.lying().len()), ("log4 key1 . . . .", 1));
    *game.stage.graph().try_get_script_of_mut::<Dropper>(player).unwrap().allowed = false;
    game.stage.steps(1);
    assert_eq!(game.items.drop_held(1), Err(ItemError::NoDropper));
}

#[test]
fn a_reused_pickup_has_none_of_the_last_stacks_data() {
    for reset in [Reset::Full, Reset::RootOnly] {
        let mut game = Game::new();
        let mut pickup = Pickup::default();
        *pickup.item = game.file("sword.item");
        let blade = prefab("Blade", named("").with_script(pickup));
        let pools = vec![PoolRow { reset, ..PoolRow::new(&blade, 1) }];
        game.stage.add(
            named("").with_script(PoolManager::new(vec![PoolGroup { name: "Loot".into(), pools }])),
        );
        game.add_player(Dropper::default());
        let (rolled, spare) = (game.sword(9), Some(blade.clone()));
        game.stage
            .act(move |ctx| Pickup::place(&rolled, 1, Vector3::zeros(), &spare, ctx).unwrap());
        game.stage.steps(3);
        game.stage.act(move |ctx| ctx.pools().spawn(&blade).go().unwrap());
        game.stage.steps(3);
        assert_eq!(
            (game.bag().as_str(), game.stage.counts().instances),
            ("sword1/9 sword1/3 . . . .", 1)
        );
    }
}

#[test]
fn among_many_collectors_of_any_reach_those_in_range_take_in_the_order_that_they_started() {
    let mut game = Game::new();
    let mut in_range = Vec::new();
    for at in 0..60 {
        let (x, reach) = (at as f32 * 1.7 - 50.0, [0.4, 3.0, 11.0][at % 3]);
        let collector = Collector {
            reach: reach.into(),
            inventory: format!("c{at}").into(),
            bag: game.file("chest.bag").into(),
        };
        game.stage.add(crate::support::at("", x, 0.0).with_script(collector));
        in_range.extend(((x - 4.5).abs() <= reach).then(|| format!("c{at}")));
    }
    let (log, mut events) = (game.kind("log"), game.items.listen());
    game.stage.act(move |ctx| Pickup::place(&log, 10_000, Vector3::x() * 4.5, &None, ctx).unwrap());
    game.stage.steps(2);
    let taker = |event| match event {
        ItemEvent::PickedUp { inventory, count: 30, .. } => inventory.name().to_owned(),
        other => panic!("{other:?}"),
    };
    assert!(in_range.len() > 4);
    assert_eq!(events.take().into_iter().map(taker).collect::<Vec<_>>(), in_range);
}
