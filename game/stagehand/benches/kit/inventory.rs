//! Add, take and move in their worst case: every slot but the last two holds another item.

use crate::{heap::allocations, meter::measure};
use criterion::Criterion;
use fyrox_stagehand::inventory::{Inventory, ItemKind, SlotIndex};
use std::hint::black_box;

pub fn inventory(c: &mut Criterion) -> Vec<String> {
    let stone = ItemKind::new("stone", 64).unwrap();
    let dirt = ItemKind::new("dirt", 64).unwrap();
    let line = |slots: usize| {
        let mut inventory = Inventory::new(slots, 9).unwrap();
        assert_eq!(inventory.add(&dirt, 64 * (slots as u32 - 2)), 0);
        let mut change = || {
            black_box(inventory.add(&stone, black_box(70)) + inventory.take(&stone, black_box(70)));
        };
        let mut heap = allocations(&mut change);
        let change = measure(c, &format!("inventory/add_then_take/{slots}"), change);

        assert_eq!(inventory.add(&stone, 1), 0);
        let mut swap = || {
            let drag = inventory.drag(black_box(SlotIndex(0))).unwrap();
            black_box(inventory.drop_on(&drag, black_box(SlotIndex(slots - 2))));
        };
        heap += allocations(&mut swap);
        let swap = measure(c, &format!("inventory/move/{slots}"), swap);
        format!("{slots} slots: add and take {change:.0} ns, move {swap:.0} ns; {heap} allocations")
    };
    [36, 360, 3_600].map(line).into()
}
