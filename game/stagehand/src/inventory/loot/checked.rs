//! A loot table with no mistake in it or below it, and rolling one.

use super::{DataRoll, LootEntry, LootResource, LootTable};
use crate::{
    inventory::{item::required_kind, ItemKind, Stack, StackDataError},
    text_file,
};
use fyrox::{fxhash::FxHashMap, rand::Rng};
use std::{ops::RangeInclusive, rc::Rc};

/// How deep tables may nest.
pub(super) const MOST_LEVELS: usize = 8;

/// The most picks and stacks that one roll may come to, with those of nested tables.
const MOST_WORK: u64 = 100_000;

pub(crate) struct CheckedTable {
    pub(super) picks: RangeInclusive<u32>,
    pub(super) entries: Vec<CheckedEntry>,
    pub(super) always: Vec<CheckedEntry>,
    /// For each of `entries`, the sum of the weights up to and with it.
    weight_sums: Vec<f64>,
    levels: usize,
    work: u64,
}

pub(super) struct CheckedEntry {
    pub gives: Gives,
    pub weight: f64,
    pub count: RangeInclusive<u32>,
}

pub(super) enum Gives {
    Nothing,
    Item(ItemKind, Vec<DataRoll>),
    Table(Rc<CheckedTable>),
}

/// Checks each nested table once, however many rows name it.
#[derive(Default)]
struct Checker {
    /// By the resource's key. `None` while it is being checked, or if it has a mistake.
    tables: FxHashMap<u64, Option<Rc<CheckedTable>>>,
    level: usize,
}

impl LootTable {
    /// Call this on a copy: a nested table may lead back to the resource that holds this one.
    pub(crate) fn checked(&self) -> Result<CheckedTable, Vec<String>> {
        Checker::default().table(self)
    }
}

impl Checker {
    fn table(&mut self, table: &LootTable) -> Result<CheckedTable, Vec<String>> {
        let mut mistakes = Vec::new();
        let entries = self.rows("entries", &table.entries, &mut mistakes);
        let always = self.rows("always", &table.always, &mut mistakes);
        if table.min_picks > table.max_picks {
            mistakes.push("field min_picks: it is above max_picks. Lower it.".to_owned());
        }
        if !entries.is_empty() && entries.iter().all(|entry| entry.weight == 0.0) {
            mistakes.push("field entries: every weight is 0. Raise one.".to_owned());
        }
        let heaviest_pick = entries.iter().map(CheckedEntry::work).max().unwrap_or(0);
        let work = always.iter().map(CheckedEntry::work).sum::<u64>()
            + heaviest_pick * u64::from(table.max_picks);
        if work > MOST_WORK {
            mistakes.push(format!(
                "field entries or always: one roll could come to more than {MOST_WORK} picks and stacks. Lower the counts."
            ));
        }
        if !mistakes.is_empty() {
            return Err(mistakes);
        }
        let below = entries.iter().chain(&always).map(|entry| match &entry.gives {
            Gives::Table(table) => table.levels,
            _ => 0,
        });
        let mut sum = 0.0;
        let mut weight_sums = Vec::new();
        for entry in &entries {
            sum += entry.weight;
            weight_sums.push(sum);
        }
        Ok(CheckedTable {
            picks: table.min_picks..=table.max_picks,
            levels: below.max().unwrap_or(0) + 1,
            entries,
            always,
            weight_sums,
            work,
        })
    }

    fn rows(
        &mut self,
        field: &str,
        rows: &[LootEntry],
        mistakes: &mut Vec<String>,
    ) -> Vec<CheckedEntry> {
        let mut checked = Vec::new();
        for (entry, row) in rows.iter().zip(1..) {
            match self.entry(&format!("{field}, row {row}"), entry) {
                Ok(entry) => checked.push(entry),
                Err(mistake) => mistakes.push(mistake),
            }
        }
        checked
    }

