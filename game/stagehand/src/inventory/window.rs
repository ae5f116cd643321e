//! The bag window: what the pointer does to the player's inventory and to a chest's.

use super::{
    slot_view::{show_icon, SlotViews},
    Drag, Inventories, SharedInventory, SlotIndex,
};
use crate::{
    built_in::BAG,
    inventory::InventoryAccess,
    screen::ScreenAccess,
    screen::{Screen, ScreenResource, DRAG_THRESHOLD},
};
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    graph::SceneGraph,
    gui::{message::MouseButton, widget::WidgetMessage, UiNode, UserInterface},
    script::ScriptContext,
};

/// From the pointer to the tooltip's corner.
const TOOLTIP_OFFSET: Vector2<f32> = Vector2::new(14.0, 18.0);

/// A slot of the player's inventory (view 0) or of the chest (view 1).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Spot {
    view: usize,
    slot: SlotIndex,
}

#[derive(Debug, Clone)]
enum Grip {
    Items { view: usize, drag: Drag, button: MouseButton, pressed_at: Vector2<f32>, moved: bool },
    Window { offset: Vector2<f32> },
}

/// An open bag window. Items stay in their slots until they are dropped, so closing it at any
/// moment loses nothing. The default one is closed.
#[derive(Debug, Clone, Default)]
pub struct BagWindow {
    screen: Screen,
    views: Vec<SlotViews>,
    grip: Option<Grip>,
    hovered: Option<Spot>,
    /// Where the player has put the window. Until then it is centred.
    position: Option<Vector2<f32>>,
}

impl BagWindow {
    /// Opens the player's inventory in the window of a `.ui` file, with `chest` beside it if given.
    /// With no file it is the kit's own window.
    pub fn open(
        file: &Option<ScreenResource>,
        chest: Option<SharedInventory>,
        ctx: &mut ScriptContext,
    ) -> Self {
        let file = BAG.unless(file, ctx.resource_manager);
        let (screen, inventories, ui) =
            (Screen::open(&file, ctx), ctx.inventories(), ctx.screens().ui());
        let Ok(ui) = ctx.user_interfaces.try_get_mut(ui) else {
            return Self::default();
        };
        let mut player = SlotViews::new(inventories.player());
        let chest = chest.filter(|chest| !chest.is(&player.inventory)).map(SlotViews::new);
        let (hotbar, all) = {
            let inventory = player.inventory.lock();
            (inventory.hotbar().len(), inventory.all().len())
        };
        player.add(hotbar, "hotbar-slots", "slot", &screen, ui);
        player.add(all - hotbar, "bag-slots", "slot", &screen, ui);
        screen.set_visible("chest", chest.is_some());
        let mut views = vec![player];
        if let Some(mut chest) = chest {
            let slots = chest.inventory.lock().all().len();
            chest.add(slots, "chest-slots", "chest", &screen, ui);
            views.push(chest);
        }
        for view in &mut views {
            view.refresh(&screen, &inventories);
        }
        Self { screen, views, ..Self::default() }
    }

    /// Acts on this frame's pointer events and redraws what changed. Call it every frame. Returns
    /// whether the player clicked the close button.
    pub fn update(&mut self, ctx: &mut ScriptContext) -> bool {
        let (screens, inventories) = (ctx.screens(), ctx.inventories());
        let Some(ui) =
            ctx.user_interfaces.try_get(screens.ui()).ok().filter(|_| self.screen.is_open())
        else {
            return false;
        };
        let mut wants_closing = false;
        for message in screens.messages().iter() {
            match message.data() {
                Some(&WidgetMessage::MouseDown { pos, button }) => self.press(pos, button, ui),
                Some(&WidgetMessage::MouseMove { pos, .. }) => self.point(pos, ui),
                Some(&WidgetMessage::MouseUp { pos, button }) => self.release(pos, button, ui),
                _ => (),
            }
            match self.screen.clicked(message) {
                Some("close") => wants_closing = true,
                Some("sort") => self.views.iter().for_each(|view| {
                    let mut inventory = view.inventory.lock();
                    let bag = inventory.bag();
                    inventory.sort(bag);
                }),
                _ => (),
            }
        }
        let changed = self
            .views
            .iter_mut()
            .fold(false, |any, view| view.refresh(&self.screen, &inventories) | any);
        self.draw_pointer(changed, ui, &inventories);
        self.place("window", self.position, ui);
        wants_closing
    }

    /// Closes the window. A drag in progress snaps back.
    pub fn close(&mut self) {
        self.screen.close();
        *self = Self::default();
    }

    fn spot_at(&self, point: Vector2<f32>, ui: &UserInterface) -> Option<Spot> {
        self.views.iter().enumerate().find_map(|(view, slots)| {
            let slot = slots.slots.iter().position(|slot| covers(slot.root, point, ui))?;
            Some(Spot { view, slot: SlotIndex(slot) })
        })
    }

