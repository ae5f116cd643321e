//! A row of a recipe or of a price.

use super::{
    item::{loaded_item, required_kind},
    Goods, ItemResource,
};
use crate::{
    macros::derives::*,
    text_file::{ProjectFiles, References},
};
use serde::{Deserialize, Serialize};

row! {
    /// Some of one item.
    ItemCount "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c6024" {
        /// Which item it is.
        item: Option<ItemResource>,
        /// How many there are.
        #[reflect(min_value = 1.0, max_value = 1_000_000.0, step = 1.0)]
        count: u32 = 1,
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct CountFile {
    pub item: Option<String>,
    #[serde(default = "one")]
    pub count: u32,
}

pub(super) fn one() -> u32 {
    1
}

pub(super) fn counts_to_file(rows: &[ItemCount], references: &References) -> Vec<CountFile> {
    rows.iter()
        .map(|row| CountFile { item: references.text(&row.item), count: row.count })
        .collect()
}

pub(super) async fn counts_from_file(
    rows: Vec<CountFile>,
    references: &mut References,
    files: &ProjectFiles,
) -> Vec<ItemCount> {
    let mut counts = Vec::new();
    for CountFile { item, count } in rows {
        counts
            .push(ItemCount { item: loaded_item(item.as_deref(), references, files).await, count });
    }
    counts
}

/// The rows as the rules know them. Each that is wrong adds a line to `mistakes` instead.
pub(super) fn goods_of(field: &str, rows: &[ItemCount], mistakes: &mut Vec<String>) -> Goods {
    let mut goods = Goods::new();
    for (ItemCount { item, count }, row) in rows.iter().zip(1..) {
        let field = format!("{field}, row {row}");
        match required_kind(&field, item) {
            Ok(_) if *count == 0 => mistakes.push(format!("field {field}: its count is 0.")),
            Ok(kind) => goods.push((kind, *count)),
            Err(mistake) => mistakes.push(mistake),
        }
    }
    goods
}
