//! Random play over two inventories, a drag and the pickups on the ground.

use super::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[derive(Clone, Copy, Debug)]
enum Action {
    Change,
    Collect,
    Throw,
    Drag,
    DragHalf,
    Drop,
    DropAcross,
    Click,
    Send,
    Split,
    Sort,
    Scroll,
    Trade,
    Reload,
    ReturnKept,
}

#[derive(Clone, Debug)]
struct Step {
    action: Action,
    side: usize,
    item: usize,
    slots: (usize, usize),
    amount: i64,
}

fn any_step() -> impl Strategy<Value = Step> {
    use Action::*;
    let actions = vec![
        Change, Collect, Throw, Drag, DragHalf, Drop, DropAcross, Click, Send, Split, Sort, Scroll,
        Trade, Reload, ReturnKept,
    ];
    let slots = (0..7_usize, 0..7_usize);
    (prop::sample::select(actions), 0..2_usize, 0..3_usize, slots, -90..90_i64)
        .prop_map(|(action, side, item, slots, amount)| Step { action, side, item, slots, amount })
}

struct World {
    items: [ItemKind; 3],
    sides: [Inventory; 2],
    drag: Option<Drag>,
    ground: [u32; 3],
}

impl World {
    /// Returns by how much the step says that it changed the total of its item.
    fn play(&mut self, step: &Step) -> i64 {
        let [this, other] = self.sides.get_disjoint_mut([step.side, 1 - step.side]).unwrap();
        let (item, count) = (&self.items[step.item], step.amount.unsigned_abs() as u32);
        let (slot, slots) = (SlotIndex(step.slots.0), step.slots.0..step.slots.1);
        match step.action {
            Action::Change => {
                let order = [AddOrder::StacksFirst, AddOrder::FirstFit][count as usize % 2];
                let reach = Reach { slots, held_first: count > 40, order };
                return step.amount - this.change(item, step.amount, reach);
            }
            Action::Collect => self.ground[step.item] = this.add(item, self.ground[step.item]),
            Action::Throw => {
                if let Some(stack) = this.take_from(slot, count) {
                    let at = self.items.iter().position(|item| item == stack.item());
                    self.ground[at.unwrap()] += stack.count();
                }
            }
            Action::Drag => self.drag = this.drag(slot),
            Action::DragHalf => self.drag = this.drag_half(slot),
            // The drag may be stale, used already, or from the other inventory.
            Action::Drop => _ = self.drag.as_ref().map(|drag| this.drop_on(drag, slot)),
            Action::DropAcross => {
                _ = self.drag.as_ref().map(|drag| this.drop_into(drag, other, slot))
            }
            Action::Click => _ = this.send_across(slot),
            Action::Send => _ = this.send_to(slot, other),
            Action::Split => _ = this.split(slot, count),
            Action::Sort => this.sort(slots),
            Action::Scroll => this.scroll(step.amount),
            Action::Trade => {
                _ = this.transaction_with(other, |this, other| {
                    other.add_exactly(item, count)?;
                    this.take_exactly(item, count)
                });
            }
            Action::Reload => this.restore(&this.save().contents(), |id| {
                if id == item.id() {
                    // A limit of 0 stands for an item that was removed.
                    ItemKind::new(id.clone(), count / 10).ok()
                } else {
                    lookup(id)
                }
            }),
            Action::ReturnKept => this.return_kept(),
        }
        0
    }

    fn totals(&self) -> [i64; 3] {
        [0, 1, 2].map(|at| {
            let stacks = self.sides.iter().flat_map(|side| side.save().contents().stacks);
            let same = stacks.filter(|stack| stack.item == *self.items[at].id());
            same.map(|stack| stack.count as i64).sum::<i64>() + i64::from(self.ground[at])
        })
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn totals_change_only_by_the_amounts_reported(steps in prop::collection::vec(any_step(), 0..120)) {
        let mut world = World {
            items: [stone(), dirt(), potion()],
            sides: [holding("s60 . p9 d5 . s7", 2), holding("p3 . d64 s1", 0)],
            drag: None,
            ground: [100, 30, 20],
        };
        world.sides[1].set_slot_filter(0..1, drinks_only());
        let mut watchers = world.sides.each_ref().map(watching);
        let mut expected = world.totals();

        for step in &steps {
            let before = world.sides.clone();
            expected[step.item] += world.play(step);
            prop_assert_eq!(world.totals(), expected);

            for ((now, before), watcher) in world.sides.iter().zip(&before).zip(&mut watchers) {
                let announced = changed(watcher, now);
                for slot in now.all().map(SlotIndex) {
                    prop_assert!(now.get(slot) == before.get(slot) || announced.contains(&slot.0));
                }
                for (slot, stack) in now.stacks() {
                    prop_assert!((1..=stack.item().limit()).contains(&stack.count()));
                    prop_assert!(now.accepts(slot, stack.item()));
                }
            }
        }
    }
}
