//! The player's hotbar on the screen.

use super::{slot_view::SlotViews, Inventories};
use crate::{
    built_in::HOTBAR,
    inventory::InventoryAccess,
    macros::derives::*,
    screen::ScreenAccess,
    screen::{Screen, ScreenResource},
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
        screen: Option<ScreenResource>,
    }
}

pub(super) struct HotbarView {
    pub screen: Screen,
    ui: Handle<UserInterface>,
    /// The width that the widgets were made for. The player's bag may come after the hotbar.
    width: usize,
    slots: SlotViews,
}

impl HotbarView {
    pub fn refresh(&mut self, inventories: &Inventories, uis: &mut UiContainer) {
        let width = self.slots.inventory.lock().hotbar().len();
        if let Some(ui) = uis.try_get_mut(self.ui).ok().filter(|_| width != self.width) {
            self.width = width;
            self.slots.clear(&self.screen);
            self.slots.add(width, "hotbar-slots", "hotbar", &self.screen, ui);
        }
        self.slots.refresh(&self.screen, inventories);
    }
}

impl ScriptTrait for Hotbar {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let file = HOTBAR.unless(&self.screen, ctx.resource_manager);
        let (screen, inventories, ui) =
            (Screen::open(&file, ctx), ctx.inventories(), ctx.screens().ui());
        let mut view =
            HotbarView { screen, ui, width: 0, slots: SlotViews::new(inventories.player()) };
        view.refresh(&inventories, ctx.user_interfaces);
        inventories.state().hotbars.push(view);
        Ok(())
    }
}
