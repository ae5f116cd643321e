//! The Statuses panel: drawing by pointer.

use crate::{driver::*, gestures::*};
use fyrox::core::algebra::Vector2;
use fyrox_stagehand::status::StatusManager;
use fyroxed_base::Editor;

const CANVAS: &str = "stagehand-status-canvas";

fn statuses(editor: &mut Editor) -> StatusManager {
    graph(editor).linear_iter().find_map(|node| node.try_get_script()).cloned().unwrap()
}

fn allows_the_new_change(editor: &mut Editor) -> bool {
    statuses(editor).allowed.iter().any(|change| change.from == "Loading" && change.to == "Forge")
}

/// The scene's nodes and its manager. The engine leaves a deleted node's place in the file.
fn state(editor: &mut Editor) -> String {
    let names: Vec<_> = graph(editor).linear_iter().map(|node| node.name_owned()).collect();
    format!("{names:?} {:?}", statuses(editor))
}

pub fn draw_and_undo() {
    let mut driver = Driver::default();
    driver
        .until_text("stagehand-bolt-Size", "48")
        .click("stagehand-tab-Statuses")
        .click("stagehand-status-boot");
    driver.until("the boot scene is open", |editor| {
        graph(editor).linear_iter().any(|node| node.has_script::<StatusManager>())
    });
    driver.type_in("stagehand-status-name", "Forge").undoably(state, |driver| {
        driver.click("stagehand-status-add");
    });
    driver.then(|editor| {
        let row = statuses(editor).statuses.last().cloned().unwrap();
        let node = &graph(editor)[row.node];
        assert_eq!((row.name.as_str(), node.name(), node.script_count()), ("Forge", "Forge", 1));
    });
    driver.undoably(state, |driver| {
        driver.drag(knob(CANVAS, "Loading"), title(CANVAS, "Forge"));
    });
    driver.then(|editor| assert!(allows_the_new_change(editor)));
    driver.undoably(state, |driver| {
        let aside = |editor: &Editor| title(CANVAS, "Forge")(editor) + Vector2::x() * 12.0;
        driver.drag(title(CANVAS, "Forge"), aside);
    });
    for button in ["stagehand-status-overlay", "stagehand-status-first", "stagehand-status-tidy"] {
        driver.undoably(state, |driver| {
            driver.click(button);
        });
    }
    driver.then(|editor| {
        let manager = statuses(editor);
        assert!(*manager.first == "Forge" && manager.overlays.contains(&"Forge".to_owned()));
    });
    driver.undoably(state, |driver| {
        driver.click("stagehand-status-delete");
    });
    driver.then(|editor| assert!(!allows_the_new_change(editor)));
    driver.run(new_editor(), false);
}
