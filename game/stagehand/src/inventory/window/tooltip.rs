//! What the tooltip says.

use super::{deals::in_words, hand::Spot, layout::Layout, moves::Place};
use crate::inventory::{Inventories, Item, ItemKind, OnUse};
use serde_json::Value;

/// The field of a stack's data that replaces its item's name.
const GIVEN_NAME: &str = "name";

#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Tooltip {
    pub name: String,
    pub lines: Vec<String>,
}

impl Tooltip {
    pub fn of(spot: &Spot, layout: &Layout, inventories: &Inventories) -> Option<Self> {
        let (list, deal) = match spot {
            Spot::Slot(place) => return Self::of_slot(place, layout, inventories),
            Spot::Deal(list, spot) => (&layout.lists[*list], &layout.lists[*list].deals[spot.deal]),
        };
        let mut tooltip = Self::of_item(&list.item_of(deal)?, inventories);
        let cost = in_words(&deal.cost, inventories);
        if list.trader.is_some() {
            tooltip.lines.push(format!("Costs {cost}"));
        } else {
            tooltip.name.clone_from(&deal.name);
            tooltip.lines.push(format!("Takes {cost}"));
            tooltip.lines.push(format!("Makes {}", in_words(&deal.gives, inventories)));
        }
        Some(tooltip)
    }

    fn of_slot(place: &Place, layout: &Layout, inventories: &Inventories) -> Option<Self> {
        let Some(item) = place.item() else {
            let grid = layout.grids.iter().find(|grid| grid.inventory.is(&place.inventory))?;
            let slot = grid.named_slots.get(place.slot.0)?;
            let name = if slot.label.is_empty() { &slot.name } else { &slot.label };
            return Some(Self { name: name.clone(), lines: Vec::new() });
        };
        let mut tooltip = Self::of_item(&item, inventories);
        let is_players = layout.is_player(&place.inventory);
        if let Some(offer) =
            layout.buyer_of(&item).and_then(|it| it.offer(&item)).filter(|_| is_players)
        {
            tooltip
                .lines
                .push(format!("Shift+click sells for {} each", in_words(&offer.pays, inventories)));
        }
        if inventories.on_use(&item) != OnUse::Equip {
            tooltip.lines.push("Ctrl+click uses it".to_owned());
        } else if is_players && layout.can_wear(&item, inventories) {
            tooltip.lines.push("Ctrl+click equips it".to_owned());
        }
        Some(tooltip)
    }

    fn of_item(item: &ItemKind, inventories: &Inventories) -> Self {
        let described =
            inventories.describe(item.id().as_str(), |file| Self::from_file(item, file));
        described.unwrap_or_else(|| Self::from_file(item, &Item::default()))
    }

    /// The stack's fields come in the order of the item's rows, and then those that it has no row for.
    fn from_file(item: &ItemKind, file: &Item) -> Self {
        let mut fields = item.data().fields();
        let own_name = if file.name.is_empty() { item.id().as_str() } else { &file.name };
        let name = fields.remove(GIVEN_NAME).map_or(own_name.to_owned(), as_text);
        let mut lines =
            Vec::from_iter(Some(file.description.clone()).filter(|text| !text.is_empty()));
        for row in &file.stack_fields {
            if let Some(value) = fields.remove(&row.name).filter(|_| !row.label.is_empty()) {
                let end =
                    if row.bar_end > 0.0 { format!(" / {}", row.bar_end) } else { String::new() };
                lines.push(format!("{}: {}{end}", row.label, as_text(value)));
            }
        }
        lines.extend(fields.into_iter().map(|(name, value)| format!("{name}: {}", as_text(value))));
        if item.weight() > 0.0 {
            lines.push(format!("Weight: {}", item.weight()));
        }
        Self { name, lines }
    }
}

fn as_text(value: Value) -> String {
    match value {
        Value::String(text) => text,
        other => other.to_string(),
    }
}
