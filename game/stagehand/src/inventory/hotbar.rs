//! The player's hotbar on the screen.

use super::{slot_view::SlotViews, Inventories};
use crate::{
    built_in::HOTBAR,
    screen::{Screen, ScreenResource},
    Services,
};
use fyrox::{
    core::{
        reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
};

/// Shows the player's hotbar for as long as its node exists.
#[derive(Visit, Reflect, Debug, Clone, Default, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c6007")]
#[visit(optional)]
pub struct Hotbar {
    /// A .ui file with the widgets slot-template and hotbar-slots. Empty means the kit's own.
    pub screen: InheritableVariable<Option<ScreenResource>>,
}

pub(super) struct HotbarView {
    pub screen: Screen,
    slots: SlotViews,
}

impl HotbarView {
    pub fn refresh(&mut self, inventories: &Inventories) {
        self.slots.refresh(&self.screen, inventories);
    }
}

impl ScriptTrait for Hotbar {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let file = HOTBAR.unless(&self.screen, ctx.resource_manager);
        let (screen, inventories, ui) =
            (Screen::open(&file, ctx), ctx.inventories(), ctx.screens().ui());
        if let Ok(ui) = ctx.user_interfaces.try_get_mut(ui) {
            let mut slots = SlotViews::new(inventories.player());
            let width = slots.inventory.lock().hotbar().len();
            slots.add(width, "hotbar-slots", "hotbar", &screen, ui);
            slots.refresh(&screen, &inventories);
            inventories.state().hotbars.push(HotbarView { screen, slots });
        }
        Ok(())
    }
}
