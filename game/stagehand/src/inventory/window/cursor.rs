//! Working the window with the keyboard or a gamepad: a frame that steps from slot to slot.

use super::{
    deals::DealSpot, hand::Spot, layout::Layout, moves::Place, tooltip::Hints, BagWindow, View,
};
use crate::{
    input::{Controls, MenuInput},
    inventory::{
        view::{Painter, Widget},
        ItemError,
    },
};
use fyrox::{core::algebra::Vector2, graph::SceneGraph, gui::scroll_viewer::ScrollViewerMessage};

/// A stop to the side counts as this many times as far as one straight ahead.
const SIDEWAYS_COST: f32 = 3.0;

/// Where the cursor can be.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Stop {
    /// An entry of the grid of this number.
    Slot(usize, usize),
    Deal(usize, DealSpot),
    Button(&'static str),
}

impl Layout {
    /// The stops that have a widget now, as their lists are scrolled.
    fn stops(&self, painter: &Painter) -> Vec<(Stop, Widget)> {
        let mut stops = Vec::new();
        for (number, grid) in self.grids.iter().enumerate() {
            stops.extend(grid.widgets().map(|(entry, widget)| (Stop::Slot(number, entry), widget)));
        }
        for (number, list) in self.lists.iter().enumerate() {
            stops.extend(list.widgets().map(|(spot, widget)| (Stop::Deal(number, spot), widget)));
        }
        for name in ["sort", "close"].into_iter().filter(|name| painter.screen.has(name)) {
            stops.push((Stop::Button(name), painter.screen.widget(name)));
        }
        stops
    }

    pub fn widget_of(&self, stop: Stop, painter: &Painter) -> Option<Widget> {
        self.stops(painter).into_iter().find(|(own, _)| *own == stop).map(|(_, widget)| widget)
    }

    pub fn spot_of(&self, stop: Stop) -> Option<Spot> {
        match stop {
            Stop::Slot(grid, entry) => {
                let grid = &self.grids[grid];
                Some(Spot::Slot(Place {
                    inventory: grid.inventory.clone(),
                    slot: grid.slot(entry),
                }))
            }
            Stop::Deal(list, spot) => Some(Spot::Deal(list, spot)),
            Stop::Button(_) => None,
        }
    }

    /// The next row of the same list, which is scrolled to if need be.
    fn step_in_list(&mut self, from: Stop, down: bool, painter: &Painter) -> Option<Stop> {
        match from {
            Stop::Slot(grid, entry) => {
                Some(Stop::Slot(grid, self.grids[grid].shelf.step(entry, down, painter)?))
            }
            Stop::Deal(list, spot) => {
                let deal = self.lists[list].shelf.step(spot.deal, down, painter)?;
                Some(Stop::Deal(list, DealSpot { deal, ..spot }))
            }
            Stop::Button(_) => None,
        }
    }

    fn nearest(&self, from: Stop, way: Vector2<f32>, painter: &Painter) -> Option<Stop> {
        let middle = |widget| Some(painter.ui.try_get_node(widget).ok()?.screen_bounds().center());
        let start = middle(self.widget_of(from, painter)?)?;
        let cost = |(stop, widget): (Stop, Widget)| {
            let offset = middle(widget)? - start;
            let ahead = offset.dot(&way);
            (ahead > 1.0).then(|| (stop, ahead + SIDEWAYS_COST * offset.perp(&way).abs()))
        };
        let costs = self.stops(painter).into_iter().filter_map(cost);
        costs.min_by(|one, other| one.1.total_cmp(&other.1)).map(|(stop, _)| stop)
    }

    fn step(&mut self, from: Stop, way: Vector2<f32>, painter: &Painter) -> Stop {
        let in_list = (way.x == 0.0).then(|| self.step_in_list(from, way.y > 0.0, painter));
        let stop = in_list.flatten().or_else(|| self.nearest(from, way, painter)).unwrap_or(from);
        let widget = self.widget_of(stop, painter).unwrap_or_default();
        if self.side.is_some() && painter.ui.is_node_child_of(widget, self.side) {
            painter.screen.send_to(self.side, ScrollViewerMessage::BringIntoView(widget));
        }
        stop
    }
}

impl BagWindow {
    /// Puts the cursor on the first slot, unless it is on the screen.
    pub(super) fn show_cursor(&mut self, painter: &Painter) {
        if self.cursor.and_then(|stop| self.layout.widget_of(stop, painter)).is_none() {
            self.cursor = self.layout.stops(painter).first().map(|&(stop, _)| stop);
        }
    }