    fn entry(&mut self, field: &str, entry: &LootEntry) -> Result<CheckedEntry, String> {
        let fail = |cause: &str| Err(format!("field {field}: {cause}"));
        if !(0.0..f32::INFINITY).contains(&entry.weight) {
            return fail(&format!("its weight is {}. Set it to 0 or more.", entry.weight));
        }
        if entry.min > entry.max {
            return fail("its min is above its max. Lower it.");
        }
        if entry.data.iter().any(|roll| roll.name.trim().is_empty() || roll.min > roll.max) {
            return fail("a row of its data has no name, or a min above its max.");
        }
        let gives = match (&entry.item, &entry.table) {
            (Some(_), Some(_)) => return fail("it has both an item and a table. Empty one."),
            (Some(_), None) => {
                let item = required_kind(field, &entry.item)?;
                if let Err(error) = with_rolls(&item, &entry.data, |_| i32::MIN) {
                    return fail(&format!("{error}."));
                }
                Gives::Item(item, entry.data.clone())
            }
            (None, _) if !entry.data.is_empty() => return fail("it rolls data, but has no item."),
            (None, Some(table)) => match self.nested(table) {
                Some(table) => Gives::Table(table),
                None => {
                    return Err(text_file::broken(field, &entry.table).unwrap_or(format!(
                        "field {field}: its table has a mistake, leads back to this one, or makes more than {MOST_LEVELS} levels."
                    )));
                }
            },
            (None, None) => Gives::Nothing,
        };
        Ok(CheckedEntry { gives, weight: entry.weight.into(), count: entry.min..=entry.max })
    }

    fn nested(&mut self, resource: &LootResource) -> Option<Rc<CheckedTable>> {
        if !self.tables.contains_key(&resource.key()) && self.level < MOST_LEVELS {
            self.tables.insert(resource.key(), None);
            let table = resource.state().data_ref().cloned()?;
            self.level += 1;
            let checked = self.table(&table).ok().map(Rc::new);
            self.level -= 1;
            self.tables.insert(resource.key(), checked);
        }
        self.tables.get(&resource.key())?.clone().filter(|table| table.levels < MOST_LEVELS)
    }
}

fn with_rolls(
    item: &ItemKind,
    rolls: &[DataRoll],
    mut choose: impl FnMut(&DataRoll) -> i32,
) -> Result<ItemKind, StackDataError> {
    let mut data = item.data().clone();
    for roll in rolls {
        data = data.with(&roll.name, choose(roll))?;
    }
    Ok(item.clone().with_data(data))
}

impl CheckedEntry {
    /// The most picks and stacks that it comes to. Past the limit, the exact number does not matter.
    fn work(&self) -> u64 {
        let most = *self.count.end();
        let work = match &self.gives {
            Gives::Nothing => 0,
            Gives::Item(item, _) => most.div_ceil(item.limit()).into(),
            Gives::Table(table) => (table.work + 1) * u64::from(most),
        };
        work.min(MOST_WORK) + 1
    }

    fn give(&self, random: &mut impl Rng, stacks: &mut Vec<Stack>) {
        let count = random.gen_range(self.count.clone());
        match &self.gives {
            Gives::Nothing => (),
            Gives::Item(item, rolls) => {
                for plain in Stack::all_of(item, count) {
                    // The longest numbers fitted when the table was checked.
                    let rolled =
                        with_rolls(item, rolls, |roll| random.gen_range(roll.min..=roll.max));
                    stacks.extend(Stack::all_of(rolled.as_ref().unwrap_or(item), plain.count()));
                }
            }
            Gives::Table(table) => {
                for _ in 0..count {
                    table.roll(random, stacks);
                }
            }
        }
    }
}

impl CheckedTable {
    pub fn roll(&self, random: &mut impl Rng, stacks: &mut Vec<Stack>) {
        for entry in &self.always {
            entry.give(random, stacks);
        }
        let Some(&total) = self.weight_sums.last() else { return };
        for _ in 0..random.gen_range(self.picks.clone()) {
            let point = random.gen_range(0.0..total);
            if let Some(entry) =
                self.entries.get(self.weight_sums.partition_point(|&sum| sum <= point))
            {
                entry.give(random, stacks);
            }
        }
    }
}
