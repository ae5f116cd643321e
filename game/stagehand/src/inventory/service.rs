//! The inventories of the game being played, and its items by id.

use super::BagHotkey;
use super::{
    bag::BagLoader,
    hotbar::HotbarView,
    item::{all_items, ItemLoader},
    Bag, BagResource, Collector, Hotbar, Inventory, InventoryManager, Item, ItemKind, ItemResource,
    Pickup, SavedInventory, SlotFilter, StartingStack,
};
use crate::{built_in, shared::shared_plugin};
use fyrox::{
    asset::manager::ResourceManager,
    core::{
        log::Log,
        parking_lot::{Mutex, MutexGuard},
        pool::Handle,
        reflect::prelude::*,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    gui::inspector::editors::PropertyEditorDefinitionContainer,
    plugin::{error::GameResult, Plugin, PluginContext, PluginRegistrationContext},
    scene::{node::Node, Scene},
};
use serde::{Deserialize, Serialize};
use std::{cell::RefMut, collections::BTreeMap, sync::Arc};

/// The name of the player's inventory among the others.
const PLAYER: &str = "";

shared_plugin! {
    /// The player's inventory, those of chests, and every item of the project by its id.
    Inventories(State)
}

/// An inventory that scripts, windows and the save all hold.
#[derive(Debug, Clone)]
pub struct SharedInventory(Arc<Mutex<Inventory>>);

impl SharedInventory {
    /// The inventory, until the guard is dropped. Keep the guard only for the statements that need it.
    ///
    /// # Panics
    /// If an earlier guard of the same inventory is still held.
    pub fn lock(&self) -> MutexGuard<'_, Inventory> {
        self.0.try_lock().expect("an inventory was locked while an earlier guard of it was held")
    }

    pub(super) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// The save section of the inventories other than the player's.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct SavedContainers(BTreeMap<String, SavedInventory>);

type Catalog = BTreeMap<String, (ItemKind, ItemResource)>;

#[derive(Default)]
pub(super) struct State {
    pub manager: Option<String>,
    pub collectors: Vec<(Handle<Scene>, Handle<Node>)>,
    pub hotbars: Vec<HotbarView>,
    resources: Option<ResourceManager>,
    catalog: Option<Catalog>,
    open: BTreeMap<String, (Bag, SharedInventory)>,
    /// What the save holds, for inventories that have not been opened too.
    saved: BTreeMap<String, SavedInventory>,
}

impl State {
    fn catalog(&mut self) -> &Catalog {
        self.catalog.get_or_insert_with(|| {
            // Reversed, so that of two items with one id the first stays.
            let items = self.resources.iter().flat_map(all_items).rev();
            let entry = |(_, item): (_, ItemResource)| {
                let kind = item.data_ref().kind().ok()?;
                Some((kind.id().to_string(), (kind, item)))
            };
            items.filter_map(entry).collect()
        })
    }

    /// Gives an open inventory its saved contents, or else those of a new game.
    fn refill(&mut self, name: &str) {
        let saved = self.saved.get(name).cloned();
        let Some((bag, inventory)) = self.open.get(name).cloned() else {
            return;
        };
        let catalog = self.catalog();
        let mut inventory = inventory.lock();
        inventory.restore(&saved.clone().unwrap_or_default(), |id| {
            Some(catalog.get(id.as_str())?.0.clone())
        });
        if saved.is_none() {
            bag.fill(&mut inventory)
                .iter()
                .for_each(|mistake| Log::err(format!("A bag's {mistake}")));
        }
    }

    pub fn open(&mut self, name: &str, bag: &Option<BagResource>) -> SharedInventory {
        if let Some((_, inventory)) = self.open.get(name) {
            return inventory.clone();
        }
        let given = bag.as_ref().map(|file| {
            let bag =
                file.state().data_ref().cloned().ok_or_else(|| "it did not load".to_owned())?;
            Ok((bag.empty().map_err(|error| error.to_string())?, bag))
        });
        let (inventory, bag) = given
            .and_then(|given: Result<_, String>| {
                let file = self
                    .resources
                    .as_ref()
                    .zip(bag.as_ref())
                    .and_then(|(all, bag)| all.resource_path(bag));
                let report = |cause: &String| {
                    Log::err(format!("{}: {cause}", file.unwrap_or_default().display()))
                };
                given.inspect_err(report).ok()
            })
            .unwrap_or_else(|| {
                (Bag::default().empty().expect("the default bag is sound"), Bag::default())
            });
        let inventory = SharedInventory(Arc::new(Mutex::new(inventory)));
        self.open.insert(name.to_owned(), (bag, inventory.clone()));
        self.refill(name);
        inventory
    }

    /// Opens the player's inventory in the shape of `bag`, keeping what it may already hold.
    pub fn shape_player(&mut self, bag: &Option<BagResource>) {
        if let Some((_, early)) = self.open.remove(PLAYER) {
            let held = early.lock().snapshot();
            self.saved.extend((!held.stacks.is_empty()).then(|| (PLAYER.to_owned(), held)));
        }
        self.open(PLAYER, bag);
    }
}

impl Inventories {
    /// The player's inventory. It lasts across scenes, and is part of the save.
    pub fn player(&self) -> SharedInventory {
        self.state().open(PLAYER, &None)
    }

    /// The inventory called `name`, such as a chest's, made from `bag` the first time. It is part of
    /// the save. The empty name is the player's.
    pub fn named(&self, name: &str, bag: &Option<BagResource>) -> SharedInventory {
        self.state().open(name, bag)
    }

    /// The item with this id, as inventories know it.
    pub fn kind(&self, id: &str) -> Option<ItemKind> {
        Some(self.state().catalog().get(id)?.0.clone())
    }

    /// The file of the item with this id.
    pub fn item(&self, id: &str) -> Option<ItemResource> {
        Some(self.state().catalog().get(id)?.1.clone())
    }

    /// What to save: the player's inventory if it has ever been opened, and the others.
    pub(crate) fn store(&self) -> (Option<SavedInventory>, SavedContainers) {
        let state = self.state();
        let mut all = state.saved.clone();
        all.extend(
            state
                .open
                .iter()
                .map(|(name, (_, inventory))| (name.clone(), inventory.lock().snapshot())),
        );
        (all.remove(PLAYER), SavedContainers(all))
    }

    /// Takes up another game. With no player's inventory it is a new one.
    pub(crate) fn load(&self, player: Option<SavedInventory>, containers: SavedContainers) {
        let mut state = self.state();
        state.saved = containers.0;
        state.saved.extend(player.map(|player| (PLAYER.to_owned(), player)));
        for name in state.open.keys().cloned().collect::<Vec<_>>() {
            state.refill(&name);
        }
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
        self.state().resources = Some(resources.clone());
        (ctx.serialization_context.script_constructors)
            .add::<InventoryManager>("Inventory Manager")
            .add::<Hotbar>("Hotbar")
            .add::<BagHotkey>("Bag Hotkey")
            .add::<Pickup>("Pickup")
            .add::<Collector>("Collector");
        Ok(())
    }

    fn register_property_editors(&self, editors: Arc<PropertyEditorDefinitionContainer>) {
        editors.register_inheritable_inspectable::<SlotFilter>();
        editors.register_inheritable_vec_collection::<SlotFilter>();
        editors.register_inheritable_inspectable::<StartingStack>();
        editors.register_inheritable_vec_collection::<StartingStack>();
    }

    fn init(&mut self, _: Option<&str>, _: PluginContext) -> GameResult {
        self.state().catalog();
        Ok(())
    }

    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        let exists =
            |scene, node| ctx.scenes.try_get(scene).is_ok_and(|s| s.graph.is_valid_handle(node));
        let mut hotbars = {
            let mut state = self.state();
            state.collectors.retain(|&(scene, node)| exists(scene, node));
            state.open.values().for_each(|(_, inventory)| inventory.lock().return_kept());
            std::mem::take(&mut state.hotbars)
        };
        // Hotbars are drawn from here, so that they stay true while their scene is paused.
        hotbars.retain(|hotbar| hotbar.screen.is_open());
        hotbars.iter_mut().for_each(|hotbar| hotbar.refresh(self));
        self.state().hotbars = hotbars;
        Ok(())
    }
}
