//! Filling the window's file with the widgets of its panels.

use super::{
    deals::{Deal, DealList},
    Panel,
};
use crate::inventory::{
    view::{scroll_bar, Painter, Part, Room, SlotGrid, Widget, BAR_WIDTH},
    SharedInventory, Trader,
};
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    graph::SceneGraph,
    gui::{
        grid::{Column, GridBuilder, Row},
        scroll_bar::ScrollBar,
        scroll_viewer::ScrollViewerBuilder,
        stack_panel::StackPanelBuilder,
        text::{Text, TextMessage},
        widget::{WidgetBuilder, WidgetMessage},
        wrap_panel::WrapPanelBuilder,
        Orientation, Thickness, VerticalAlignment,
    },
};

/// The height that the hotbar, the bag and the chest share, which leaves the rest of a screen's 600 to
/// the window's title and labels.
const SLOTS_HEIGHT: f32 = 450.0;
const MOST_HOTBAR_ROWS: usize = 2;
const MOST_CHEST_ROWS: usize = 4;

/// The column of panels beside the bag.
const SIDE_WIDTH: f32 = 250.0;
const SIDE_HEIGHT: f32 = 560.0;
const MOST_SIDE_ROWS: usize = 4;

/// For a container that sets no width.
const USUAL_COLUMNS: usize = 9;

/// A text that names an inventory, and gives its weight if it has a limit.
#[derive(Debug, Clone)]
pub(super) struct Heading {
    widget: Widget,
    title: String,
    inventory: SharedInventory,
    shown: Option<(f32, f32)>,
}

/// The widgets of an open window. The first two grids are the player's hotbar and bag.
#[derive(Debug, Clone, Default)]
pub(super) struct Layout {
    pub grids: Vec<SlotGrid>,
    pub lists: Vec<DealList>,
    pub headings: Vec<Heading>,
    /// The inventory that a click sends the player's stacks to.
    pub chest: Option<SharedInventory>,
    /// The scroll viewer of the panels beside the bag, and the stack in it.
    pub side: Widget,
    side_panels: Widget,
    pub side_bar: Handle<ScrollBar>,
}

impl Layout {
    pub fn new(panels: &[Panel], painter: &mut Painter) -> Self {
        let inventories = painter.inventories;
        let player = inventories.player();
        let open = |panel: &Panel| match panel {
            Panel::Inventory { name, bag, .. } => {
                Some(inventories.named(name, bag)).filter(|it| !it.is(&player))
            }
            _ => None,
        };
        let chest = panels.iter().find_map(|panel| {
            Some((open(panel)?, panel.title().map(|_| panel.heading(painter.screen))))
        });
        let mut layout = Self::default();
        layout.fill_file(&player, chest, painter);
        for (panel, number) in panels.iter().zip(0..) {
            let title = &panel.heading(painter.screen);
            match panel {
                Panel::Equipment { .. } => {
                    let equipment = inventories.equipment_if_any();
                    layout.add_slots(equipment, Part::Named, "equip", title, painter);
                }
                Panel::Inventory { .. } => {
                    let prefix = format!("panel{number}");
                    layout.add_slots(open(panel), Part::All, &prefix, title, painter);
                }
                Panel::Crafting { recipes, .. } => {
                    let deals = Deal::of_recipes(recipes, inventories);
                    layout.add_deals(deals, None, title, painter);
                }
                Panel::Shop { name, shop, .. } => {
                    if let Ok(trader) = inventories.shop(name, shop) {
                        let deals = Deal::of_shop(&trader, inventories);
                        layout.add_deals(deals, Some(trader), title, painter);
                    }
                }
            }
        }
        layout
    }

    /// Fills the places that every window's file has: the hotbar, the bag and one chest.
    fn fill_file(
        &mut self,
        player: &SharedInventory,
        chest: Option<(SharedInventory, Option<String>)>,
        painter: &mut Painter,
    ) {
        let screen = painter.screen;
        let mut rows_left = ((SLOTS_HEIGHT / painter.pitch().y) as usize).max(3);
        let mut grid = |inventory: &SharedInventory,
                        part: Part,
                        names: [&str; 2],
                        most_rows: Option<usize>| {
            let (container, pitch) = (screen.widget(names[0]), painter.pitch());
            let width = painter.ui.try_get_node(container).map_or(f32::NAN, |it| it.width());
            let columns = if width >= pitch.x { (width / pitch.x) as usize } else { USUAL_COLUMNS };
            let rows = most_rows.map_or(rows_left, |most| most.min(rows_left / 2)).max(1);
            rows_left = rows_left
                .saturating_sub(part.of(&inventory.lock()).len().div_ceil(columns).min(rows));
            SlotGrid::new(
                inventory,
                part,
                names[1],
                container,
                Room { columns, rows, pitch, has_bar: true },
                painter,
            )
        };
        let hotbar = grid(player, Part::Hotbar, ["hotbar-slots", "slot"], Some(MOST_HOTBAR_ROWS));
        let chest_grid = chest.as_ref().map(|(chest, _)| {
            grid(chest, Part::All, ["chest-slots", "chest"], Some(MOST_CHEST_ROWS))
        });
        self.grids = vec![hotbar, grid(player, Part::Bag, ["bag-slots", "slot"], None)];
        self.grids.extend(chest_grid);
        self.headings.extend(Heading::within(screen.widget("title"), None, player, painter));
        screen.set_visible("chest", chest.is_some());
        if let Some((chest, title)) = chest {
            self.headings.extend(Heading::within(
                screen.widget("chest"),
                title.as_deref(),
                &chest,
                painter,
            ));
            self.chest = Some(chest);
        }
    }

