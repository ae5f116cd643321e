//! The editor as a designer meets it: the layout, the Create menu, the list of scripts, and files.

use crate::driver::*;
use fyrox::{
    asset::ResourceData,
    core::{futures::executor::block_on, reflect::Reflect},
    graph::SceneGraph,
    gui::{
        dropdown_list::{DropdownList, DropdownListMessage},
        inspector::{CollectionAction, FieldAction, InspectorMessage, PropertyChanged},
        menu::MenuItemMessage,
        text::Text,
        window::WindowMessage,
    },
};
use fyrox_stagehand::inventory::{Item, StartingStack};
use fyroxed_base::{plugins::inspector::InspectorPlugin, Editor, Message};
use std::{fs, path::Path};

impl Driver {
    pub fn create(&mut self, text: &'static str) -> &mut Self {
        self.then(move |editor| {
            let item = widget(editor, &format!("stagehand-create-{text}"));
            editor.engine.user_interfaces.first().post(item, MenuItemMessage::Click);
        })
    }
}

pub fn is_docked(editor: &mut Editor) -> bool {
    let ui = editor.engine.user_interfaces.first();
    ui[editor.docking_manager].layout(ui).has_window("Stagehand")
}

fn scripts(editor: &mut Editor) -> String {
    let scripts = graph(editor).linear_iter().flat_map(|node| node.scripts());
    scripts.map(|script| script.type_name()).collect()
}

/// The list of scripts in the inspector, and its lines.
fn script_list(editor: &Editor) -> (&DropdownList, Vec<String>) {
    let ui = editor.engine.user_interfaces.first();
    let line = |&item| ui.find_component::<Text>(item).map(|(_, text)| text.text());
    let lists = ui.nodes().iter().filter_map(|widget| widget.cast::<DropdownList>());
    let mut lists =
        lists.map(|list| (list, list.items.iter().filter_map(line).collect::<Vec<_>>()));
    lists.find(|(_, lines)| lines.iter().any(|line| line == "<No Script>")).unwrap()
}

pub fn lay_out_and_create() {
    let boot_scene = sixfold::Game::kit().levels.boot_scene().unwrap();
    fs::remove_file(&boot_scene).unwrap();
    let mut driver = Driver::default();
    driver.until_text("stagehand-bolt-Size", "48").until("the window is docked", is_docked);
    driver.then(|editor| {
        let (window, ui) = (widget(editor, "Stagehand"), editor.engine.user_interfaces.first());
        for other in ["SceneViewer", "Inspector", "AssetBrowser"].map(|it| widget(editor, it)) {
            assert!(!ui.node(other).screen_bounds().intersects(ui.node(window).screen_bounds()));
        }
        ui.send(window, WindowMessage::Close);
    });
    driver.until("it is closed", |editor| !is_docked(editor)).then(|editor| {
        let item = widget(editor, "stagehand-open");
        editor.engine.user_interfaces.first().post(item, MenuItemMessage::Click);
    });
    driver.until("it is docked again", is_docked);

    driver.then(|editor| editor.message_sender.send(Message::NewScene));
    for manager in ["Pool", "Vfx", "Status", "Input", "Inventory", "Audio"] {
        let item: &str = format!("{manager} Manager").leak();
        driver.undoably(scripts, |driver| _ = driver.create(item));
    }
    driver.create("Pool Manager").then(|editor| {
        assert_eq!(scripts(editor).matches("PoolManager").count(), 1);
        let (list, lines) = script_list(editor);
        let at = |line: &str| lines.iter().position(|it| it == line).unwrap();
        assert_eq!(*list.selection, Some(at("Pool Manager")));
        let order =
            ["Your scripts", "Fighter", "Stagehand: managers", "Audio Manager", "Vfx Manager"];
        assert!(order.map(at).is_sorted(), "{lines:?}");
        assert!(["Stagehand: feel", "Tweener", "Stagehand: items", "Pickup"].map(at).is_sorted());
    });
    driver.undoably(scripts, |driver| {
        driver.then(|editor| {
            let (list, lines) = script_list(editor);
            let choice = DropdownListMessage::Selection(lines.iter().position(|it| it == "Shaker"));
            editor.engine.user_interfaces.first().send(list.handle(), choice);
        });
    });
    driver.then(|editor| {
        let (list, lines) = script_list(editor);
        assert_eq!(lines[list.selection.unwrap()], "Shaker");
    });

    driver.create("Boot Scene").until("the boot scene is open", move |editor| {
        editor.scenes.current_scene_entry_ref().path.as_ref() == Some(&boot_scene)
    });
    driver.until_text("stagehand-problem", "No problems").then(|editor| {
        let scripts = scripts(editor);
        for manager in ["Status", "Input", "Inventory", "Audio"] {
            assert_eq!(scripts.matches(&format!("{manager}Manager")).count(), 1, "{manager}");
        }
    });
    driver.run(new_editor(), false);
}

