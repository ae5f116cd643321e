//! What the tooltip says.

use super::{deals::in_words, hand::Spot, layout::Layout, moves::Place};
use crate::inventory::{view::Painter, Item, ItemKind, OnUse};
use serde_json::Value;

/// The field of a stack's data that replaces its item's name.
const GIVEN_NAME: &str = "name";

#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Tooltip {
    pub name: String,
    pub lines: Vec<String>,
}

/// The controls that a tooltip names.
pub(super) enum Hints {
    Mouse,
    /// Those that move, split, send, use and drop.
    Keys([String; 5]),
}

impl Tooltip {
    pub fn of(spot: &Spot, layout: &Layout, hints: &Hints, painter: &Painter) -> Option<Self> {
        let Painter { screen, inventories, .. } = painter;
        let (list, deal) = match spot {
            Spot::Slot(place) => return Self::of_slot(place, layout, hints, painter),
            Spot::Deal(list, spot) => (&layout.lists[*list], &layout.lists[*list].deals[spot.deal]),
        };
        let mut tooltip = Self::of_item(&list.item_of(deal)?, painter);
        let cost = in_words(&deal.cost, inventories);
        if list.trader.is_some() {
            tooltip.lines.push(screen.say("Costs {0}", &[&cost]));
        } else {
            tooltip.name.clone_from(&deal.name);
            tooltip.lines.push(screen.say("Takes {0}", &[&cost]));
            tooltip.lines.push(screen.say("Makes {0}", &[&in_words(&deal.gives, inventories)]));
        }
        Some(tooltip)
    }

    fn of_slot(place: &Place, layout: &Layout, hints: &Hints, painter: &Painter) -> Option<Self> {
        let Painter { screen, inventories, .. } = painter;
        let Some(item) = place.item() else {
            let grid = layout.grids.iter().find(|grid| grid.inventory.is(&place.inventory))?;
            let slot = grid.named_slots.get(place.slot.0)?;
            let name = if slot.label.is_empty() { &slot.name } else { &slot.label };
            return Some(Self { name: name.clone(), lines: Vec::new() });
        };
        let mut tooltip = Self::of_item(&item, painter);
        let (sending, using) = match hints {
            Hints::Mouse => (screen.say("Shift+click", &[]), screen.say("Ctrl+click", &[])),
            Hints::Keys([_, _, sending, using, _]) => (sending.clone(), using.clone()),
        };
        let is_players = layout.is_player(&place.inventory);
        if let Some(offer) =
            layout.buyer_of(&item).and_then(|it| it.offer(&item)).filter(|_| is_players)
        {
            let price = in_words(&offer.pays, inventories);
            tooltip.lines.push(screen.say("{0} sells for {1} each", &[&sending, &price]));
        }
        if inventories.on_use(&item) != OnUse::Equip {
            tooltip.lines.push(screen.say("{0} uses it", &[&using]));
        } else if is_players && layout.can_wear(&item, inventories) {
            tooltip.lines.push(screen.say("{0} equips it", &[&using]));
        }
        if let Hints::Keys([moving, splitting, sending, _, dropping]) = hints {
            tooltip.lines.push(screen.say(
                "{0} moves, {1} splits, {2} sends, {3} drops",
                &[moving, splitting, sending, dropping],
            ));
        }
        Some(tooltip)
    }

    fn of_item(item: &ItemKind, painter: &Painter) -> Self {
        let described =
            painter.inventories.describe(item.id().as_str(), |file| Self::from_file(item, file));
        let mut tooltip = described.unwrap_or_else(|| Self::from_file(item, &Item::default()));
        if item.weight() > 0.0 {
            tooltip.lines.push(painter.screen.say("Weight: {0}", &[&item.weight()]));
        }
        tooltip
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

        Self { name, lines }
    }
}

fn as_text(value: Value) -> String {
    match value {
        Value::String(text) => text,
        other => other.to_string(),
    }
}
