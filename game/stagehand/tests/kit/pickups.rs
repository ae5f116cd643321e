use crate::support::*;
use fyrox::core::algebra::Vector3;
use fyrox_stagehand::{
    inventory::{
        Bag, BagResource, Collector, Item, ItemResource, Pickup, SharedInventory, SlotIndex,
    },
    pool::{PoolRow, Reset},
};
use proptest::prelude::*;

/// Ore in stacks of 10, whose pooled pickup holds 5, and two collectors with bags of two slots.
struct Mine {
    stage: Stage,
    ore: ItemResource,
    bags: [SharedInventory; 2],
}

impl Mine {
    fn new(reset: Reset) -> Self {
        let ore = ItemResource::new_embedded(Item::default());
        let mut pickup = Pickup::default();
        (*pickup.item, *pickup.count) = (Some(ore.clone()), 5);
        let lump = prefab("Lump", named("").with_script(pickup));
        let mut item = ore.data_ref();
        (item.id, item.stack_limit, item.world_prefab) = ("ore".to_owned(), 10, Some(lump.clone()));
        drop(item);
        let mut bag = Bag::default();
        (bag.slots, bag.hotbar_width) = (2, 1);
        let bag = Some(BagResource::new_embedded(bag));
        let mut stage = Stage::new(vec![PoolRow { reset, ..PoolRow::new(&lump, 1) }]);
        let bags = [("left", -0.5), ("right", 0.5)].map(|(name, x)| {
            let collector = Collector { inventory: name.to_owned().into(), ..Collector::default() };
            stage.add(at(name, x, 0.0).with_script(collector));
            stage.kit.inventories.named(name, &bag)
        });
        Self { stage, ore, bags }
    }

    fn drop_ore(&mut self, count: u32, x: f32) {
        let ore = self.ore.clone();
        self.stage.act(move |ctx| Pickup::spawn(&ore, count, Vector3::x() * x, ctx).unwrap());
        self.stage.steps(1);
    }

    /// What the left bag, the right bag and the ground hold.
    fn counts(&mut self) -> [u64; 3] {
        let kind = self.ore.data_ref().kind().unwrap();
        let lying = self.stage.graph().linear_iter().filter(|node| node.is_enabled());
        let ground = lying
            .filter_map(|node| node.try_get_script::<Pickup>())
            .map(|pickup| u64::from(*pickup.count))
            .sum();
        [self.bags[0].lock().count(&kind), self.bags[1].lock().count(&kind), ground]
    }
}

#[test]
fn two_collectors_touching_one_pickup_share_it_and_the_rest_stays() {
    let mut mine = Mine::new(Reset::Full);
    mine.drop_ore(7, 0.0);
    assert_eq!(mine.counts(), [7, 0, 0]);
    mine.drop_ore(40, 0.0);
    assert_eq!(mine.counts(), [20, 20, 7]);
    mine.bags[1].lock().take_from(SlotIndex(0), 3);
    mine.stage.steps(1);
    assert_eq!(mine.counts(), [20, 20, 4]);
}

#[test]
fn a_reused_pickup_holds_what_its_prefab_does() {
    let mut mine = Mine::new(Reset::Full);
    let lump = mine.ore.data_ref().world_prefab.clone().unwrap();
    for total in [5, 10, 15] {
        mine.stage.spawn(&lump);
        mine.stage.steps(2);
        assert_eq!(mine.counts(), [total, 0, 0]);
    }
    assert_eq!(mine.stage.counts().instances, 1);
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn bags_drags_and_pickups_together_never_gain_or_lose_an_item(
        reset in prop_oneof![Just(Reset::Full), Just(Reset::RootOnly)],
        steps in prop::collection::vec((0..5u8, 1..25u32, 0..2usize, 0..2usize), 1..40),
    ) {
        let mut mine = Mine::new(reset);
        let (mut total, mut drag) = (0, None);
        for (what, count, bag, slot) in steps {
            match what {
                0 | 1 => {
                    mine.drop_ore(count, [-1.2, 0.0, 1.2, 9.0][bag * 2 + slot]);
                    total += u64::from(count);
                }
                2 => total -= mine.bags[bag].lock().take_from(SlotIndex(slot), count).map_or(0, |taken| taken.count().into()),
                3 => drag = mine.bags[bag].lock().drag_half(SlotIndex(slot)).map(|drag| (bag, drag)),
                _ => if let Some((from, drag)) = drag.take() {
                    mine.bags[from].lock().drop_into(&drag, &mut mine.bags[1 - from].lock(), SlotIndex(slot));
                },
            }
            mine.stage.steps(1);
            prop_assert_eq!(mine.counts().iter().sum::<u64>(), total);
        }
    }
}
