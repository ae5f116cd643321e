//! From a size that is too small to a run with no growth, in the editor with a window.

use crate::driver::*;
use fyroxed_base::{Message, Mode};

pub fn play_and_apply() {
    keep_links_here();
    let mut driver = Driver::default();
    driver.until_text("stagehand-bolt-Size", "48").then(use_built_executor);
    driver.then(|editor| manager(editor).groups[0].pools[0].size = 1).then(play);
    driver
        .until_text("stagehand-bolt-Advice", "Ran short")
        .until_text("stagehand-history", "History: Loading > Game + Outcome");
    driver.then(|editor| {
        let ui = editor.engine.user_interfaces.first();
        let inspector =
            editor.plugins.get::<fyroxed_base::plugins::inspector::InspectorPlugin>().inspector;
        assert!(
            ui.is_node_enabled(inspector.to_base::<fyrox::gui::UiNode>()),
            "the inspector is locked during Play"
        );
        manager(editor).groups[1].pools[0].size = 31;
    });
    driver.until("the game has the new size", |_| figures_from_game()["pools"][1]["size"] == 31);
    driver
        .then(|editor| editor.message_sender.send(Message::SwitchToEditMode))
        .until("Play has stopped", |editor| editor.mode.is_edit());
    driver
        .until_text("stagehand-bolt-Advice", "Ran short")
        .click("stagehand-apply")
        .until_text("stagehand-bolt-Advice", "Fine");
    driver.then(|editor| {
        let id = editor.scenes.current_scene_entry_ref().id;
        editor.message_sender.send(Message::SaveScene { id, path: ARENA.into() });
    });
    driver
        .until("the scene is saved", |editor| {
            !editor.scenes.current_scene_entry_ref().has_unsaved_changes
        })
        .then(|_| {
            let report = bot_report("report.json");
            let pools = report["pools"].as_array().unwrap();
            assert!(
                pools.iter().all(|pool| pool["grown"] == 0)
                    && pools[0]["size"] == pools[0]["recommended"],
                "{pools:?}"
            );
            assert!(
                std::fs::read_dir("links").unwrap().next().is_none(),
                "the link's folder is left behind"
            );
        });

    // A game that crashes leaves its last figures.
    driver.click("stagehand-clear").until("the figures are gone", |editor| {
        text(editor, "stagehand-bolt-Peak").unwrap().is_empty()
    });
    driver.then(play).until_text("stagehand-bolt-Advice", "Fine").then(|editor| match &mut editor
        .mode
    {
        Mode::Play { process, .. } => process.kill().unwrap(),
        _ => panic!("the game is not running"),
    });
    driver
        .until("the editor has noticed", |editor| editor.mode.is_edit())
        .until_text("stagehand-bolt-Advice", "Fine");
    driver.run(new_editor(), true);
}
