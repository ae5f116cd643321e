//! The list of a crafting panel or of a shop.

use crate::{
    inventory::{
        view::{covers, Cell, Face, Painter, Room, Shelf, Widget},
        Goods, Inventories, ItemError, ItemKind, Recipe, RecipeResource, SharedInventory, Trader,
    },
    screen::mark_pointable,
};
use fyrox::{
    asset::untyped::UntypedResource,
    core::{algebra::Vector2, color::Color},
    graph::SceneGraph,
    gui::{
        border::BorderBuilder,
        brush::Brush,
        formatted_text::WrapMode,
        stack_panel::StackPanelBuilder,
        text::TextMessage,
        widget::{WidgetBuilder, WidgetMessage},
        HorizontalAlignment, Orientation, Thickness, UserInterface, VerticalAlignment,
    },
};
use std::path::Path;

/// The opacity of a price that the player cannot pay.
const OUT_OF_REACH: f32 = 0.5;

/// Something that the player can get for other items.
#[derive(Debug, Clone)]
pub(super) struct Deal {
    /// The end of its widgets' names: the stem of a recipe's file, or an item's id.
    key: String,
    pub name: String,
    pub cost: Goods,
    pub gives: Goods,
    /// Untyped, so that the window can be shared between threads.
    recipe: Option<UntypedResource>,
}

#[derive(Debug, Clone)]
struct Row {
    root: Widget,
    /// All of the row but `all`.
    button: Widget,
    cell: Cell,
    name: Widget,
    cost: Widget,
    /// Crafts as many as can be. A shop has none.
    all: Option<Cell>,
}

/// A place on a list that can be clicked.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct DealSpot {
    pub deal: usize,
    pub is_all: bool,
}

#[derive(Debug, Clone)]
pub(super) struct DealList {
    /// The panel, with its heading.
    pub panel: Widget,
    pub deals: Vec<Deal>,
    pub trader: Option<Trader>,
    pub shelf: Shelf,
    rows: Vec<Row>,
    /// The revisions of the inventories, the first deal shown, and the one under the pointer.
    drawn: Option<([u64; 2], usize, Option<DealSpot>)>,
}

impl Deal {
    /// A recipe with a mistake is logged, and left out.
    pub fn of_recipes(recipes: &[Option<RecipeResource>], inventories: &Inventories) -> Vec<Self> {
        let mut deals = Vec::new();
        for (field, row) in recipes.iter().zip(0..) {
            let (Ok(recipe), Some(file)) = (inventories.checked(field, Recipe::checked), field)
            else {
                continue;
            };
            let path = inventories.file_name(file);
            let stem = Path::new(&path).file_stem().filter(|_| !file.kind().is_embedded());
            let name = match recipe.outputs.first().filter(|_| recipe.name.is_empty()) {
                Some((output, _)) => inventories.name_of(output.id().as_str()),
                None => recipe.name,
            };
            deals.push(Self {
                key: stem.map_or(row.to_string(), |stem| stem.to_string_lossy().into_owned()),
                name,
                cost: recipe.inputs,
                gives: recipe.outputs,
                recipe: Some(file.clone().into_untyped()),
            });
        }
        deals
    }

    pub fn of_shop(trader: &Trader, inventories: &Inventories) -> Vec<Self> {
        let for_sale = trader.offers().iter().filter(|offer| !offer.price.is_empty());
        for_sale
            .map(|offer| Self {
                key: offer.item.id().to_string(),
                name: inventories.name_of(offer.item.id().as_str()),
                cost: offer.price.clone(),
                gives: vec![(offer.item.clone(), 1)],
                recipe: None,
            })
            .collect()
    }
}

impl DealList {
    pub fn new(
        deals: Vec<Deal>,
        trader: Option<Trader>,
        [panel, container]: [Widget; 2],
        room: Room,
        painter: &mut Painter,
    ) -> Self {
        let shelf = Shelf::new(container, deals.len(), room, painter);
        let row = |_| Row::new(shelf.holder, room.pitch, trader.is_none(), painter);
        Self {
            panel,
            rows: (0..shelf.widgets()).map(row).collect(),
            deals,
            trader,
            shelf,
            drawn: None,
        }
    }