/// A file of each kind, and a list in it that has a row.
const FILES: [(&str, &str); 9] = [
    ("data/typed.item", "tags"),
    ("data/bags/equipment.bag", "named_slots"),
    ("data/recipes/planks.recipe", "inputs"),
    ("data/loot/boss.loot", "always"),
    ("data/typed.shop", "offers"),
    ("data/charts/enemy.chart", "variables"),
    ("data/controls.input", "actions"),
    ("data/typed.words", "sentences"),
    ("data/feedback/enemy_hurt.feedback", "cues"),
];

fn all_files(_: &mut Editor) -> String {
    FILES.map(|(path, _)| fs::read_to_string(path).unwrap()).concat()
}

pub fn edit_files() {
    fs::write("data/typed.item", "// A comment.\n(id: \"typed\", tags: [\"a\"])").unwrap();
    fs::write("data/typed.shop", r#"(offers: [(item: "data/typed.item")])"#).unwrap();
    fs::write("data/typed.words", r#"(sentences: [(from: "Back", to: "Retour")])"#).unwrap();
    // As the asset browser makes one.
    Item::default().save(Path::new("data/ruby.item")).unwrap();
    assert_eq!(StartingStack::default().count, 1);

    let mut driver = Driver::default();
    driver.until_text("stagehand-bolt-Size", "48").then(|editor| {
        let resources = editor.engine.resource_manager.clone();
        let mut tile = |path: &str| {
            let file = block_on(resources.request_untyped(path)).unwrap();
            let generators = &mut editor.asset_browser.preview_generators.map;
            let generator = generators.get_mut(&file.type_uuid().unwrap()).unwrap();
            generator.generate_preview(&file, &mut editor.engine).unwrap().texture
        };
        let tiles = FILES.map(|(path, _)| tile(path));
        assert!(tiles.iter().all(|own| tiles.iter().filter(|it| *it == own).count() == 1));
        let item = |path| block_on(resources.request::<Item>(path)).unwrap().data_ref().clone();
        assert_eq!(Some(tile("data/items/coin.item")), item("data/items/coin.item").icon);
        assert_eq!(item("data/ruby.item").id, "ruby");
    });
    for (path, list) in FILES {
        driver.then(|editor| editor.message_sender.send(Message::ShowInAssetBrowser(path.into())));
        driver.until(&format!("{path} is selected"), move |editor| {
            format!("{:?}", editor.scenes.current_scene_entry_ref().selection).contains(path)
        });
        driver.undoably(all_files, |driver| {
            driver.then(move |editor| {
                let action = FieldAction::CollectionAction(Box::new(CollectionAction::Remove(0)));
                let change = PropertyChanged { name: list.to_owned(), action };
                let inspector = editor.plugins.get::<InspectorPlugin>().inspector;
                let ui = editor.engine.user_interfaces.first();
                ui.post(inspector, InspectorMessage::PropertyChanged(change));
            });
        });
        driver.then(|editor| editor.message_sender.send(Message::UndoCurrentSceneCommand));
    }
    driver.run(new_editor(), false);
}
