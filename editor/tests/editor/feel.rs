//! The Test button, the Effects panel, and a script's field that is changed during Play.

use crate::driver::*;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    gui::{
        button::ButtonMessage,
        dropdown_list::{DropdownList, DropdownListMessage},
        menu::MenuItemMessage,
        text::Text,
        UiNode,
    },
};
use fyrox_stagehand::{
    feel::{kinds, Cue},
    testing::Snapshot,
    trail::Trail,
    tween::Tween,
    vfx::VfxManager,
};
use fyroxed_base::{
    scene::{commands::ChangeSelectionCommand, Selection},
    world::selection::GraphSelection,
    Editor, Message,
};
use sixfold::arena::Fighter;
use std::{cell::RefCell, rc::Rc};

fn fighters(editor: &mut Editor) -> Vec<(f32, bool)> {
    let nodes = graph(editor).linear_iter().filter(|node| node.has_script::<Fighter>());
    nodes.map(|node| (node.global_position().y, node.global_visibility())).collect()
}

fn snapshot(editor: &mut Editor) -> Snapshot {
    let root = game_scene(editor).scene_content_root;
    Snapshot::of(graph(editor), root)
}

fn on_land(editor: &mut Editor) -> &mut Vec<Cue> {
    &mut graph(editor)
        .linear_iter_mut()
        .find_map(|node| node.try_get_script_mut::<Fighter>())
        .unwrap()
        .on_land
}

/// The first list in the inspector that offers `text`, and the place of that in it.
fn offer(text: &str, editor: &Editor) -> (Handle<UiNode>, usize, Option<usize>) {
    let ui = editor.engine.user_interfaces.first();
    let says = |&item: &Handle<UiNode>| {
        ui.find_component::<Text>(item).is_some_and(|(_, it)| it.text() == text)
    };
    let field = ui.node(ui.node(widget(editor, "stagehand-test-on_land")).parent()).parent();
    // The engine visits the last child first.
    let lists = ui.traverse_iter(field).filter_map(|(_, it)| it.cast::<DropdownList>());
    lists
        .filter_map(|list| {
            Some((list.handle(), list.items.iter().position(says)?, *list.selection))
        })
        .last()
        .unwrap()
}

impl Driver {
    fn choose(&mut self, text: &'static str) {
        self.then(move |editor| {
            let (list, at, _) = offer(text, editor);
            editor
                .engine
                .user_interfaces
                .first()
                .send(list, DropdownListMessage::Selection(Some(at)));
        });
    }
}

pub fn test_a_list() {
    let (mut driver, before) = (Driver::default(), Rc::new(RefCell::new(None)));
    driver.until_text("stagehand-bolt-Size", "48").then(|editor| {
        let item = widget(editor, "stagehand-create-Flipbook");
        editor.engine.user_interfaces.first().post(item, MenuItemMessage::Click);
    });
    driver.until("there is a flipbook", |editor| {
        graph(editor).find_by_name_from_root("Flipbook").is_some()
    });
    driver.then(|editor| {
        let node =
            graph(editor).linear_iter_mut().find(|node| node.has_script::<Fighter>()).unwrap();
        *node.try_get_script_mut::<Fighter>().unwrap().on_land = vec![
            Cue::new(Tween::by("position.y", 3.0).seconds(0.5)),
            Cue::new(kinds::Flash::default()),
            Cue::new(kinds::Shake::default()),
            Cue::new(kinds::Text::default()).after(0.1),
        ];
        let selection = Selection::new(GraphSelection::single_or_empty(node.handle()));
        editor.message_sender.do_command(ChangeSelectionCommand::new(selection));
    });
    driver.until("the list has its button", |editor| {
        widget(editor, "stagehand-test-on_land").is_some()
    });
    let noted = before.clone();
    driver.then(move |editor| {
        noted.replace(Some((
            snapshot(editor),
            graph(editor).node_count(),
            editor.engine.scenes.iter().count(),
        )));
        editor
            .engine
            .user_interfaces
            .first()
            .post(widget(editor, "stagehand-test-on_land"), ButtonMessage::Click);
    });
    driver.until("a stand-in has risen, and shows a text", |editor| {
        let has_risen =
            matches!(fighters(editor)[..], [(own, false), (copy, true)] if copy > own + 2.0);
        has_risen && widget(editor, "stagehand-feel").is_some()
    });
    driver.until("the trial has ended", |editor| matches!(fighters(editor)[..], [(_, true)]));
    driver.then(move |editor| {
        let (scene, nodes, scenes) = before.take().unwrap();
        assert_eq!(snapshot(editor).differences(&scene), [""; 0]);
        assert_eq!(
            (graph(editor).node_count(), editor.engine.scenes.iter().count()),
            (nodes, scenes)
        );
        assert!(widget(editor, "stagehand-feel").is_none());
    });
    let first_kind = |editor: &mut Editor| format!("{:?}", on_land(editor)[0].kind);
    driver.undoably(first_kind, |driver| driver.choose("Own"));
    driver.undoably(first_kind, |driver| driver.choose("Leap"));
    driver.then(|editor| editor.message_sender.send(Message::UndoCurrentSceneCommand));
    driver.until("the list shows no struct again", |editor| offer("Leap", editor).2 == Some(0));
    driver.run(new_editor(), false);
}

fn effects(editor: &mut Editor) -> &mut VfxManager {
    graph(editor).linear_iter_mut().find_map(|node| node.try_get_script_mut()).unwrap()
}

fn trail(editor: &mut Editor) -> Option<&mut Trail> {
    graph(editor).linear_iter_mut().find_map(|node| node.try_get_script_mut())
}

pub fn tune_in_play() {
    keep_links_here();
    let mut driver = Driver::default();
    driver.until_text("stagehand-bolt-Size", "48").then(|editor| {
        use_built_executor(editor);
        effects(editor).effects.iter_mut().for_each(|row| row.cap = 1);
    });
    driver.then(play).until_text("stagehand-effect-spark-Advice", "Raise its cap");
    driver.click("stagehand-tab-Effects").click("stagehand-effect-spark-apply");
    driver.until_text("stagehand-live-hint", "Effects has reached the game.");
    driver.then(|editor| {
        assert_eq!(effects(editor).effects.iter().filter(|row| row.cap > 1).count(), 1)
    });
    let bolt = "data/prefabs/bolt.rgs";
    driver.then(move |editor| editor.message_sender.send(Message::LoadScene(bolt.into())));
    driver.until("the prefab is open", |editor| trail(editor).is_some()).then(|editor| {
        *trail(editor).unwrap().width = 0.5;
        editor.message_sender.send(Message::ForceSync);
    });
    driver.until_text("stagehand-live-hint", "Width has reached the prefab");
    driver.then(|editor| editor.message_sender.send(Message::SwitchToEditMode));
    driver.until("the hint has gone", |editor| {
        !editor.engine.user_interfaces.first().node(widget(editor, "stagehand-live")).visibility()
    });
    driver.run(new_editor(), true);
}