    /// The item that a deal gives first. A shop's is the one that it would sell next, with its data.
    pub fn item_of(&self, deal: &Deal) -> Option<ItemKind> {
        let (item, _) = deal.gives.first()?;
        Some(self.trader.as_ref().map_or_else(|| item.clone(), |trader| trader.next_to_sell(item)))
    }

    /// Crafts or buys one. With `is_many`, crafts all that can be, or buys up to a full stack.
    pub fn make(
        &self,
        deal: usize,
        is_many: bool,
        player: &SharedInventory,
        inventories: &Inventories,
    ) -> Result<(), ItemError> {
        let deal = &self.deals[deal];
        let Some((trader, (item, _))) = self.trader.as_ref().zip(deal.gives.first()) else {
            let recipe = deal.recipe.clone().map(RecipeResource::from);
            if is_many {
                return inventories.craft_all(&recipe, player).map(|_| ());
            }
            return inventories.craft(&recipe, 1, player);
        };
        let mut count = 1;
        if is_many {
            let player = player.lock();
            let most = player.room_for(item).min(trader.stock(item).unwrap_or(u64::MAX));
            count = most.min(player.times_affordable(&deal.cost).min(item.limit()).into()).max(1)
                as u32;
        }
        trader.buy(item, count, player)
    }

    pub fn spot_at(&self, point: Vector2<f32>, ui: &UserInterface) -> Option<DealSpot> {
        let (row, deal) = self
            .rows
            .iter()
            .zip(self.shelf.shown())
            .find(|(row, _)| covers(row.root, point, ui))?;
        Some(DealSpot {
            deal,
            is_all: row.all.as_ref().is_some_and(|all| covers(all.root, point, ui)),
        })
    }

    /// The spots that are shown, each with its widget.
    pub fn widgets(&self) -> impl Iterator<Item = (DealSpot, Widget)> + '_ {
        self.rows.iter().zip(self.shelf.shown()).flat_map(|(row, deal)| {
            let all = row.all.as_ref().map(|all| (DealSpot { deal, is_all: true }, all.root));
            [(DealSpot { deal, is_all: false }, row.button)].into_iter().chain(all)
        })
    }

    /// Scrolls to the deal that has a widget of this name, if there is one.
    pub fn reveal(&mut self, name: &str, painter: &Painter) {
        let is_named = |deal: &Deal| self.widget_names(deal).iter().any(|own| own == name);
        if let Some(deal) = self.deals.iter().position(is_named) {
            self.shelf.reveal(deal, painter);
        }
    }

    /// Redraws the rows if anything that they show has changed, and returns whether it did.
    pub fn refresh(
        &mut self,
        player: &SharedInventory,
        hovered: Option<DealSpot>,
        painter: &mut Painter,
    ) -> bool {
        let stock = self.trader.as_ref().map_or(0, |trader| trader.shelves().lock().revision());
        let drawn = Some(([player.lock().revision(), stock], self.shelf.shown().start, hovered));
        if std::mem::replace(&mut self.drawn, drawn) == drawn {
            return false;
        }
        let mut rows = std::mem::take(&mut self.rows);
        for (row, at) in rows.iter_mut().zip(self.shelf.shown()) {
            let deal = &self.deals[at];
            let item = self.item_of(deal);
            let count = match (&self.trader, &item) {
                (Some(trader), Some(item)) => trader.stock(item),
                _ => deal.gives.first().map(|&(_, count)| count.into()).filter(|&count| count > 1),
            };
            let is_dim = count == Some(0) || player.lock().times_affordable(&deal.cost) == 0;
            let is_hovered = |is_all| hovered == Some(DealSpot { deal: at, is_all });
            row.cell.show(
                Face { item, count, is_dim, is_hovered: is_hovered(false), ..Face::default() },
                painter,
            );
            row.show(deal, self.widget_names(deal), is_dim, painter);
            if let Some(all) = &mut row.all {
                all.show(Face { is_dim, is_hovered: is_hovered(true), ..Face::default() }, painter);
                painter
                    .screen
                    .send_to(all.count, TextMessage::Text(painter.screen.say("All", &[])));
            }
        }
        self.rows = rows;
        true
    }

    /// Of the row, and of its button for all.
    fn widget_names(&self, deal: &Deal) -> [String; 2] {
        let verb = if self.trader.is_some() { "buy" } else { "craft" };
        [format!("{verb}-{}", deal.key), format!("all-{}", deal.key)]
    }
}

