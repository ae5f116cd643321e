//! Runs a test's steps inside the editor's own loop.

use fyrox::{
    core::pool::Handle,
    engine::ApplicationLoopController,
    event_loop::EventLoop,
    graph::SceneGraph,
    gui::{test::UserInterfaceTestingExtension, text::Text, UiNode},
    scene::{graph::Graph, node::Node},
};
use fyrox_build_tools::CommandDescriptor;
use fyrox_stagehand::pool::PoolManager;
use fyroxed_base::{plugin::EditorPlugin, scene::GameScene, Editor, Message, StartupData};
use std::{
    collections::VecDeque,
    path::PathBuf,
    time::{Duration, Instant},
};

/// The file whose presence says that a test reached its end.
pub const PASSED: &str = "passed";

pub const ARENA: &str = "data/scenes/arena.rgs";

/// Only so that a test that is stuck ends.
const PATIENCE: Duration = Duration::from_secs(120);

type Step = (String, Box<dyn FnMut(&mut Editor) -> bool>);

#[derive(Default)]
pub struct Driver {
    steps: VecDeque<Step>,
    step_began: Option<Instant>,
    rest: u32,
}

pub fn new_editor() -> Editor {
    let mut editor = Editor::new(Some(StartupData {
        working_directory: PathBuf::new(),
        scenes: vec![ARENA.into()],
        named_objects: false,
    }));
    fyrox_stagehand_editor::add_to(&mut editor, sixfold::Game::kit(), sixfold::run::own_checks);
    editor.add_game_plugin(sixfold::Game::default());
    editor
}

pub fn pass() -> ! {
    std::fs::write(PASSED, "").unwrap();
    std::process::exit(0)
}

impl Driver {
    pub fn until(
        &mut self,
        what: &str,
        done: impl FnMut(&mut Editor) -> bool + 'static,
    ) -> &mut Self {
        self.steps.push_back((what.to_owned(), Box::new(done)));
        self
    }

    pub fn then(&mut self, act: impl FnOnce(&mut Editor) + 'static) -> &mut Self {
        let mut act = Some(act);
        self.until("a step", move |editor| act.take().map(|act| act(editor)).is_some())
    }

    pub fn until_text(&mut self, name: &'static str, start: &'static str) -> &mut Self {
        self.until(&format!("{name} says {start}"), move |editor| {
            text(editor, name).is_some_and(|text| text.starts_with(start))
        })
    }

    /// Clicks a widget with the pointer.
    pub fn click(&mut self, name: &'static str) -> &mut Self {
        self.until(&format!("{name} can be clicked"), move |editor| {
            let (widget, ui) = (widget(editor, name), editor.engine.user_interfaces.first_mut());
            let shown = ui.try_get_node(widget).ok().filter(|widget| widget.is_globally_visible());
            shown
                .map(|widget| widget.screen_bounds().center())
                .map(|middle| ui.click(middle))
                .is_some()
        })
    }

    pub fn run(self, mut editor: Editor, windowed: bool) {
        editor.add_editor_plugin(self);
        if windowed {
            editor.run(EventLoop::new().unwrap());
        } else {
            editor.engine.user_interfaces.first_mut().set_screen_size([1600.0, 900.0].into());
            editor.run_headless();
        }
    }
}

impl EditorPlugin for Driver {
    fn on_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        // A few frames after each step let its messages and commands take effect.
        if self.rest > 0 {
            return self.rest -= 1;
        }
        let Some((what, step)) = self.steps.front_mut() else { pass() };
        assert!(
            self.step_began.get_or_insert_with(Instant::now).elapsed() < PATIENCE,
            "it never happened that {what}"
        );
        if step(editor) {
            self.steps.pop_front();
            (self.step_began, self.rest) = (None, 3);
        }
    }

    fn is_in_preview_mode(&self, _: &Editor) -> bool {
        true
    }
}

pub fn widget(editor: &Editor, name: &str) -> Handle<UiNode> {
    editor.engine.user_interfaces.first().find_handle_by_name_from_root(name)
}

pub fn text(editor: &Editor, name: &str) -> Option<String> {
    Some(
        editor
            .engine
            .user_interfaces
            .first()
            .try_get_of_type::<Text>(widget(editor, name))
            .ok()?
            .text(),
    )
}

pub fn game_scene(editor: &Editor) -> &GameScene {
    editor.scenes.current_scene_entry_ref().controller.downcast_ref().unwrap()
}

pub fn graph(editor: &mut Editor) -> &mut Graph {
    let scene = game_scene(editor).scene;
    &mut editor.engine.scenes[scene].graph
}

pub fn pools_node(editor: &mut Editor) -> Handle<Node> {
    graph(editor).find_handle_by_name_from_root("Pools")
}

pub fn manager(editor: &mut Editor) -> &mut PoolManager {
    let node = pools_node(editor);
    graph(editor).try_get_script_of_mut(node).unwrap()
}

/// The report of a headless run of the bot in the project.
pub fn bot_report(file: &str) -> serde_json::Value {
    let words =
        ["--headless", "--autoplay", "--seed", "1", "--save-dir", "saves", "--report", file];
    assert!(std::process::Command::new(executor()).args(words).status().unwrap().success());
    serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap()
}

pub fn executor() -> PathBuf {
    let path = PathBuf::from(env!("CARGO_BIN_EXE_editor"))
        .with_file_name(format!("executor{}", std::env::consts::EXE_SUFFIX));
    assert!(path.exists(), "the executor is not built: run the tests of the whole workspace");
    path
}

/// Play runs the executor that is already built, with the bot playing as fast as it can.
pub fn use_built_executor(editor: &mut Editor) {
    let command = |words: &str| CommandDescriptor {
        command: executor().display().to_string(),
        args: words.split(' ').map(str::to_owned).collect(),
        skip_passthrough_marker: true,
        environment_variables: Vec::new(),
    };
    let profile = &mut editor.settings.build.profiles[0];
    profile.build_commands = vec![command("--version")];
    profile.run_command =
        command("--headless --autoplay --seed 1 --frames 50000000 --save-dir saves");
}

pub fn play(editor: &mut Editor) {
    editor.message_sender.send(Message::SwitchToBuildMode { play_after_build: true });
}

/// Puts the folder of each Play's link below `links`.
pub fn keep_links_here() {
    std::fs::create_dir("links").unwrap();
    std::env::set_var("TMPDIR", std::path::absolute("links").unwrap());
}

/// What the game last told the editor.
pub fn figures_from_game() -> serde_json::Value {
    let mut folders = std::fs::read_dir("links").unwrap().flatten();
    let message = folders.find_map(|folder| std::fs::read(folder.path().join("game.json")).ok());
    let message = serde_json::from_slice::<serde_json::Value>(&message.unwrap_or_default());
    message.unwrap_or_default()["body"].take()
}
