//! Giving some items for others, as crafting and shops do.

use super::{Inventory, ItemId, ItemKind, Reach, Shortfall};
use std::collections::BTreeMap;

/// Some of each of several items.
pub(crate) type Goods = Vec<(ItemKind, u32)>;

impl Inventory {
    /// Moves all `count` of `item` to `target`, or none. Each stack keeps its data.
    pub fn transfer(
        &mut self,
        item: &ItemKind,
        count: u32,
        target: &mut Self,
    ) -> Result<(), Shortfall> {
        self.transaction_with(target, |this, target| {
            let mut refused = 0;
            this.give_up(item, count.into(), |stack, count| refused += target.add(stack, count))?;
            match refused {
                0 => Ok(()),
                over => Err(Shortfall::no_room(item, over.into())),
            }
        })
    }

    /// Takes `inputs` and adds `outputs`, each `times` over, or changes nothing. The outputs can use
    /// the room that the inputs leave.
    pub(crate) fn exchange(
        &mut self,
        inputs: &[(ItemKind, u32)],
        outputs: &[(ItemKind, u32)],
        times: u32,
    ) -> Result<(), Shortfall> {
        let total = |count: u32| u64::from(count) * u64::from(times);
        self.transaction(|draft| {
            for (item, count) in inputs {
                draft.give_up(item, total(*count), |_, _| ())?;
            }
            for (item, count) in outputs {
                draft.receive(item, total(*count))?;
            }
            Ok(())
        })
    }

    /// Makes an exchange as often as the present inputs and the room allow, and returns how often.
    pub(crate) fn exchange_all(
        &mut self,
        inputs: &[(ItemKind, u32)],
        outputs: &[(ItemKind, u32)],
    ) -> Result<u32, Shortfall> {
        let most = self.times_affordable(inputs).max(1);
        let mut made = 0;
        let mut batch = most;
        loop {
            match self.exchange(inputs, outputs, batch) {
                Ok(()) if made + batch == most => return Ok(most),
                // That may have emptied a slot, so all the rest is tried again.
                Ok(()) => {
                    made += batch;
                    batch = most - made;
                }
                Err(_) if batch > 1 => batch = self.smaller_batch(inputs, batch),
                Err(shortfall) if made == 0 => return Err(shortfall),
                Err(_) => return Ok(made),
            }
        }
    }

    /// Half of `batch`, unless a larger part of it would just empty the first stack of an input.
    fn smaller_batch(&self, inputs: &[(ItemKind, u32)], batch: u32) -> u32 {
        let to_empty = |(item, count): &(ItemKind, u32)| {
            let mut stacks = self.held().into_iter().chain(self.stacks().map(|(_, stack)| stack));
            Some(stacks.find(|stack| stack.item == *item)?.count.div_ceil((*count).max(1)))
        };
        let emptying = inputs.iter().filter_map(to_empty).filter(|&times| times < batch);
        emptying.fold(batch / 2, u32::max)
    }

    /// How many times over the slots hold `goods`.
    pub(crate) fn times_affordable(&self, goods: &[(ItemKind, u32)]) -> u32 {
        let mut needed: BTreeMap<&ItemId, (&ItemKind, u64)> = BTreeMap::new();
        for (item, count) in goods {
            needed.entry(item.id()).or_insert((item, 0)).1 += u64::from(*count);
        }
        let times =
            needed.values().filter_map(|(item, count)| self.count(item).checked_div(*count));
        times.fold(u64::from(u32::MAX), u64::min) as u32
    }

    /// Takes what the rule lets go, and fails unless that is all. It is for use inside a transaction.
    fn give_up(
        &mut self,
        item: &ItemKind,
        count: u64,
        mut taken: impl FnMut(&ItemKind, u32),
    ) -> Result<(), Shortfall> {
        let short = self.visit(count, &Reach::default(), |this, slot, left| {
            let Some(stack) = this.get(slot).filter(|stack| stack.item == *item) else { return 0 };
            let count = left.min(stack.count.into()) as u32;
            let count = this.permitted(&stack.item, count, Some(slot), None);
            taken(&stack.item, count);
            this.drain(slot, count.into())
        });
        match short {
            0 => Ok(()),
            short => Err(Shortfall::missing(item, short)),
        }
    }
}
