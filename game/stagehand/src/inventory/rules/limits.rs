//! What a game allows beyond slots and filters: a weight limit, and a rule of its own.

use super::{Inventory, ItemKind, SlotIndex};
use std::{fmt, panic::AssertUnwindSafe, sync::Arc};

/// Weights are counted in thousandths, so that ten of 0.1 fill a limit of 1 exactly.
const PARTS_OF_A_UNIT: f64 = 1000.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Weight(pub u128);

impl Weight {
    pub fn times(self, count: u32) -> Self {
        Self(self.0 * u128::from(count))
    }
}

impl From<f32> for Weight {
    fn from(units: f32) -> Self {
        Self(((f64::from(units) * PARTS_OF_A_UNIT).round() as u64).into())
    }
}

impl From<Weight> for f32 {
    fn from(weight: Weight) -> Self {
        (weight.0 as f64 / PARTS_OF_A_UNIT) as f32
    }
}

/// Items that are about to enter an inventory, leave it, or change their slot in it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Move<'a> {
    /// The inventory, as it is before the move.
    pub inventory: &'a Inventory,
    /// The item, with its stack's data.
    pub item: &'a ItemKind,
    /// How many are to move.
    pub count: u32,
    /// The slot that they leave. `None` if they come from outside the inventory.
    pub from: Option<SlotIndex>,
    /// The slot that they go to. `None` if they leave the inventory.
    pub to: Option<SlotIndex>,
}

type Rule = Arc<dyn Fn(&Move) -> u32 + Send + Sync>;

#[derive(Default)]
pub(super) struct Limits {
    pub weight: Option<Weight>,
    /// A rule is only read, so a panic cannot leave it half changed.
    pub rule: AssertUnwindSafe<Option<Rule>>,
}

impl Clone for Limits {
    fn clone(&self) -> Self {
        Self { weight: self.weight, rule: AssertUnwindSafe(self.rule.0.clone()) }
    }
}

impl fmt::Debug for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "weight: {:?}, has a rule: {}", self.weight, self.rule.is_some())
    }
}

impl Inventory {
    /// What all the slots' items weigh.
    pub fn weight(&self) -> f32 {
        self.weight.into()
    }

    /// The most that the items may weigh, if there is a limit.
    pub fn weight_limit(&self) -> Option<f32> {
        self.limits.weight.map(f32::from)
    }

    /// Sets or lifts the weight limit. What the inventory holds stays, even if that is too heavy.
    pub fn set_weight_limit(&mut self, limit: Option<f32>) {
        self.limits.weight = limit.map(Weight::from);
    }

    /// Lets the game refuse or cap moves. `rule` returns how many may move: `count` allows them all,
    /// and 0 refuses. It replaces any earlier rule, and may be asked about a move that is never made.
    ///
    /// It is not asked when the game's own code takes items, or when a save puts them back.
    ///
    /// ```
    /// use fyrox_stagehand::inventory::{Inventory, ItemKind};
    ///
    /// let bomb = ItemKind::new("bomb", 64)?;
    /// let mut inventory = Inventory::new(36, 9)?;
    /// inventory.set_rule(|wish| {
    ///     if wish.from.is_none() && wish.item.id().as_str() == "bomb" {
    ///         return 3_u32.saturating_sub(wish.inventory.count(wish.item) as u32);
    ///     }
    ///     wish.count
    /// });
    /// assert_eq!(inventory.add(&bomb, 5), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_rule(&mut self, rule: impl Fn(&Move) -> u32 + Send + Sync + 'static) {
        self.limits.rule.0 = Some(Arc::new(rule));
    }

    /// Removes the rule of [`Self::set_rule`].
    pub fn clear_rule(&mut self) {
        self.limits.rule.0 = None;
    }

    pub(super) fn has_limits(&self) -> bool {
        self.limits.weight.is_some() || self.limits.rule.is_some()
    }

    /// How many of `count` the weight limit and the rule let move.
    #[inline]
    pub(crate) fn permitted(
        &self,
        item: &ItemKind,
        count: u32,
        from: Option<SlotIndex>,
        to: Option<SlotIndex>,
    ) -> u32 {
        if !self.has_limits() {
            return count;
        }
        Move { inventory: self, item, count, from, to }.permitted()
    }
}

impl Move<'_> {
    #[inline(never)]
    fn permitted(mut self) -> u32 {
        let Inventory { limits, weight, .. } = self.inventory;
        if let (Some(limit), None) = (limits.weight, self.from) {
            let spare = limit.0.saturating_sub(weight.0);
            if let Some(fitting) = spare.checked_div(self.item.weight_of(1).0) {
                self.count = fitting.min(self.count.into()) as u32;
            }
        }
        match &limits.rule.0 {
            Some(rule) if self.count > 0 => rule(&self).min(self.count),
            _ => self.count,
        }
    }
}
