//! Turning the pointer's presses and moves into gestures.

use super::{deals::DealSpot, layout::Layout, moves::Place};
use crate::{
    inventory::{
        view::{covers, Painter},
        Drag, ItemError, ItemKind, SharedInventory,
    },
    screen::{HeldKeys, DRAG_THRESHOLD},
};
use fyrox::{
    core::{algebra::Vector2, math::Rect},
    gui::{message::MouseButton, UserInterface},
};

/// Seconds within which a second click makes a double click.
const DOUBLE_CLICK: f32 = 0.35;

/// What is under the pointer.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Spot {
    Slot(Place),
    /// On the list of this number.
    Deal(usize, DealSpot),
}

impl Layout {
    pub fn spot_at(&self, point: Vector2<f32>, ui: &UserInterface) -> Option<Spot> {
        for grid in &self.grids {
            if let Some(slot) = grid.slot_at(point, ui) {
                return Some(Spot::Slot(Place { inventory: grid.inventory.clone(), slot }));
            }
        }
        let mut lists = self.lists.iter().enumerate();
        lists.find_map(|(number, list)| Some(Spot::Deal(number, list.spot_at(point, ui)?)))
    }
}

/// Items that a button has gone down on. They stay in their slot until they are put somewhere.
#[derive(Debug, Clone)]
pub(super) struct Grip {
    pub from: Place,
    pub drag: Drag,
    /// Whether it has become a drag.
    pub has_moved: bool,
    /// The slots to spread the items over.
    pub swept: Vec<Place>,
    button: MouseButton,
    pressed_at: Vector2<f32>,
    /// While the other button is down too, the slots that have each got one.
    served: Option<Vec<Place>>,
}

#[derive(Debug, Clone)]
struct Click {
    place: Place,
    item: ItemKind,
    time: f32,
    before: Vec<(SharedInventory, u64)>,
    after: Vec<u64>,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Hand {
    pub keys: HeldKeys,
    /// Real seconds.
    pub time: f32,
    pub grip: Option<Grip>,
    pressed_deal: Option<Spot>,
    last_click: Option<Click>,
}

impl Hand {
    pub fn press(
        &mut self,
        at: Vector2<f32>,
        button: MouseButton,
        layout: &Layout,
        painter: &Painter,
    ) -> Result<(), ItemError> {
        if let Some(grip) = &mut self.grip {
            if button != grip.button && grip.has_moved {
                grip.served = Some(Vec::new());
                self.point(at, layout, painter.ui);
            }
            return Ok(());
        }
        let last_click = self.last_click.take();
        match layout.spot_at(at, painter.ui) {
            Some(Spot::Slot(place)) if button == MouseButton::Middle => {
                return painter.inventories.use_slot(&place.inventory, place.slot);
            }
            Some(Spot::Slot(place)) => {
                match last_click.filter(|click| {
                    button == MouseButton::Left && self.repeats(click, &place, layout)
                }) {
                    Some(click) => layout.gather(&place, &click.item, &click.before),
                    None => self.take_hold(place, at, button),
                }
            }
            deal => self.pressed_deal = deal.filter(|_| button == MouseButton::Left),
        }
        Ok(())
    }

    pub fn point(&mut self, at: Vector2<f32>, layout: &Layout, ui: &UserInterface) {
        let Some(grip) = &mut self.grip else { return };
        grip.has_moved |= (at - grip.pressed_at).norm() > DRAG_THRESHOLD;
        let Some(Spot::Slot(place)) = layout.spot_at(at, ui) else { return };
        if place == grip.from || !place.has_room_for(&grip.drag.item) {
            return;
        }
        match &mut grip.served {
            Some(served) if served.contains(&place) => (),
            Some(served) => {
                if grip.from.item().is_some_and(|item| item == grip.drag.item) {
                    grip.drag.count -= grip.from.pour(1, &place);
                }
                served.push(place);
            }
            None if self.keys.shift && !grip.swept.contains(&place) => grip.swept.push(place),
            None => (),
        }
        self.grip.take_if(|grip| grip.drag.count == 0);
    }

