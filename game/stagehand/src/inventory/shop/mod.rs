//! The shop resource.

mod trader;

pub use trader::Trader;

use super::{
    item::{loaded_item, required_kind},
    item_count::{counts_from_file, counts_to_file, goods_of, CountFile},
    Goods, ItemCount, ItemKind, ItemResource, MAX_SLOTS,
};
use crate::{
    macros::derives::*,
    text_file::{self, text_resource, ProjectFiles, References, TextResource},
};
use fyrox::asset::{state::LoadError, Resource};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeSet, path::Path};

const VERSION: u32 = 1;

/// A `.shop` file.
pub type ShopResource = Resource<Shop>;

/// What a shop sells and buys, and at what prices.
#[derive(Visit, Reflect, Debug, Clone, Default, PartialEq, TypeUuidProvider)]
#[type_uuid(id = "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c6026")]
#[visit(optional)]
pub struct Shop {
    /// The items that it deals in, one row each.
    pub offers: Vec<Offer>,

    #[visit(skip)]
    #[reflect(hidden)]
    references: References,
}

row! {
    /// One item that a shop deals in.
    #[non_exhaustive]
    Offer "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c6027" {
        /// Which item it is.
        item: Option<ItemResource>,
        /// How many the shop has in a new game.
        #[reflect(min_value = 0.0, max_value = 1_000_000.0, step = 1.0)]
        stock: u32,
        /// Whether the shop never runs out of it.
        endless: bool,
        /// What the player gives for one. With no rows it is not for sale.
        price: Vec<ItemCount>,
        /// What the shop gives for one. With no rows it does not buy it.
        pays: Vec<ItemCount>,
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(rename = "Shop", default, deny_unknown_fields)]
pub(crate) struct ShopFile {
    version: u32,
    offers: Vec<OfferFile>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct OfferFile {
    item: Option<String>,
    stock: u32,
    endless: bool,
    price: Vec<CountFile>,
    pays: Vec<CountFile>,
}

/// An offer with no mistake in it.
#[derive(Debug, Clone)]
pub(crate) struct CheckedOffer {
    pub item: ItemKind,
    pub price: Goods,
    pub pays: Goods,
    stock: u32,
    endless: bool,
}

impl Shop {
    pub(crate) fn checked(&self) -> Result<Vec<CheckedOffer>, Vec<String>> {
        let mut mistakes = Vec::new();
        let mut checked = Vec::new();
        let mut ids = BTreeSet::new();
        for (offer, row) in self.offers.iter().zip(1..) {
            let field = format!("offers, row {row}");
            let price = goods_of(&format!("{field}, price"), &offer.price, &mut mistakes);
            let pays = goods_of(&format!("{field}, pays"), &offer.pays, &mut mistakes);
            if offer.price.is_empty() && offer.pays.is_empty() {
                mistakes.push(format!(
                    "field {field}: it has no price, and pays nothing. Add a row to one."
                ));
            }
            match required_kind(&field, &offer.item) {
                Ok(item) if !ids.insert(item.id().clone()) => {
                    mistakes.push(format!(
                        "field {field}: \"{}\" is listed twice. Remove one row.",
                        item.id()
                    ));
                }
                Ok(item) => checked.push(CheckedOffer {
                    item,
                    price,
                    pays,
                    stock: offer.stock,
                    endless: offer.endless,
                }),
                Err(mistake) => mistakes.push(mistake),
            }
        }
        if slots_for(&checked) > MAX_SLOTS as u64 {
            mistakes.push(format!(
                "field offers: the stock needs more than {MAX_SLOTS} slots. Lower it."
            ));
        }
        if mistakes.is_empty() {
            Ok(checked)
        } else {
            Err(mistakes)
        }
    }
}

/// The slots that the stock of a new game fills.
fn slots_for(offers: &[CheckedOffer]) -> u64 {
    offers.iter().map(|it| u64::from(it.stock.div_ceil(it.item.limit()))).sum()
}

text_resource!(Shop);

impl TextResource for Shop {
    const EXTENSION: &'static [&'static str] = &["shop"];

    type File = ShopFile;

    fn to_file(&self) -> ShopFile {
        let offer = |offer: &Offer| OfferFile {
            item: self.references.text(&offer.item),
            stock: offer.stock,
            endless: offer.endless,
            price: counts_to_file(&offer.price, &self.references),
            pays: counts_to_file(&offer.pays, &self.references),
        };
        ShopFile { version: VERSION, offers: self.offers.iter().map(offer).collect() }
    }

    async fn from_file(file: ShopFile, _: &Path, files: &ProjectFiles) -> Result<Self, LoadError> {
        text_file::check_version(file.version, VERSION)?;
        let mut references = References::default();
        let mut offers = Vec::new();
        for OfferFile { item, stock, endless, price, pays } in file.offers {
            offers.push(Offer {
                item: loaded_item(item.as_deref(), &mut references, files).await,
                stock,
                endless,
                price: counts_from_file(price, &mut references, files).await,
                pays: counts_from_file(pays, &mut references, files).await,
            });
        }
        Ok(Self { offers, references })
    }
}
