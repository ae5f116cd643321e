//! The bag window: the player's bag, and any panels beside it.

#[cfg(feature = "actions")]
mod cursor;
mod deals;
mod floating;
mod hand;
mod layout;
mod moves;
mod panel;
mod tooltip;

pub use panel::Panel;

use super::{
    view::{covers, Marks, Painter, Widget},
    InventoryAccess, ItemError, SharedInventory,
};
use crate::{
    built_in::BAG,
    screen::{HeldKeys, PointerMessage, Screen, ScreenAccess, ScreenResource, Screens},
};
#[cfg(feature = "actions")]
use crate::{
    context::plugin,
    input::{Controls, DeviceKind},
};
use floating::Floating;
use fyrox::{
    core::algebra::Vector2,
    graph::SceneGraph,
    gui::{
        message::{ButtonState, MouseButton, UiMessage},
        scroll_viewer::ScrollViewerMessage,
        widget::WidgetMessage,
        UserInterface,
    },
    script::ScriptContext,
};
use hand::{Hand, Spot};
use layout::Layout;
use moves::Place;
use tooltip::{Hints, Tooltip};

/// Real seconds for which the tooltip says why a gesture did nothing.
const REFUSAL_SECONDS: f32 = 2.0;

/// How far one step of the wheel moves the panels beside the bag.
const WHEEL_STEP: f32 = 50.0;

/// An open bag window. Items stay in their slots until they are dropped, so closing it at any
/// moment loses nothing. The default one is closed.
#[derive(Debug, Clone, Default)]
pub struct BagWindow {
    screen: Screen,
    layout: Layout,
    hand: Hand,
    floating: Floating,
    hovered: Option<Spot>,
    /// Why the last gesture did nothing, and when it was made.
    refusal: Option<(String, f32)>,
    /// Where the keyboard or the gamepad is, unless the mouse was used since.
    #[cfg(feature = "actions")]
    cursor: Option<cursor::Stop>,
    /// A game with no input map may well watch for Escape itself.
    pub(crate) closes_at_back: bool,
}

/// What the pointer, or the cursor in its place, is on.
struct View {
    hovered: Option<Spot>,
    /// In pixels.
    at: Vector2<f32>,
    /// The widget that the cursor frames.
    frame: Option<Widget>,
    hints: Hints,
}

impl View {
    fn of_pointer(layout: &Layout, painter: &Painter) -> Self {
        let at = painter.ui.cursor_position();
        Self { hovered: layout.spot_at(at, painter.ui), at, frame: None, hints: Hints::Mouse }
    }
}

impl BagWindow {
    /// Opens the player's inventory in the window of a `.ui` file, with `chest` beside it if given.
    /// With no file it is the kit's own window.
    pub fn open(
        file: &Option<ScreenResource>,
        chest: Option<SharedInventory>,
        ctx: &mut ScriptContext,
    ) -> Self {
        let chest = chest.map(|chest| Panel::inventory(chest.name(), &None));
        Self::with_panels(file, chest.as_slice(), ctx)
    }

    /// Like [`Self::open`], with any panels. The first [`Panel::Inventory`] is the chest, and the others
    /// are in a column beside the bag.
    pub fn with_panels(
        file: &Option<ScreenResource>,
        panels: &[Panel],
        ctx: &mut ScriptContext,
    ) -> Self {
        let file = BAG.unless(file, ctx.resource_manager);
        let (screen, inventories, ui) =
            (Screen::open(&file, ctx), ctx.inventories(), ctx.screens().ui());
        #[cfg(feature = "actions")]
        let controls = plugin::<Controls>(&ctx.plugins).cloned().unwrap_or_default();
        let Some(ui) = ctx.user_interfaces.try_get_mut(ui).ok().filter(|_| screen.is_open()) else {
            return Self::default();
        };
        let painter = &mut Painter { screen: &screen, ui, inventories: &inventories };
        let mut window = Self {
            screen: screen.clone(),
            layout: Layout::new(panels, painter),
            floating: Floating::new(painter),
            ..Self::default()
        };
        window.hand.keys = held_keys(painter.ui);
        window.draw_panels(painter);
        #[cfg(feature = "actions")]
        {
            controls.open_menu(&screen);
            window.closes_at_back = controls.has_map();
            if controls.last_device() == DeviceKind::Pad {
                window.show_cursor(painter);
            }
        }
        window
    }