    pub fn release(
        &mut self,
        at: Vector2<f32>,
        button: MouseButton,
        layout: &Layout,
        painter: &Painter,
    ) -> Result<(), ItemError> {
        let spot = layout.spot_at(at, painter.ui);
        let pressed_deal =
            self.pressed_deal.take().filter(|pressed| Some(pressed) == spot.as_ref());
        if let Some((Spot::Deal(list, DealSpot { deal, is_all }), player)) =
            pressed_deal.zip(layout.player())
        {
            return layout.lists[list].make(
                deal,
                is_all || self.keys.shift,
                player,
                painter.inventories,
            );
        }
        if let Some(grip) = &mut self.grip {
            grip.served = None;
        }
        match self.grip.take_if(|grip| grip.button == button) {
            Some(grip) if grip.has_moved => end_drag(grip, at, spot, layout, painter),
            Some(grip) => self.click(grip, layout, painter),
            None => Ok(()),
        }
    }

    /// Takes up a stack, or half of it, with no mouse button to hold it.
    pub fn carry(&mut self, from: Place, is_half: bool) {
        let button = if is_half { MouseButton::Right } else { MouseButton::Left };
        self.take_hold(from, Vector2::zeros(), button);
        if let Some(grip) = &mut self.grip {
            grip.has_moved = true;
        }
    }

    /// Lets go if the button that holds the items is up, as it is when its release was not seen.
    pub fn let_go_unless(&mut self, is_down: impl Fn(MouseButton) -> bool) {
        self.grip.take_if(|grip| !is_down(grip.button));
    }

    fn take_hold(&mut self, from: Place, pressed_at: Vector2<f32>, button: MouseButton) {
        let drag = match button {
            MouseButton::Left => from.inventory.lock().drag(from.slot),
            MouseButton::Right => from.inventory.lock().drag_half(from.slot),
            _ => None,
        };
        self.grip = drag.map(|drag| Grip {
            from,
            drag,
            has_moved: false,
            swept: Vec::new(),
            button,
            pressed_at,
            served: None,
        });
    }

    fn click(&mut self, grip: Grip, layout: &Layout, painter: &Painter) -> Result<(), ItemError> {
        let Grip { from: place, drag, button, .. } = grip;
        if button == MouseButton::Right {
            place.inventory.lock().split(place.slot, drag.count);
        } else if self.keys.control {
            painter.inventories.use_slot(&place.inventory, place.slot)?;
        } else if self.keys.shift {
            layout.send_smartly(&place, painter.inventories)?;
        } else {
            let before = layout.revisions();
            layout.send(&place);
            self.last_click = Some(Click {
                place,
                item: drag.item,
                time: self.time,
                before,
                after: revisions(layout),
            });
        }
        Ok(())
    }

    /// Whether a press on `place` is the second half of a double click, with no other change between.
    fn repeats(&self, click: &Click, place: &Place, layout: &Layout) -> bool {
        click.place == *place
            && self.time - click.time <= DOUBLE_CLICK
            && click.after == revisions(layout)
    }
}

fn revisions(layout: &Layout) -> Vec<u64> {
    layout.revisions().into_iter().map(|(_, revision)| revision).collect()
}

fn end_drag(
    grip: Grip,
    at: Vector2<f32>,
    spot: Option<Spot>,
    layout: &Layout,
    painter: &Painter,
) -> Result<(), ItemError> {
    let Grip { from, drag, swept, .. } = grip;
    let size = painter.ui.screen_size();
    if !Rect::new(0.0, 0.0, size.x - 1.0, size.y - 1.0).contains(at)
        || from.item().as_ref() != Some(&drag.item)
    {
        return Ok(());
    }
    let mut shops = layout.lists.iter().filter(|list| covers(list.panel, at, painter.ui));
    if swept.len() > 1 {
        from.spread(drag.count, &swept);
    } else if let Some(Spot::Slot(to)) = spot {
        from.drop(&drag, &to);
    } else if let Some(trader) = shops.find_map(|list| list.trader.as_ref()) {
        if layout.is_player(&from.inventory) {
            trader.sell(from.slot, drag.count, &from.inventory)?;
        }
    } else if !covers(painter.screen.widget("window"), at, painter.ui) {
        match painter.inventories.drop_slot(&from.inventory, from.slot, drag.count) {
            // A game with no dropping has nothing to say about it.
            Err(ItemError::NoDropper) => (),
            other => other?,
        }
    }
    Ok(())
}
