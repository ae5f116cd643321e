//! What Play has found, through builds, another scene and a restart of the editor.

use crate::{designing::is_docked, driver::*, STAGE_VARIABLE};
use fyrox::gui::window::WindowMessage;
use fyroxed_base::{Editor, Message, Mode};
use std::{fs, process::Command};

/// The stage that a second editor runs in the same project.
pub const AFTER_RESTART: &str = "after a restart";

/// A copy has the same nodes, with the same ids.
const TWIN: &str = "data/scenes/twin.rgs";

fn peak(editor: &Editor) -> String {
    text(editor, "stagehand-bolt-Peak").unwrap_or_default()
}

impl Driver {
    fn open(&mut self, scene: &'static str) -> &mut Self {
        self.then(move |editor| editor.message_sender.send(Message::LoadScene(scene.into())));
        self.until("the scene is open", move |editor| {
            editor.scenes.current_scene_entry_ref().path == Some(scene.into())
        })
    }

    fn build(&mut self, flag: &'static str) -> &mut Self {
        self.then(move |editor| {
            editor.settings.build.profiles[0].build_commands[0].args = vec![flag.to_owned()];
            editor.message_sender.send(Message::SwitchToBuildMode { play_after_build: false });
        });
        self.until("the build has ended", |editor| !matches!(editor.mode, Mode::Build { .. }))
    }
}

pub fn play_build_and_restart() {
    keep_links_here();
    fs::copy(ARENA, TWIN).unwrap();
    fs::create_dir("saves").unwrap();
    fs::write("saves/config.json", r#"{"stray": 1}"#).unwrap();
    let mut driver = Driver::default();
    driver.until_text("stagehand-bolt-Size", "48").then(|editor| {
        let camera = game_scene(editor).camera_controller.pivot;
        graph(editor)[camera].local_transform_mut().offset([1.0, 2.0, 3.0].into());
    });
    driver.then(use_built_executor).then(play);
    driver.until("bolts have flown", |editor| peak(editor).parse::<u32>().unwrap_or(0) > 0);
    driver.until_text("stagehand-problem", "During Play: warning: ");
    for (flag, size) in [("--version", 31), ("--fail", 32)] {
        driver.build(flag).then(move |editor| {
            assert!(matches!(editor.mode, Mode::Play { .. }) && !peak(editor).is_empty());
            manager(editor).groups[1].pools[0].size = size;
        });
        driver.until("the game listens", move |_| figures_from_game()["pools"][1]["size"] == size);
    }
    driver.then(|editor| editor.message_sender.send(Message::SwitchToEditMode));
    driver.until("Play has stopped", |editor| editor.mode.is_edit()).then(|editor| {
        assert!(fs::read(ARENA).unwrap() == fs::read(TWIN).unwrap(), "Play has changed the scene");
        fs::write("peak", peak(editor)).unwrap();
    });
    driver.build("--fail").open(TWIN).until("it has no figures", |editor| peak(editor).is_empty());
    driver.then(use_built_executor).then(play).until("it has", |editor| !peak(editor).is_empty());
    driver.then(|editor| editor.message_sender.send(Message::SwitchToEditMode));
    driver.press("stagehand-clear").until("they are gone", |editor| peak(editor).is_empty());
    driver.then(|editor| {
        let window = widget(editor, "Stagehand");
        editor.engine.user_interfaces.first().send(window, WindowMessage::Close);
    });
    driver.until("the layout is written", |_| {
        let layout = fs::read(".stagehand/layout.json").unwrap_or_default();
        let layout: serde_json::Value = serde_json::from_slice(&layout).unwrap_or_default();
        layout["floating_windows"].to_string().contains("Stagehand")
    });
    driver.then(|_| {
        assert_eq!(fs::read_to_string(".stagehand/.gitignore").unwrap(), "*\n");
        let mut second = Command::new(std::env::current_exe().unwrap());
        assert!(second.env(STAGE_VARIABLE, AFTER_RESTART).status().unwrap().success());
    });
    driver.run(new_editor(), false);
}

pub fn after_restart() {
    let mut driver = Driver::default();
    driver.until("the peak is back", |editor| {
        peak(editor).parse::<u32>().ok() >= fs::read_to_string("peak").unwrap().parse().ok()
    });
    driver.then(|editor| assert!(!is_docked(editor)));
    driver.run(new_editor(), false);
}