    /// Acts on this frame's input and redraws what changed. Call it every frame. Returns whether the
    /// player pressed the close button. In a game with an input map, Escape and the pad's East and Start
    /// buttons count as that.
    pub fn update(&mut self, ctx: &mut ScriptContext) -> bool {
        let (screens, inventories, screen) =
            (ctx.screens(), ctx.inventories(), self.screen.clone());
        #[cfg(feature = "actions")]
        let controls = plugin::<Controls>(&ctx.plugins).cloned().unwrap_or_default();
        let Some(ui) =
            ctx.user_interfaces.try_get_mut(screens.ui()).ok().filter(|_| screen.is_open())
        else {
            return false;
        };
        let painter = &mut Painter { screen: &screen, ui, inventories: &inventories };
        self.hand.time = ctx.elapsed_time;
        let mut wants_closing = false;
        for message in screens.messages().iter() {
            if let Err(error) = self.follow_pointer(message, painter) {
                self.refuse(&error, &screens, painter);
            }
            self.follow_scrolling(message, painter);
            match screen.clicked(message) {
                Some("close") => wants_closing = true,
                Some("sort") => self.sort(),
                _ => (),
            }
        }
        let mut view = View::of_pointer(&self.layout, painter);
        #[cfg(feature = "actions")]
        {
            for input in controls.menu_inputs(&screen) {
                match self.follow_input(input, painter) {
                    Ok(closes) => wants_closing |= closes,
                    Err(error) => self.refuse(&error, &screens, painter),
                }
            }
            view = self.view_of_cursor(&controls, painter).unwrap_or(view);
        }
        self.hand.keys = held_keys(painter.ui);
        self.hold_pointer(view.frame.is_none(), painter);
        self.draw(view, painter);
        wants_closing
    }

    /// Closes the window. A drag in progress snaps back.
    pub fn close(&mut self) {
        self.screen.close();
        *self = Self::default();
    }

    fn refuse(&mut self, error: &ItemError, screens: &Screens, painter: &Painter) {
        if *error != ItemError::EmptySlot {
            let sentence = screens.translate(&painter.inventories.explain(error));
            self.refusal = Some((sentence, self.hand.time));
        }
    }

    fn follow_pointer(&mut self, message: &UiMessage, painter: &Painter) -> Result<(), ItemError> {
        if let Some(&PointerMessage::Keys(keys)) = message.data() {
            self.hand.keys = keys;
        }
        #[cfg(feature = "actions")]
        if let Some(WidgetMessage::MouseDown { .. } | WidgetMessage::MouseMove { .. }) =
            message.data()
        {
            if self.cursor.take().is_some() {
                self.hand.grip = None;
            }
        }
        match message.data() {
            // With the engine's own focus, Enter would press that button too.
            Some(WidgetMessage::Focus) if self.is_own_button(message, painter) => {
                painter.screen.send_to(message.destination(), WidgetMessage::Unfocus);
            }
            Some(&WidgetMessage::MouseDown { pos, button }) => {
                self.refusal = None;
                if button == MouseButton::Left && self.hand.grip.is_none() {
                    self.floating.press(pos, painter);
                }
                self.hand.press(pos, button, &self.layout, painter)?;
            }
            Some(WidgetMessage::MouseMove { pos, state }) => {
                let is_down = |button| {
                    let state = if button == MouseButton::Right { state.right } else { state.left };
                    state == ButtonState::Pressed
                };
                self.hand.let_go_unless(is_down);
                self.floating.title_grip.take_if(|_| !is_down(MouseButton::Left));
                self.hand.point(*pos, &self.layout, painter.ui);
                self.floating.point(*pos, painter);
            }
            Some(&WidgetMessage::MouseUp { pos, button }) => {
                self.floating.title_grip = None;
                self.hand.release(pos, button, &self.layout, painter)?;
            }
            _ => (),
        }
        Ok(())
    }

    fn is_own_button(&self, message: &UiMessage, painter: &Painter) -> bool {
        let buttons = ["sort", "close"].into_iter().filter(|name| self.screen.has(name));
        let mut buttons = buttons.map(|name| self.screen.widget(name));
        painter.ui.is_valid_handle(message.destination())
            && buttons
                .any(|button| painter.ui.has_descendant_or_equal(message.destination(), button))
    }

