//! Swarms in the editor: creating one, its preview, and its line in the Pools panel.

use crate::driver::*;
use fyrox::{graph::SceneGraph, gui::menu::MenuItemMessage};
use fyrox_stagehand::swarm::Swarm;
use fyroxed_base::{Editor, Message};

fn swarm<'a>(editor: &'a mut Editor, name: &str) -> Option<&'a mut Swarm> {
    graph(editor).linear_iter_mut().find(|node| node.name() == name)?.cast_mut()
}

fn capacity(editor: &mut Editor) -> String {
    swarm(editor, "Swarm").unwrap().capacity.to_string()
}

pub fn create_preview_and_size() {
    keep_links_here();
    let mut driver = Driver::default();
    driver.until_text("stagehand-bolt-Size", "48").then(|editor| {
        let item = widget(editor, "stagehand-create-Swarm (2D)");
        editor.engine.user_interfaces.first().post(item, MenuItemMessage::Click);
    });
    driver.until("the preview fires again and again", |editor| {
        swarm(editor, "Swarm preview").is_some_and(|preview| preview.live() > 12)
    });
    driver.until_text("stagehand-Swarm-Size", "1000").then(|editor| {
        assert_eq!(swarm(editor, "Swarm").unwrap().live(), 0);
        *swarm(editor, "Swarm").unwrap().capacity = 5;
        let id = editor.scenes.current_scene_entry_ref().id;
        editor.message_sender.send(Message::SaveScene { id, path: ARENA.into() });
    });
    driver.until("the scene is saved, with no preview in it", |_| {
        let scene = std::fs::read_to_string(ARENA).unwrap();
        scene.contains("\"Swarm\"") && !scene.contains("Swarm preview")
    });

    driver.then(use_built_executor).then(play).until_text("stagehand-Swarm-Advice", "Ran short");
    driver.then(|editor| *swarm(editor, "Swarm").unwrap().capacity = 7);
    driver.until("the game has the new capacity", |_| {
        figures_from_game()["swarms"][0]["counts"]["size"] == 7
    });
    driver.then(|editor| editor.message_sender.send(Message::SwitchToEditMode));
    driver.until("Play has stopped", |editor| editor.mode.is_edit());
    driver.undoably(capacity, |driver| {
        driver.click("stagehand-apply");
    });
    driver.until_text("stagehand-Swarm-Advice", "Fine");
    driver.run(new_editor(), true);
}
