//! The panels without Play: reports, applying, adding, problems and previews.

use crate::driver::*;
use fyrox::{
    core::visitor::Visitor,
    graph::SceneGraph,
    gui::{
        button::ButtonMessage,
        file_browser::FileSelector,
        text::{Text, TextMessage},
        widget::{WidgetBuilder, WidgetMessage},
    },
};
use fyroxed_base::{asset::item::AssetItemBuilder, Editor, Message};
use std::{cell::RefCell, rc::Rc};

/// The scene as it would be saved.
fn saved(editor: &mut Editor) -> String {
    let entry = editor.scenes.current_scene_entry_ref();
    let mut scene = entry
        .controller
        .downcast_ref::<fyroxed_base::scene::GameScene>()
        .unwrap()
        .make_purified_scene(&mut editor.engine);
    let mut visitor = Visitor::new();
    scene.save("Scene", &mut visitor).unwrap();
    visitor.save_ascii_to_string()
}

fn size(editor: &mut Editor, group: usize) -> u32 {
    manager(editor).groups[group].pools[0].size
}

fn says(editor: &Editor, words: &str) -> bool {
    editor
        .engine
        .user_interfaces
        .first()
        .nodes()
        .iter()
        .filter_map(|widget| widget.cast::<Text>())
        .any(|text| text.text() == words)
}

fn drop_prefab(editor: &mut Editor, path: &str) {
    let (resources, sender, note) = (
        editor.engine.resource_manager.clone(),
        editor.message_sender.clone(),
        widget(editor, "stagehand-note"),
    );
    let ui = editor.engine.user_interfaces.first_mut();
    let item = AssetItemBuilder::new(WidgetBuilder::new().with_visibility(false))
        .with_path(path)
        .build(resources, sender, &mut ui.build_ctx());
    ui.send(ui.node(note).parent(), WidgetMessage::Drop(item.transmute()));
}

pub fn edit_the_scene() {
    // Two runs, in which the bolts' pool peaked at 40 and at 16, and one file that is no report.
    std::fs::create_dir("runs").unwrap();
    let mut report = bot_report("runs/broken.json");
    for peak in [40, 16] {
        report["pools"][0]["peak"] = peak.into();
        std::fs::write(format!("runs/{peak}.json"), report.to_string()).unwrap();
    }
    std::fs::write("runs/broken.json", "{\"pools\": [").unwrap();

    let history = Rc::new(RefCell::new(Vec::new()));
    let note = || {
        let history = history.clone();
        move |editor: &mut Editor| history.borrow_mut().push(saved(editor))
    };
    let send =
        |message: fn() -> Message| move |editor: &mut Editor| editor.message_sender.send(message());
    let mut driver = Driver::default();
    driver.until_text("stagehand-bolt-Size", "48").click("stagehand-report").then(|editor| {
        let (chooser, ui) =
            (widget(editor, "stagehand-report-chooser"), editor.engine.user_interfaces.first());
        let file_name = ui[chooser].cast::<FileSelector>().unwrap().file_name;
        ui.post(file_name, TextMessage::Text("runs".into()));
    });
    driver.then(|editor| {
        let (chooser, ui) =
            (widget(editor, "stagehand-report-chooser"), editor.engine.user_interfaces.first());
        ui.post(ui[chooser].cast::<FileSelector>().unwrap().ok, ButtonMessage::Click);
    });
    driver
        .until_text("stagehand-note", "Reports loaded: 2. ")
        .then(|editor| {
            let note = text(editor, "stagehand-note").unwrap();
            assert!(note.contains("runs/broken.json is not a report"), "{note}");
        })
        .until_text("stagehand-bolt-Peak", "40");

    // The rows have been reordered since the runs, and one is gone.
    driver.then(|editor| {
        manager(editor).groups.swap(0, 1);
        manager(editor).groups[3].pools.pop();
    });
    driver.then(note()).click("stagehand-apply").then(|editor| {
        assert_eq!([size(editor, 0), size(editor, 1)], [48, 50]);
        assert!(editor.scenes.current_scene_entry_ref().has_unsaved_changes);
    });
    driver
        .then(note())
        .then(send(|| Message::UndoCurrentSceneCommand))
        .then(note())
        .then(send(|| Message::RedoCurrentSceneCommand))
        .then(note());
    driver.until_text("stagehand-orb-Size", "48").click("stagehand-bolt-preview").then(|editor| {
        assert!(graph(editor).find_by_name_from_root("Bolt").is_some());
    });
    driver
        .then(note())
        .until("the preview ends", |editor| graph(editor).find_by_name_from_root("Bolt").is_none())
        .then(note());
    let history = history.clone();
    driver.then(move |_| {
        let [before, applied, undone, redone, previewing, previewed] = &history.borrow()[..] else {
            panic!()
        };
        assert!(
            before != applied
                && before == undone
                && [redone, previewing, previewed] == [applied; 3]
        );
    });

    driver
        .click("stagehand-shrink")
        .then(|editor| assert!(size(editor, 0) <= 12 && size(editor, 1) == 50));
    driver
        .click("stagehand-orb-Group")
        .until("the inspector names the rows", |editor| says(editor, "bolt × 50"));
    driver
        .then(|editor| drop_prefab(editor, "data/prefabs/enemies/boss.rgs"))
        .until_text("stagehand-boss-Size", "10");
    driver
        .then(|editor| drop_prefab(editor, "data/prefabs/enemies/boss.rgs"))
        .until_text("stagehand-note", "That prefab has a pool already");
    driver
        .then(|editor| drop_prefab(editor, "data/items/coin.item"))
        .until_text("stagehand-note", "That is not a prefab");

    driver.until_text("stagehand-problem", "No problems").then(|editor| {
        manager(editor).groups[0].pools.push(Default::default());
        editor.scenes.current_scene_entry_mut().selection = Default::default();
        editor.message_sender.send(Message::ForceSync);
    });
    driver
        .until_text("stagehand-problem", "node \"Pools\": Pool \"Enemy bullets\" row 2: no prefab");
    driver.click("stagehand-tab-Problems").click("stagehand-problem").then(|editor| {
        let pools = pools_node(editor);
        assert_eq!(
            editor.scenes.current_scene_entry_ref().selection.as_graph().unwrap().nodes(),
            [pools]
        );
    });
    driver.run(new_editor(), false);
}