    fn press(&mut self, at: Vector2<f32>, button: MouseButton, ui: &UserInterface) {
        if self.grip.is_some() {
            return;
        }
        if let Some(Spot { view, slot }) = self.spot_at(at, ui) {
            let inventory = self.views[view].inventory.lock();
            let drag = match button {
                MouseButton::Left => inventory.drag(slot),
                MouseButton::Right => inventory.drag_half(slot),
                _ => None,
            };
            self.grip =
                drag.map(|drag| Grip::Items { view, drag, button, pressed_at: at, moved: false });
        } else if button == MouseButton::Left && covers(self.screen.widget("title"), at, ui) {
            let window = ui.try_get_node(self.screen.widget("window")).ok();
            self.grip = window.map(|window| Grip::Window { offset: at - window.screen_position() });
        }
    }

    fn point(&mut self, at: Vector2<f32>, ui: &UserInterface) {
        match &mut self.grip {
            Some(Grip::Items { pressed_at, moved, .. }) => {
                *moved |= (at - *pressed_at).norm() > DRAG_THRESHOLD
            }
            Some(Grip::Window { offset }) => {
                let corner = at - *offset;
                self.position = Some(self.on_canvas("window", corner, ui));
            }
            None => (),
        }
    }

    fn release(&mut self, at: Vector2<f32>, released: MouseButton, ui: &UserInterface) {
        let is_other =
            |grip: &mut Grip| matches!(grip, Grip::Items { button, .. } if *button != released);
        let Some(Grip::Items { view, drag, moved, .. }) = self.grip.take_if(|grip| !is_other(grip))
        else {
            return;
        };
        let mut source = self.views[view].inventory.lock();
        let other = self.views.get(1 - view).map(|other| &other.inventory);
        match (moved, self.spot_at(at, ui), other) {
            (false, ..) if released == MouseButton::Right => {
                _ = source.split(drag.from, drag.count)
            }
            (false, _, Some(other)) => _ = source.send_to(drag.from, &mut other.lock()),
            (false, _, None) => _ = source.send_across(drag.from),
            (true, Some(to), _) if to.view == view => _ = source.drop_on(&drag, to.slot),
            (true, Some(to), Some(other)) => {
                _ = source.drop_into(&drag, &mut other.lock(), to.slot)
            }
            (true, ..) => (),
        }
    }

    /// The highlight, the tooltip and the icon that is being carried.
    fn draw_pointer(&mut self, slots_changed: bool, ui: &UserInterface, inventories: &Inventories) {
        let pointer = ui.cursor_position();
        let carried = match &self.grip {
            Some(Grip::Items { drag, moved: true, .. }) => {
                inventories.icon(drag.item.id().as_str())
            }
            _ => None,
        };
        let image = self.screen.widget("carried");
        let was_carrying = ui.try_get_node(image).is_ok_and(|image| image.visibility());
        let carrying = carried.is_some();
        if carrying != was_carrying {
            show_icon(&self.screen, image, carried);
        }
        let hovered = self.spot_at(pointer, ui);
        if hovered != self.hovered || slots_changed || carrying != was_carrying {
            for (spot, on) in [(self.hovered, false), (hovered, true)] {
                if let Some(Spot { view, slot }) = spot {
                    self.screen.send_to(
                        self.views[view].slots[slot.0].hover,
                        WidgetMessage::Visibility(on),
                    );
                }
            }
            self.hovered = hovered;
            let item = hovered.filter(|_| !carrying).and_then(|Spot { view, slot }| {
                inventories.item(self.views[view].inventory.lock().get(slot)?.item().id().as_str())
            });
            self.screen.set_visible("tooltip", item.is_some());
            if let Some(item) = item {
                let item = item.data_ref();
                self.screen.set_text(
                    "tooltip-name",
                    if item.name.is_empty() { &item.id } else { &item.name },
                );
                self.screen.set_text("tooltip-text", &item.description);
            }
        }
        if carrying {
            self.place(
                "carried",
                Some(self.on_canvas("carried", pointer, ui) - TOOLTIP_OFFSET),
                ui,
            );
        } else if hovered.is_some() {
            self.place(
                "tooltip",
                Some(self.on_canvas("tooltip", pointer, ui) + TOOLTIP_OFFSET),
                ui,
            );
        }
    }

    /// A point on the screen, in the units of the canvas that a widget is on.
    fn on_canvas(&self, name: &str, point: Vector2<f32>, ui: &UserInterface) -> Vector2<f32> {
        let canvas = ui
            .try_get_node(self.screen.widget(name))
            .and_then(|widget| ui.try_get_node(widget.parent()));
        canvas.map_or(point, |canvas| canvas.screen_to_local(point))
    }

    /// Puts a widget at `position` or in the middle, and wholly on the screen.
    fn place(&self, name: &str, position: Option<Vector2<f32>>, ui: &UserInterface) {
        let Ok(widget) = ui.try_get_node(self.screen.widget(name)) else {
            return;
        };
        let room = (self.on_canvas(name, ui.screen_size(), ui) - widget.desired_size())
            .sup(&Vector2::zeros());
        let position =
            position.unwrap_or(room / 2.0).inf(&room).sup(&Vector2::zeros()).map(f32::floor);
        if position != widget.desired_local_position() {
            self.screen.send(name, WidgetMessage::DesiredPosition(position));
        }
    }
}

fn covers(widget: Handle<UiNode>, point: Vector2<f32>, ui: &UserInterface) -> bool {
    ui.try_get_node(widget)
        .is_ok_and(|widget| widget.is_globally_visible() && widget.screen_bounds().contains(point))
}
