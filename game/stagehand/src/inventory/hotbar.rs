//! The player's hotbar on the screen.

use super::{
    view::{Marks, Painter, Part, Room, SlotGrid},
    Inventories,
};
use crate::{
    built_in::HOTBAR,
    inventory::InventoryAccess,
    macros::derives::*,
    screen::ScreenAccess,
    screen::{Screen, ScreenResource, DESIGN_SIZE},
};
use fyrox::{
    core::pool::Handle,
    gui::{UiContainer, UserInterface},
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
};

script! {
    /// Shows the player's hotbar for as long as its node exists.
    Hotbar "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c6007" {
        /// A .ui file with the widgets slot-template and hotbar-slots. Empty means the kit's own.
        #[reflect(tag = "start")]
        screen: Option<ScreenResource>,
    }
}

pub(super) struct HotbarView {
    pub screen: Screen,
    ui: Handle<UserInterface>,
    slots: Option<SlotGrid>,
}

impl HotbarView {
    /// A hotbar that is wider than the screen slides along with the held slot.
    pub fn refresh(&mut self, inventories: &Inventories, uis: &mut UiContainer) {
        let Ok(ui) = uis.try_get_mut(self.ui) else { return };
        let width = DESIGN_SIZE.x.max(DESIGN_SIZE.y * ui.screen_size().x / ui.screen_size().y);
        let painter = &mut Painter { screen: &self.screen, ui, inventories };
        let player =
            self.slots.as_ref().map_or_else(|| inventories.player(), |it| it.inventory.clone());
        let (slots, held) = {
            let player = player.lock();
            (player.hotbar().len(), player.held_slot())
        };
        let pitch = painter.pitch();
        let columns = slots.min((width / pitch.x) as usize).max(1);
        let room = Room { columns, rows: 1, pitch, has_bar: false };
        let grid = self.slots.get_or_insert_with(|| {
            SlotGrid::new(
                &player,
                Part::Hotbar,
                "hotbar",
                self.screen.widget("hotbar-slots"),
                room,
                painter,
            )
        });
        grid.fit(room, painter);
        if let Some(held) = held {
            grid.shelf.reveal(held.0, painter);
        }
        grid.refresh(Marks::default(), painter);
    }
}

impl ScriptTrait for Hotbar {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let file = HOTBAR.unless(&self.screen, ctx.resource_manager);
        let (screen, inventories) = (Screen::open(&file, ctx), ctx.inventories());
        let mut view = HotbarView { screen, ui: ctx.screens().ui(), slots: None };
        view.refresh(&inventories, ctx.user_interfaces);
        inventories.state().hotbars.push(view);
        Ok(())
    }
}