    /// An inventory that the window shows already is left out.
    fn add_slots(
        &mut self,
        inventory: Option<SharedInventory>,
        part: Part,
        prefix: &str,
        title: &str,
        painter: &mut Painter,
    ) {
        let is_new = |new: &SharedInventory| self.grids.iter().all(|grid| !grid.inventory.is(new));
        let Some(inventory) = inventory.filter(is_new) else { return };
        let [panel, container] = self.add_panel(title, painter);
        let pitch = painter.pitch();
        let columns = ((SIDE_WIDTH / pitch.x) as usize).max(1);
        let room = Room { columns, rows: MOST_SIDE_ROWS, pitch, has_bar: true };
        self.grids.push(SlotGrid::new(&inventory, part, prefix, container, room, painter));
        self.headings.extend(Heading::within(panel, Some(title), &inventory, painter));
    }

    fn add_deals(
        &mut self,
        deals: Vec<Deal>,
        trader: Option<Trader>,
        title: &str,
        painter: &mut Painter,
    ) {
        let widgets = self.add_panel(title, painter);
        let pitch = Vector2::new(SIDE_WIDTH, painter.pitch().y);
        let room = Room { columns: 1, rows: MOST_SIDE_ROWS, pitch, has_bar: true };
        self.lists.push(DealList::new(deals, trader, widgets, room, painter));
    }

    /// Returns the panel, and the container below its heading.
    fn add_panel(&mut self, title: &str, painter: &mut Painter) -> [Widget; 2] {
        if self.side.is_none() {
            self.add_side(painter);
        }
        let ctx = &mut painter.ui.build_ctx();
        let panel = WidgetBuilder::new().with_margin(Thickness::bottom(8.0));
        let panel = StackPanelBuilder::new(panel).build(ctx).to_base();
        let container = WidgetBuilder::new().with_width(SIDE_WIDTH + 2.0);
        let container = WrapPanelBuilder::new(container)
            .with_orientation(Orientation::Horizontal)
            .build(ctx)
            .to_base();
        painter.link(panel, self.side_panels);
        let heading = painter.copy(painter.screen.widget("tooltip-name"), "heading", panel);
        painter.screen.send_to(heading, TextMessage::Text(title.to_owned()));
        painter.screen.send_to(
            heading,
            WidgetMessage::Margin(Thickness { left: 4.0, top: 9.0, right: 0.0, bottom: 11.0 }),
        );
        painter.link(container, panel);
        [panel, container]
    }

    /// Puts a column to the left of all that the file has in its window.
    fn add_side(&mut self, painter: &mut Painter) {
        let window = painter.screen.widget("window");
        let contents =
            painter.ui.try_get_node(window).map(|it| it.children().to_vec()).unwrap_or_default();
        self.side_bar = scroll_bar(0.0, painter);
        let ctx = &mut painter.ui.build_ctx();
        // The viewer shows it once there is something to scroll.
        ctx[self.side_bar].set_visibility(false);
        self.side_panels = StackPanelBuilder::new(WidgetBuilder::new()).build(ctx).to_base();
        let side = WidgetBuilder::new()
            .with_max_size(Vector2::new(SIDE_WIDTH + 2.0 * BAR_WIDTH + 2.0, SIDE_HEIGHT))
            .with_vertical_alignment(VerticalAlignment::Top)
            .with_margin(Thickness { left: 8.0, top: 8.0, right: 0.0, bottom: 8.0 });
        // The window decides whether the wheel is for this, or for a list in it.
        let side = ScrollViewerBuilder::new(side)
            .with_v_scroll_speed(0.0)
            .with_vertical_scroll_bar(self.side_bar);
        let side = side.with_content(self.side_panels).build(ctx);
        // The viewer's range follows from what its panel asks for, which its own limit does not bound.
        let panel = ctx[side].scroll_panel;
        ctx[panel].set_max_size(Vector2::new(f32::INFINITY, SIDE_HEIGHT));
        self.side = side.to_base();
        let own =
            GridBuilder::new(WidgetBuilder::new()).add_row(Row::auto()).add_column(Column::auto());
        let own = own.build(ctx).to_base();
        let both = WidgetBuilder::new().with_children([self.side, own]);
        let both = StackPanelBuilder::new(both)
            .with_orientation(Orientation::Horizontal)
            .build(ctx)
            .to_base();
        for content in contents {
            painter.link(content, own);
        }
        painter.link(both, window);
    }
}

impl Heading {
    /// The first text below `root`. With no title, it keeps the one in the file.
    fn within(
        root: Widget,
        title: Option<&str>,
        inventory: &SharedInventory,
        painter: &Painter,
    ) -> Option<Self> {
        let (widget, text) = painter.ui.find_component::<Text>(root)?;
        if let Some(title) = title {
            painter.screen.send_to(widget, TextMessage::Text(title.to_owned()));
        }
        let title = title.map_or_else(|| text.text(), str::to_owned);
        Some(Self { widget, title, inventory: inventory.clone(), shown: None })
    }

    pub fn refresh(&mut self, painter: &Painter) {
        let inventory = self.inventory.lock();
        let load = inventory.weight_limit().map(|limit| (inventory.weight(), limit));
        if std::mem::replace(&mut self.shown, load) != load {
            let heading = match load {
                Some((weight, limit)) => {
                    painter.screen.say("{0}  ·  Weight {1} / {2}", &[&self.title, &weight, &limit])
                }
                None => self.title.clone(),
            };
            painter.screen.send_to(self.widget, TextMessage::Text(heading));
        }
    }
}
