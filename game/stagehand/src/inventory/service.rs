//! The inventories of the game being played, and its items by id.

use super::{
    collector::Collectors,
    dropper::Drops,
    events::Listeners,
    hotbar::HotbarView,
    pickup::IconMaterials,
    placeholder,
    store::{SharedStore, EQUIPMENT, PLAYER},
    BagResource, FileStruct, Inventory, Item, ItemError, ItemEvent, ItemEvents, ItemKind,
    ItemResource, SharedInventory, TagFilter,
};
use crate::{manager::LastingManager, prefab::file_name, shared::shared_plugin};
use fyrox::{
    asset::{Resource, TypedResourceData},
    core::{reflect::prelude::*, visitor::prelude::*},
    fxhash::FxHashMap,
    resource::texture::TextureResource,
};
use std::cell::RefMut;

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
    pub collectors: Collectors,
    pub drops: Drops,
    pub hotbars: Vec<HotbarView>,
    pub icon_materials: IconMaterials,
    listeners: Listeners,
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

    /// What the player wears. Its slots are those of the Equipment bag on the Inventory Manager.
    pub fn equipment(&self) -> SharedInventory {
        self.named(EQUIPMENT, &None)
    }

    /// The inventory called `name`, such as a chest's. The first bag that is given for it sets its shape
    /// and starting contents. It is part of the save. The empty name is the player's.
    pub fn named(&self, name: &str, bag: &Option<BagResource>) -> SharedInventory {
        if self.state().is_absent {
            let mut inventory = Inventory::standard();
            inventory.set_filter(TagFilter::nothing());
            return SharedInventory::new(name, inventory);
        }
        self.store().borrow_mut().open(name, bag)
    }

    /// The item with this id, as inventories know it.
    pub fn kind(&self, id: &str) -> Option<ItemKind> {
        self.store().borrow_mut().catalog.kind(id)
    }

    /// The file of the item with this id.
    pub fn item(&self, id: &str) -> Option<ItemResource> {
        self.store().borrow_mut().catalog.item(id)
    }

    /// The game's own struct of this type on an item, if it has one. A field of the wrong type is logged,
    /// and gives `None`.
    pub fn data<T: FileStruct>(&self, item: &ItemKind) -> Option<T> {
        let file = self.item(item.id().as_str())?;
        let entry = file.state().data_ref()?.entry(T::NAME)?.clone();
        entry.read().map_err(|mistakes| self.report(&file, &mistakes)).ok()
    }

    /// Starts hearing what is used, equipped, dropped, picked up, crafted, bought and sold. Keep the
    /// result in a script's `running` field.
    pub fn listen(&self) -> ItemEvents {
        self.listeners().add(self.equipment())
    }

    /// What a script gets when the plugin is missing. Its inventories take nothing, so nothing is lost.
    pub(crate) fn absent() -> Self {
        let inventories = Self::default();
        inventories.state().is_absent = true;
        inventories
    }

    /// The equipment, if the game has given it a bag.
    pub(crate) fn equipment_if_any(&self) -> Option<SharedInventory> {
        let bag = self.store().borrow().bag_of(EQUIPMENT);
        bag.map(|_| self.equipment())
    }

    /// Drops the inventories' rules, which may be made of code that is about to be unloaded.
    pub(crate) fn forget_rules(&self) {
        for inventory in self.store().borrow().inventories() {
            inventory.lock().clear_rule();
        }
    }

    /// Reads from the file of the item with this id.
    pub(super) fn describe<R>(&self, id: &str, read: impl FnOnce(&Item) -> R) -> Option<R> {
        self.item(id)?.state().data_ref().map(read)
    }

    /// What the player sees an item called.
    pub(super) fn name_of(&self, id: &str) -> String {
        self.describe(id, |item| item.shown_name().to_owned()).unwrap_or_else(|| id.to_owned())
    }

    /// An error as a sentence for the player, with the item's name in place of its id.
    pub fn explain(&self, error: &ItemError) -> String {
        match error.item() {
            Some(id) => error.to_string().replace(&format!("\"{id}\""), &self.name_of(id.as_str())),
            None => error.to_string(),
        }
    }

    /// The picture of an item, or a placeholder if it has none that loads.
    pub(super) fn icon(&self, id: &str) -> Option<TextureResource> {
        let own = self.describe(id, |item| item.icon.clone()).flatten();
        if let Some(own) = own.filter(|icon| !icon.is_failed_to_load()) {
            return Some(own);
        }
        let placeholders = &mut self.state().placeholders;
        placeholders.entry(id.to_owned()).or_insert_with(|| placeholder::icon_for(id)).clone()
    }

    /// What `check` makes of the resource in a field. Its mistakes are logged with the file's name.
    pub(super) fn checked<T: TypedResourceData + Clone, R>(
        &self,
        field: &Option<Resource<T>>,
        check: impl FnOnce(&T) -> Result<R, Vec<String>>,
    ) -> Result<R, ItemError> {
        let Some(file) = field else {
            let kind = std::any::type_name::<T>().rsplit("::").next().unwrap_or_default();
            return Err(self.unusable(format!("A {kind} field is empty. Set it in the inspector.")));
        };
        let data = file.state().data_ref().cloned();
        // The loader names a file that does not load.
        let data = data.ok_or_else(|| {
            ItemError::Unusable(format!("{} has not loaded.", self.file_name(file)))
        })?;
        check(&data).map_err(|mistakes| self.report(file, &mistakes))
    }

    fn report<T: TypedResourceData>(&self, file: &Resource<T>, mistakes: &[String]) -> ItemError {
        let name = self.file_name(file);
        for mistake in mistakes {
            self.store().borrow_mut().catalog.log.error(format!("{name}: {mistake}"));
        }
        ItemError::Unusable(format!("{name}: {}", mistakes.join(" ")))
    }

    pub(super) fn unusable(&self, mistake: String) -> ItemError {
        self.store().borrow_mut().catalog.log.error(&mistake);
        ItemError::Unusable(mistake)
    }

    pub(super) fn file_name<T: TypedResourceData>(&self, file: &Resource<T>) -> String {
        match &self.store().borrow().catalog.resources {
            Some(resources) if !file.kind().is_embedded() => file_name(file, resources),
            _ => "A resource made in code".to_owned(),
        }
    }

    pub(super) fn announce(&self, event: ItemEvent) {
        self.state().listeners.announce(event);
    }

    pub(super) fn listeners(&self) -> Listeners {
        self.state().listeners.clone()
    }

    pub(super) fn store(&self) -> SharedStore {
        self.state().store.clone()
    }

    pub(super) fn state(&self) -> RefMut<'_, State> {
        self.state.borrow_mut()
    }
}