impl Row {
    fn new(parent: Widget, size: Vector2<f32>, has_all: bool, painter: &mut Painter) -> Self {
        let slot = painter.pitch().x;
        let text_width = size.x - slot * if has_all { 2.0 } else { 1.0 };
        let ctx = &mut painter.ui.build_ctx();
        let [root, parts] = [(); 2].map(|()| {
            let line = WidgetBuilder::new().with_height(size.y);
            StackPanelBuilder::new(line)
                .with_orientation(Orientation::Horizontal)
                .build(ctx)
                .to_base()
        });
        let texts = WidgetBuilder::new()
            .with_width(text_width - 6.0)
            .with_margin(Thickness::left(6.0))
            .with_vertical_alignment(VerticalAlignment::Center);
        let texts = StackPanelBuilder::new(texts).build(ctx).to_base();
        // A replay can point only at what is drawn, even if that is clear.
        let clear = WidgetBuilder::new()
            .with_child(parts)
            .with_background(Brush::Solid(Color::TRANSPARENT).into());
        let button = BorderBuilder::new(clear)
            .with_stroke_thickness(Thickness::zero().into())
            .build(ctx)
            .to_base();
        painter.link(root, parent);
        painter.link(button, root);
        let cell = Cell::new("", parts, painter);
        painter.link(texts, parts);
        let [name, cost] = ["name", "cost"].map(|part| {
            let text = painter.copy(painter.screen.widget("tooltip-text"), part, texts);
            painter.screen.send_to(text, WidgetMessage::Width(f32::NAN));
            painter.screen.send_to(text, WidgetMessage::Margin(Thickness::zero()));
            painter.screen.send_to(text, TextMessage::Wrap(WrapMode::NoWrap));
            text
        });
        if let Ok(heading) = painter.ui.try_get_node(painter.screen.widget("tooltip-name")) {
            painter.screen.send_to(cost, WidgetMessage::Foreground(heading.foreground().into()));
        }
        let all = has_all.then(|| Cell::new("", root, painter));
        if let Some(label) = all.as_ref().map(|all| all.count) {
            painter
                .screen
                .send_to(label, WidgetMessage::HorizontalAlignment(HorizontalAlignment::Center));
            painter
                .screen
                .send_to(label, WidgetMessage::VerticalAlignment(VerticalAlignment::Center));
            painter
                .screen
                .send_to(label, TextMessage::HorizontalAlignment(HorizontalAlignment::Center));
        }
        Self { root, button, cell, name, cost, all }
    }

    fn show(&self, deal: &Deal, names: [String; 2], is_dim: bool, painter: &mut Painter) {
        let buttons = [self.button, self.all.as_ref().map_or(Widget::NONE, |all| all.root)];
        for (button, name) in buttons.into_iter().zip(names) {
            if let Ok(button) = painter.ui.try_get_node_mut(button) {
                button.set_name(name);
                mark_pointable(button);
            }
        }
        painter.screen.send_to(self.name, TextMessage::Text(deal.name.clone()));
        painter
            .screen
            .send_to(self.cost, TextMessage::Text(in_words(&deal.cost, painter.inventories)));
        painter.screen.send_to(self.cost, WidgetMessage::Opacity(is_dim.then_some(OUT_OF_REACH)));
    }
}

/// Such as "2 Log, 1 Stone".
pub(super) fn in_words(goods: &Goods, inventories: &Inventories) -> String {
    let word = |(item, count): &(ItemKind, u32)| {
        format!("{count} {}", inventories.name_of(item.id().as_str()))
    };
    goods.iter().map(word).collect::<Vec<_>>().join(", ")
}