    pub(super) fn view_of_cursor(&self, controls: &Controls, painter: &Painter) -> Option<View> {
        let stop = self.cursor?;
        let widget = self.layout.widget_of(stop, painter)?;
        let bounds = painter.ui.try_get_node(widget).ok()?.screen_bounds();
        let inputs = [
            MenuInput::Confirm,
            MenuInput::Split,
            MenuInput::Send,
            MenuInput::Use,
            MenuInput::Drop,
        ];
        Some(View {
            hovered: self.layout.spot_of(stop),
            at: bounds.center().lerp(&bounds.right_bottom_corner(), 0.5),
            frame: Some(widget),
            hints: Hints::Keys(inputs.map(|input| controls.menu_prompt(input))),
        })
    }

    /// Returns whether the player has asked to close the window.
    pub(super) fn follow_input(
        &mut self,
        input: MenuInput,
        painter: &Painter,
    ) -> Result<bool, ItemError> {
        let shown = self.cursor.filter(|&stop| self.layout.widget_of(stop, painter).is_some());
        let way = match (input, shown) {
            (MenuInput::Back, _) if self.hand.grip.take().is_some() => return Ok(false),
            (MenuInput::Back | MenuInput::Pause, _) => return Ok(self.closes_at_back),
            // The first step only shows it, and until then the other keys are the game's.
            (_, None) if input.is_move() => Vector2::zeros(),
            (_, None) => return Ok(false),
            (MenuInput::Left, _) => -Vector2::x(),
            (MenuInput::Right, _) => Vector2::x(),
            (MenuInput::Up, _) => -Vector2::y(),
            (MenuInput::Down, _) => Vector2::y(),
            (_, Some(stop)) => return self.act(input, stop, painter),
        };
        self.refusal = None;
        self.cursor = shown.map(|stop| self.layout.step(stop, way, painter));
        self.show_cursor(painter);
        Ok(false)
    }

    fn act(&mut self, input: MenuInput, stop: Stop, painter: &Painter) -> Result<bool, ItemError> {
        self.refusal = None;
        match (self.layout.spot_of(stop), input) {
            (None, MenuInput::Confirm) if stop == Stop::Button("close") => return Ok(true),
            (None, MenuInput::Confirm) => {
                self.hand.grip = None;
                self.sort();
            }
            (None, _) => (),
            (Some(spot), _) if self.hand.grip.is_some() => self.put_down(input, spot, painter)?,
            (Some(Spot::Slot(place)), _) => self.take_up(input, place, painter)?,
            (Some(Spot::Deal(list, spot)), MenuInput::Confirm | MenuInput::Send) => {
                if let Some(player) = self.layout.player() {
                    let is_many = spot.is_all || input == MenuInput::Send;
                    self.layout.lists[list].make(
                        spot.deal,
                        is_many,
                        player,
                        painter.inventories,
                    )?;
                }
            }
            (Some(Spot::Deal(..)), _) => (),
        }
        Ok(false)
    }

    fn take_up(
        &mut self,
        input: MenuInput,
        place: Place,
        painter: &Painter,
    ) -> Result<(), ItemError> {
        let inventories = painter.inventories;
        match input {
            MenuInput::Confirm | MenuInput::Split => {
                self.hand.carry(place, input == MenuInput::Split)
            }
            MenuInput::Send => self.layout.send_smartly(&place, inventories)?,
            MenuInput::Use => inventories.use_slot(&place.inventory, place.slot)?,
            MenuInput::Drop => inventories.drop_slot(&place.inventory, place.slot, u32::MAX)?,
            _ => (),
        }
        Ok(())
    }

    fn put_down(
        &mut self,
        input: MenuInput,
        spot: Spot,
        painter: &Painter,
    ) -> Result<(), ItemError> {
        let grip = self.hand.grip.take();
        let Some(mut grip) = grip.filter(|it| it.from.item().as_ref() == Some(&it.drag.item))
        else {
            return Ok(());
        };
        let (from, count) = (grip.from.clone(), grip.drag.count);
        match (input, spot) {
            (MenuInput::Drop, _) => {
                painter.inventories.drop_slot(&from.inventory, from.slot, count)?
            }
            (MenuInput::Confirm, Spot::Slot(to)) => _ = from.drop(&grip.drag, &to),
            (MenuInput::Confirm, Spot::Deal(list, _)) => {
                let trader = self.layout.lists[list].trader.as_ref();
                if let Some(trader) = trader.filter(|_| self.layout.is_player(&from.inventory)) {
                    trader.sell(from.slot, count, &from.inventory)?;
                }
            }
            (MenuInput::Split, Spot::Slot(to)) if to != from => {
                grip.drag.count -= from.pour(1, &to);
                self.hand.grip = (grip.drag.count > 0).then_some(grip);
            }
            _ => self.hand.grip = Some(grip),
        }
        Ok(())
    }
}
