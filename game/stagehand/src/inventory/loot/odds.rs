//! How likely a loot table is to give each item, worked out exactly.

use super::{
    checked::{CheckedEntry, CheckedTable, Gives},
    LootTable,
};
use crate::inventory::ItemId;
use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*},
    fxhash::FxHashMap,
};
use std::{collections::BTreeMap, fmt, ops::RangeInclusive, rc::Rc};

/// The odds of a table's items, as they were when it was loaded. As text, they are one line an item.
#[derive(Reflect, Debug, Clone, Default, PartialEq, TypeUuidProvider)]
#[type_uuid(id = "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c602b")]
pub struct LootOdds {
    #[reflect(hidden)]
    items: ByItem,
    #[reflect(hidden)]
    mistakes: Vec<String>,
}

type ByItem = BTreeMap<ItemId, Odds>;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
struct Odds {
    /// Of at least one.
    chance: f64,
    average: f64,
}

impl Odds {
    /// Of this happening a number of times that is chosen evenly from `times`.
    fn repeated(self, times: &RangeInclusive<u32>) -> Self {
        let (least, most) = (f64::from(*times.start()), f64::from(*times.end()));
        let miss = 1.0 - self.chance;
        // The mean of a geometric series.
        let always_missed = if miss < 1.0 {
            (miss.powf(least) - miss.powf(most + 1.0)) / (1.0 - miss) / (most - least + 1.0)
        } else {
            1.0
        };
        Self { chance: 1.0 - always_missed, average: self.average * (least + most) / 2.0 }
    }

    /// Adds what happens independently.
    fn add(&mut self, other: Self) {
        self.chance = 1.0 - (1.0 - self.chance) * (1.0 - other.chance);
        self.average += other.average;
    }
}

/// Remembers each table, which several rows may name.
#[derive(Default)]
struct Reckoner(FxHashMap<*const CheckedTable, Rc<ByItem>>);

impl Reckoner {
    fn table(&mut self, table: &CheckedTable) -> Rc<ByItem> {
        if let Some(known) = self.0.get(&std::ptr::from_ref(table)) {
            return known.clone();
        }
        let total: f64 = table.entries.iter().map(|entry| entry.weight).sum();
        let mut items = ByItem::new();
        for entry in &table.entries {
            for (id, odds) in self.entry(entry) {
                let of_one_pick = items.entry(id).or_default();
                of_one_pick.chance += odds.chance * entry.weight / total;
                of_one_pick.average += odds.average * entry.weight / total;
            }
        }
        for odds in items.values_mut() {
            *odds = odds.repeated(&table.picks);
        }
        for entry in &table.always {
            for (id, odds) in self.entry(entry) {
                items.entry(id).or_default().add(odds);
            }
        }
        self.0.entry(table).or_insert(Rc::new(items)).clone()
    }

    fn entry(&mut self, entry: &CheckedEntry) -> ByItem {
        let once = match &entry.gives {
            Gives::Nothing => Rc::default(),
            Gives::Item(item, _) => {
                Rc::new([(item.id().clone(), Odds { chance: 1.0, average: 1.0 })].into())
            }
            Gives::Table(table) => self.table(table),
        };
        once.iter().map(|(id, odds)| (id.clone(), odds.repeated(&entry.count))).collect()
    }
}

impl LootOdds {
    pub(super) fn of(table: &LootTable) -> Self {
        match table.checked() {
            Ok(table) => {
                Self { items: (*Reckoner::default().table(&table)).clone(), mistakes: Vec::new() }
            }
            Err(mistakes) => Self { items: ByItem::new(), mistakes },
        }
    }

    /// How likely one roll is to give at least one of the item with this id, from 0 to 1.
    pub fn chance(&self, id: &str) -> f64 {
        self.items.get(id).map_or(0.0, |odds| odds.chance)
    }

    /// How many of the item with this id one roll gives on average.
    pub fn average(&self, id: &str) -> f64 {
        self.items.get(id).map_or(0.0, |odds| odds.average)
    }
}

impl fmt::Display for LootOdds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut items: Vec<_> = self.items.iter().collect();
        items.sort_by(|(_, a), (_, b)| b.chance.total_cmp(&a.chance));
        let line = |(id, Odds { chance, average }): (&ItemId, &Odds)| {
            let decimals = if *chance < 0.01 { 3 } else { 1 };
            format!("{id}: {:.decimals$}%, {average:.2} on average", chance * 100.0)
        };
        let lines: Vec<String> = items.into_iter().map(line).chain(self.mistakes.clone()).collect();
        if lines.is_empty() {
            return f.write_str("It gives nothing.");
        }
        f.write_str(&lines.join("\n"))
    }
}
