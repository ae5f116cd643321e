//! What the inventories add to the engine, and do in each frame.

use super::*;
use crate::{built_in, text_file};
use fyrox::{
    asset::{manager::ResourceManager, untyped::UntypedResource},
    gui::inspector::editors::PropertyEditorDefinitionContainer,
    plugin::{error::GameResult, Plugin, PluginContext, PluginRegistrationContext},
};
use std::sync::Arc;

impl Plugin for Inventories {
    fn register(&self, ctx: PluginRegistrationContext) -> GameResult {
        let resources = ctx.resource_manager;
        text_file::register::<Item>(resources);
        text_file::register::<Bag>(resources);
        text_file::register::<Recipe>(resources);
        text_file::register::<LootTable>(resources);
        text_file::register::<Shop>(resources);
        // Made here, so that it is not of a game's library, which may be unloaded.
        StructTypes::of(resources);
        built_in::add_screen(&built_in::BAG, &ctx)?;
        built_in::add_screen(&built_in::HOTBAR, &ctx)?;
        self.store().borrow_mut().catalog.resources = Some(resources.clone());
        (ctx.serialization_context.script_constructors)
            .add::<InventoryManager>("Inventory Manager")
            .add::<Hotbar>("Hotbar")
            .add::<HotbarKeys>("Hotbar Keys")
            .add::<BagHotkey>("Bag Hotkey")
            .add::<Pickup>("Pickup")
            .add::<Collector>("Collector")
            .add::<Dropper>("Dropper");
        Ok(())
    }

    fn register_property_editors(&self, editors: Arc<PropertyEditorDefinitionContainer>) {
        crate::register_rows!(editors: SlotFilter, StartingStack, NamedSlot, StackField, ItemCount);
        crate::register_rows!(editors: LootEntry, DataRoll, Offer);
        editors.register_inheritable_enum::<OnUse, _>();
        editors.register_inheritable_enum::<Panel, _>();
        editors.register_inheritable_vec_collection::<Panel>();
        editors.register_inheritable_vec_collection::<OpenStruct>();
        editors.register_inheritable_vec_collection::<Option<RecipeResource>>();
    }

    fn init(&mut self, _: Option<&str>, _: PluginContext) -> GameResult {
        self.store().borrow_mut().catalog.read();
        Ok(())
    }

    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        self.state().collectors.next_frame(ctx.scenes);
        self.store().borrow_mut().update();
        self.make_drops(ctx);
        // Hotbars are drawn from here, so that they stay true while their scene is paused.
        let mut hotbars = std::mem::take(&mut self.state().hotbars);
        hotbars.retain(|hotbar| hotbar.screen.is_open());
        for hotbar in &mut hotbars {
            hotbar.refresh(self, ctx.user_interfaces);
        }
        self.state().hotbars = hotbars;
        Ok(())
    }
}

/// Works out again what a file takes from others: an item's values from its base, and a loot table's
/// odds. It is for the editor's crate.
#[doc(hidden)]
pub fn rebuild_file(file: &UntypedResource, resources: &ResourceManager) {
    text_file::rebuild::<Item>(file, resources);
    text_file::rebuild::<LootTable>(file, resources);
}
