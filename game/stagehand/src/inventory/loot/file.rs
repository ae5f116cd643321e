//! What a `.loot` file holds.

use super::{checked::MOST_LEVELS, DataRoll, LootEntry, LootOdds, LootResource, LootTable};
use crate::{
    inventory::{item::loaded_item, item_count::one},
    macros::derives::*,
    text_file::{self, text_resource, ProjectFiles, References, TextResource},
};
use fyrox::asset::state::LoadError;
use serde::{Deserialize, Serialize};
use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(rename = "LootTable", deny_unknown_fields)]
pub(crate) struct LootFile {
    #[serde(default)]
    version: u32,
    #[serde(default = "one")]
    min_picks: u32,
    /// If it is left out, it is `min_picks`, and at least 1.
    max_picks: Option<u32>,
    #[serde(default)]
    entries: Vec<EntryFile>,
    #[serde(default)]
    always: Vec<EntryFile>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct EntryFile {
    #[serde(skip_serializing_if = "Option::is_none")]
    item: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    table: Option<String>,
    #[serde(default = "usual_weight")]
    weight: f32,
    #[serde(default = "one")]
    min: u32,
    /// If it is left out, it is `min`, and at least 1.
    max: Option<u32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    data: Vec<DataRoll>,
}

fn usual_weight() -> f32 {
    LootEntry::default().weight
}

text_resource!(LootTable);

impl TextResource for LootTable {
    const EXTENSION: &'static [&'static str] = &["loot"];

    type File = LootFile;

    fn to_file(&self) -> LootFile {
        let entry = |entry: &LootEntry| EntryFile {
            item: self.references.text(&entry.item),
            table: self.references.text(&entry.table),
            weight: entry.weight,
            min: entry.min,
            max: Some(entry.max),
            data: entry.data.clone(),
        };
        LootFile {
            version: VERSION,
            min_picks: self.min_picks,
            max_picks: Some(self.max_picks),
            entries: self.entries.iter().map(entry).collect(),
            always: self.always.iter().map(entry).collect(),
        }
    }

    async fn from_file(
        file: LootFile,
        path: &Path,
        files: &ProjectFiles,
    ) -> Result<Self, LoadError> {
        text_file::check_version(file.version, VERSION)?;
        let mut reader = RowReader { references: References::default(), path, files };
        let mut table = Self {
            odds: LootOdds::default(),
            min_picks: file.min_picks,
            max_picks: file.max_picks.unwrap_or(file.min_picks.max(1)),
            entries: reader.rows(file.entries).await,
            always: reader.rows(file.always).await,
            references: reader.references,
        };
        table.odds = LootOdds::of(&table);
        Ok(table)
    }

    fn before_saving(&mut self, _: &Path) {
        for entry in self.entries.iter_mut().chain(&mut self.always) {
            text_file::forget_self(&mut entry.table);
        }
    }
}

struct RowReader<'a> {
    references: References,
    path: &'a Path,
    files: &'a ProjectFiles,
}

impl RowReader<'_> {
    async fn rows(&mut self, rows: Vec<EntryFile>) -> Vec<LootEntry> {
        let mut entries = Vec::new();
        for EntryFile { item, table, weight, min, max, data } in rows {
            let item = loaded_item(item.as_deref(), &mut self.references, self.files).await;
            let table = self.loaded_table(table.as_deref()).await;
            entries.push(LootEntry {
                item,
                table,
                weight,
                min,
                max: max.unwrap_or(min.max(1)),
                data,
            });
        }
        entries
    }

    async fn loaded_table(&mut self, text: Option<&str>) -> Option<LootResource> {
        if let Err(cause) = self.look_ahead(text?).await {
            return Some(self.references.refuse(text?, cause));
        }
        let table: LootResource = self.references.resolve(text, self.files)?;
        let _ = table.clone().await;
        Some(table)
    }

    /// Follows nested tables as files, since two resources that waited for each other would never load.
    async fn look_ahead(&self, text: &str) -> Result<(), String> {
        let path_of = |text: &str| Some(self.files.find_as::<LootTable>(text).ok()?.1);
        let mut level: BTreeSet<PathBuf> = path_of(text).into_iter().collect();
        let mut seen = level.clone();
        for _ in 0..MOST_LEVELS {
            if level.contains(self.path) {
                return Err(format!("{text} leads back to this table"));
            }
            for path in std::mem::take(&mut level) {
                let file =
                    text_file::read::<LootTable>(&path, &*self.files.resources.resource_io()).await;
                let rows =
                    file.into_iter().flat_map(|file| file.entries.into_iter().chain(file.always));
                let nested = rows.filter_map(|row| path_of(&row.table?));
                level.extend(nested.filter(|path| seen.insert(path.clone())));
            }
            if level.is_empty() {
                return Ok(());
            }
        }
        Err(format!("{text} makes more than {MOST_LEVELS} levels of tables"))
    }
}