    fn follow_scrolling(&mut self, message: &UiMessage, painter: &Painter) {
        let Layout { grids, lists, side, side_bar, .. } = &mut self.layout;
        if let Some(PointerMessage::Reveal(name)) = message.data() {
            grids.iter_mut().for_each(|grid| grid.reveal(name, painter));
            lists.iter_mut().for_each(|list| list.reveal(name, painter));
            let widget = painter.part(*side, name);
            if widget.is_some() {
                painter.screen.send_to(*side, ScrollViewerMessage::BringIntoView(widget));
            }
        }
        let shelves = grids.iter_mut().map(|grid| &mut grid.shelf);
        let mut shelves = shelves.chain(lists.iter_mut().map(|list| &mut list.shelf));
        if shelves.any(|shelf| shelf.follow(message, painter)) {
            return;
        }
        if let Some(&WidgetMessage::MouseWheel { pos, amount }) = message.data() {
            if let Some(bar) =
                painter.ui.try_get(*side_bar).ok().filter(|_| covers(*side, pos, painter.ui))
            {
                painter.screen.send_to(
                    *side,
                    ScrollViewerMessage::VerticalScroll(*bar.value - amount * WHEEL_STEP),
                );
            }
        }
    }

    fn sort(&self) {
        for (inventory, _) in self.layout.revisions() {
            let mut inventory = inventory.lock();
            let bag = inventory.bag();
            inventory.sort(bag);
        }
    }

    /// The engine tells of a release beyond the game's window only to a widget that has captured the mouse.
    fn hold_pointer(&self, uses_mouse: bool, painter: &mut Painter) {
        let window = painter.screen.widget("window");
        if uses_mouse && (self.hand.grip.is_some() || self.floating.title_grip.is_some()) {
            painter.ui.capture_mouse(window);
        } else if painter.ui.captured_node() == window {
            painter.ui.release_mouse_capture();
        }
    }

    fn draw(&mut self, view: View, painter: &mut Painter) {
        let View { hovered, at, frame, hints } = view;
        let has_moved_on = std::mem::replace(&mut self.hovered, hovered.clone()) != hovered;
        let is_over = |(_, since): &mut (String, f32)| self.hand.time - *since > REFUSAL_SECONDS;
        let refusal_has_ended = self.refusal.take_if(is_over).is_some();
        let has_changed = self.draw_panels(painter) || has_moved_on || refusal_has_ended;

        let grip = self.hand.grip.as_ref().filter(|grip| grip.has_moved);
        self.floating
            .show_carried(grip.map(|grip| (grip.drag.item.clone(), grip.drag.count)), painter);
        if grip.is_some() {
            self.floating.show_tooltip(None, painter);
        } else if let Some((refusal, _)) = &self.refusal {
            self.floating
                .show_tooltip(Some(Tooltip { name: refusal.clone(), lines: Vec::new() }), painter);
        } else if has_changed {
            let tooltip =
                hovered.and_then(|spot| Tooltip::of(&spot, &self.layout, &hints, painter));
            self.floating.show_tooltip(tooltip, painter);
        }
        self.floating.place_frame(frame, painter);
        self.floating.place_all(at, painter);
    }

    /// Returns whether anything may have changed.
    fn draw_panels(&mut self, painter: &mut Painter) -> bool {
        let Some(player) = self.layout.player().cloned() else { return false };
        let grip = self.hand.grip.as_ref().filter(|grip| grip.has_moved);
        let mut lit: Vec<&Place> = grip.iter().flat_map(|grip| &grip.swept).collect();
        if let Some(Spot::Slot(place)) = &self.hovered {
            lit.push(place);
        }
        let mut has_changed = false;
        for grid in &mut self.layout.grids {
            let slot_here =
                |place: &Place| place.inventory.is(&grid.inventory).then_some(place.slot);
            let lit = lit.iter().copied().filter_map(slot_here).collect();
            let marks = Marks { lit, dim: grip.and_then(|grip| slot_here(&grip.from)) };
            grid.fit(grid.shelf.room, painter);
            has_changed |= grid.refresh(marks, painter);
        }
        for (number, list) in self.layout.lists.iter_mut().enumerate() {
            let hovered = match self.hovered {
                Some(Spot::Deal(on, spot)) if on == number => Some(spot),
                _ => None,
            };
            has_changed |= list.refresh(&player, hovered, painter);
        }
        for heading in &mut self.layout.headings {
            heading.refresh(painter);
        }
        has_changed
    }
}

fn held_keys(ui: &UserInterface) -> HeldKeys {
    HeldKeys { shift: ui.keyboard_modifiers().shift, control: ui.keyboard_modifiers().control }
}
