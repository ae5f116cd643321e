//! Items through the real engine: their files, and what a player does with them.

mod cursor;
mod dropping;
mod files;
mod loot;
mod model;
mod trading;
mod window;

use crate::{project::Project, support::*};
use fyrox::{
    asset::{Resource, TypedResourceData},
    core::{algebra::Vector2, pool::Handle},
    graph::SceneGraph,
    gui::{
        message::{ButtonState, KeyboardModifiers, MouseButton, OsEvent},
        text::Text,
        UiNode, UserInterface,
    },
    scene::node::Node,
};
use fyrox_stagehand::{
    inventory::*,
    save::{SaveLayout, SaveSlot},
};
use tempfile::TempDir;

/// A small game's items, and a player who has six slots, two of them the hotbar.
fn project() -> Project {
    let project = Project::new();
    for (file, text) in [
        ("log.item", r#"(id: "log", name: "Log", stack_limit: 10, weight: 1)"#),
        ("plank.item", r#"(id: "plank", name: "Plank", stack_limit: 10, weight: 0.5)"#),
        ("coin.item", r#"(id: "coin", name: "Coin", stack_limit: 20)"#),
        ("key.item", r#"(id: "key", name: "Key", droppable: false)"#),
        ("ring.item", r#"(id: "ring", tags: ["finger"], stack_limit: 5)"#),
        ("potion.item", r#"(id: "potion", stack_limit: 4, on_use: Consume)"#),
        (
            "sword.item",
            r#"(id: "sword", name: "Sword", description: "Sharp.", stack_limit: 1, tags: ["blade"], stack_fields: [
                (name: "damage", label: "Damage", start: 3), (name: "wear", label: "Wear", bar_end: 40, bar_drains: true)])"#,
        ),
        ("player.bag", "(slots: 6, hotbar_width: 2)"),
        ("chest.bag", "(slots: 3, hotbar_width: 0)"),
        (
            "equipment.bag",
            r#"(named_slots: [(name: "weapon", label: "Weapon", accepts: ["blade"]), (name: "ring", accepts: ["finger"])])"#,
        ),
        (
            "planks.recipe",
            r#"(inputs: [(item: "~/log.item")], outputs: [(item: "~/plank.item", count: 4)])"#,
        ),
        (
            "smith.shop",
            r#"(offers: [
                (item: "~/sword.item", stock: 1, price: [(item: "~/coin.item", count: 5), (item: "~/log.item")], pays: [(item: "~/coin.item", count: 2)]),
                (item: "~/potion.item", endless: true, price: [(item: "~/coin.item", count: 3)]),
                (item: "~/plank.item", pays: [(item: "~/coin.item")])])"#,
        ),
    ] {
        project.write(file, text);
    }
    project
}

/// That game, running. The fields are in the order that they must end.
struct Game {
    stage: Stage,
    items: Inventories,
    window: Handle<Node>,
    project: Project,
    saves: TempDir,
}

impl Game {
    fn new() -> Self {
        Self::of(project(), tempfile::tempdir().unwrap())
    }

    fn of(project: Project, saves: TempDir) -> Self {
        let mut stage = project.open();
        stage.kit.saves.open(saves.path(), SaveLayout::new(2), SaveSlot(1));
        let mut manager = InventoryManager::default();
        *manager.player_bag = Some(project.load(&stage, "player.bag"));
        *manager.equipment = Some(project.load(&stage, "equipment.bag"));
        stage.add(named("Manager").with_script(manager));
        stage.steps(1);
        Self { items: stage.kit.inventories.clone(), stage, window: Handle::NONE, project, saves }
    }

    fn restart(self) -> Self {
        drop(self.stage);
        Self::of(self.project, self.saves)
    }

    fn file<T: TypedResourceData>(&self, name: &str) -> Option<Resource<T>> {
        Some(self.project.load(&self.stage, name))
    }

    fn kind(&self, id: &str) -> ItemKind {
        self.items.kind(id).unwrap()
    }

    fn sword(&self, damage: u32) -> ItemKind {
        let sword = self.kind("sword");
        sword.clone().with_data(sword.data().with("damage", damage).unwrap())
    }

    fn give(&self, item: &ItemKind, count: u32) {
        self.items.player().lock().add_exactly(item, count).unwrap();
    }

    fn chest(&self) -> SharedInventory {
        self.items.named("chest", &self.file("chest.bag"))
    }

    fn smith(&self) -> Trader {
        self.items.shop("smith", &self.file("smith.shop")).unwrap()
    }

    fn bag(&self) -> String {
        text(&self.items.player())
    }

    fn worn(&self) -> String {
        text(&self.items.equipment())
    }

    fn open(&mut self, panels: Vec<Panel>) {
        let mut hotkey = BagHotkey::default();
        *hotkey.panels = panels;
        *hotkey.open = true;
        self.window = self.stage.add(named("Window").with_script(hotkey));
        self.stage.steps(4);
    }

    fn ui(&mut self) -> &mut UserInterface {
        &mut self.stage.run.engine.user_interfaces[self.stage.kit.screens.ui()]
    }

    fn widget(&mut self, name: &str) -> Option<UiNode> {
        let widget = self.stage.kit.screens.find(name, &self.stage.run.engine.user_interfaces)?;
        Some(self.ui().node(widget).clone())
    }

    fn part(&mut self, slot: &str, name: &str) -> UiNode {
        let slot = self.widget(slot).unwrap().handle();
        self.ui().find_by_name(slot, name).unwrap().1.clone()
    }

    fn says(&mut self, name: &str) -> String {
        self.widget(name).map(|text| text.cast::<Text>().unwrap().text()).unwrap_or_default()
    }

    fn send(&mut self, event: OsEvent) {
        self.ui().process_os_event(&event);
        self.stage.steps(2);
    }

    fn point_at(&mut self, position: Vector2<f32>) {
        self.send(OsEvent::CursorMoved { position });
    }

    fn point(&mut self, name: &str) {
        let widget = self.widget(name).unwrap_or_else(|| panic!("there is no {name}"));
        self.point_at(widget.screen_bounds().center());
    }

    fn press(&mut self, button: MouseButton) {
        self.send(OsEvent::MouseInput { button, state: ButtonState::Pressed });
    }

    fn release(&mut self, button: MouseButton) {
        self.send(OsEvent::MouseInput { button, state: ButtonState::Released });
    }

    fn hold_keys(&mut self, shift: bool, control: bool) {
        self.send(OsEvent::KeyboardModifiers(KeyboardModifiers {
            shift,
            control,
            ..Default::default()
        }));
    }

    fn click(&mut self, name: &str) {
        self.point(name);
        self.press(MouseButton::Left);
        self.release(MouseButton::Left);
    }

    fn shift_click(&mut self, name: &str) {
        self.hold_keys(true, false);
        self.click(name);
        self.hold_keys(false, false);
    }

    /// Goes down on the first widget, and over the others.
    fn carry(&mut self, way: &[&str]) {
        self.point(way[0]);
        self.press(MouseButton::Left);
        way[1..].iter().for_each(|name| self.point(name));
    }

    fn drag(&mut self, way: &[&str]) {
        self.carry(way);
        self.release(MouseButton::Left);
    }

    fn lying(&mut self) -> Vec<(ItemKind, u32)> {
        let in_play = self.stage.graph().linear_iter().filter(|node| node.is_enabled());
        let pickups = in_play.filter_map(|node| node.try_get_script::<Pickup>());
        pickups.map(|pickup| (pickup.kind().unwrap(), *pickup.count)).collect()
    }
}

/// Such as `log3 . sword1/7`, where 7 is the damage.
fn text(inventory: &SharedInventory) -> String {
    let inventory = inventory.lock();
    let word = |at| match inventory.get(SlotIndex(at)) {
        Some(stack) => {
            let damage = stack.data().get::<u32>("damage").map(|damage| format!("/{damage}"));
            format!("{}{}{}", stack.item().id(), stack.count(), damage.unwrap_or_default())
        }
        None => ".".to_owned(),
    };
    inventory.all().map(word).collect::<Vec<_>>().join(" ")
}
