//! The inventories of the game being played, and its items by id.

use super::{
    bag::BagLoader,
    hotbar::HotbarView,
    item::ItemLoader,
    placeholder,
    store::{SharedStore, PLAYER},
    Bag, BagHotkey, BagResource, Collector, Hotbar, InventoryManager, Item, ItemKind, ItemResource,
    Pickup, SharedInventory, SlotFilter, StartingStack, TagFilter,
};
use crate::{built_in, manager::LastingManager, shared::shared_plugin};
use fyrox::{
    core::{pool::Handle, reflect::prelude::*, visitor::prelude::*},
    fxhash::FxHashMap,
    graph::SceneGraph,
    gui::inspector::editors::PropertyEditorDefinitionContainer,
    plugin::{error::GameResult, Plugin, PluginContext, PluginRegistrationContext},
    resource::texture::TextureResource,
    scene::{node::Node, Scene},
};
use std::{cell::RefMut, sync::Arc};

shared_plugin! {
    /// The player's inventory, those of chests, and every item of the project by its id.
    ///
    /// ```
    /// use fyrox_stagehand::prelude::*;
    ///
    /// /// Returns how many did not fit.
    /// fn give_coins(count: u32, ctx: &mut ScriptContext) -> u32 {
    ///     let inventories = ctx.inventories();
    ///     let Some(coin) = inventories.kind("coin") else { return count };
    ///     let left_over = inventories.player().lock().add(&coin, count);
    ///     left_over
    /// }
    /// ```
    Inventories(State)
}

#[derive(Default)]
pub(super) struct State {
    pub manager: LastingManager,
    pub collectors: Vec<(Handle<Scene>, Handle<Node>)>,
    pub hotbars: Vec<HotbarView>,
    store: SharedStore,
    placeholders: FxHashMap<String, Option<TextureResource>>,
    /// It stands in for a plugin that is not in the engine.
    is_absent: bool,
}

impl Inventories {
    /// The player's inventory. It lasts across scenes, and is part of the save.
    pub fn player(&self) -> SharedInventory {
        self.named(PLAYER, &None)
    }

    /// The inventory called `name`, such as a chest's. The first bag that is given for it sets its shape
    /// and starting contents. It is part of the save. The empty name is the player's.
    pub fn named(&self, name: &str, bag: &Option<BagResource>) -> SharedInventory {
        let state = self.state();
        if state.is_absent {
            let mut inventory = super::Inventory::standard();
            inventory.set_filter(TagFilter::nothing());
            return SharedInventory::new(name, inventory);
        }
        let inventory = state.store.borrow_mut().open(name, bag);
        inventory
    }

    /// The item with this id, as inventories know it.
    pub fn kind(&self, id: &str) -> Option<ItemKind> {
        Some(self.store().borrow_mut().catalog.get(id)?.kind.clone())
    }

    /// The file of the item with this id.
    pub fn item(&self, id: &str) -> Option<ItemResource> {
        Some(self.store().borrow_mut().catalog.get(id)?.file.clone())
    }

    /// What a script gets when the plugin is missing. Its inventories take nothing, so nothing is lost.
    pub(crate) fn absent() -> Self {
        let inventories = Self::default();
        inventories.state().is_absent = true;
        inventories
    }

    /// The picture of an item, or a placeholder if it has none that loads.
    pub(super) fn icon(&self, id: &str) -> Option<TextureResource> {
        let own = self.item(id).and_then(|item| item.state().data_ref()?.icon.clone());
        if let Some(own) = own.filter(|icon| !icon.is_failed_to_load()) {
            return Some(own);
        }
        let placeholders = &mut self.state().placeholders;
        placeholders.entry(id.to_owned()).or_insert_with(|| placeholder::icon_for(id)).clone()
    }

    pub(super) fn store(&self) -> SharedStore {
        self.state().store.clone()
    }

    pub(super) fn state(&self) -> RefMut<'_, State> {
        self.state.borrow_mut()
    }
}

impl Plugin for Inventories {
    fn register(&self, ctx: PluginRegistrationContext) -> GameResult {
        let resources = ctx.resource_manager;
        resources.add_loader(ItemLoader(resources.clone()));
        resources.add_loader(BagLoader(resources.clone()));
        resources.state().constructors_container.add::<Item>();
        resources.state().constructors_container.add::<Bag>();
        built_in::add_screen(&built_in::BAG, &ctx)?;
        built_in::add_screen(&built_in::HOTBAR, &ctx)?;
        self.store().borrow_mut().catalog.resources = Some(resources.clone());
        (ctx.serialization_context.script_constructors)
            .add::<InventoryManager>("Inventory Manager")
            .add::<Hotbar>("Hotbar")
            .add::<BagHotkey>("Bag Hotkey")
            .add::<Pickup>("Pickup")
            .add::<Collector>("Collector");
        Ok(())
    }

    fn register_property_editors(&self, editors: Arc<PropertyEditorDefinitionContainer>) {
        crate::register_rows!(editors: SlotFilter, StartingStack);
    }

    fn init(&mut self, _: Option<&str>, _: PluginContext) -> GameResult {
        self.store().borrow_mut().catalog.read();
        Ok(())
    }

    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        let exists =
            |scene, node| ctx.scenes.try_get(scene).is_ok_and(|s| s.graph.is_valid_handle(node));
        let mut hotbars = {
            let mut state = self.state();
            state.collectors.retain(|&(scene, node)| exists(scene, node));
            state.store.borrow_mut().update();
            std::mem::take(&mut state.hotbars)
        };
        // Hotbars are drawn from here, so that they stay true while their scene is paused.
        hotbars.retain(|hotbar| hotbar.screen.is_open());
        for hotbar in &mut hotbars {
            hotbar.refresh(self, ctx.user_interfaces);
        }
        self.state().hotbars = hotbars;
        Ok(())
    }
}
