//! The Fyrox editor, with Sixfold and the kit linked in.

use fyrox::event_loop::EventLoop;
use fyroxed_base::{Editor, StartupData};
use std::{path::PathBuf, process::ExitCode};

/// Opened when the command line names no scene.
const FIRST_SCENE: &str = "data/scenes/arena.rgs";

fn main() -> ExitCode {
    let mut scenes: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    scenes.extend(scenes.is_empty().then(|| FIRST_SCENE.into()));
    if let Some(missing) = scenes.iter().find(|scene| !scene.is_file()) {
        eprintln!(
            "There is no file {}. Run the editor from the project's folder.",
            missing.display()
        );
        return ExitCode::from(2);
    }
    let Ok(event_loop) = EventLoop::new() else {
        eprintln!("Cannot open a window: there is no display.");
        return ExitCode::from(2);
    };
    fyrox_stagehand_editor::start_from_project_settings();
    let mut editor = Editor::new(Some(StartupData {
        working_directory: PathBuf::new(),
        scenes,
        named_objects: false,
    }));
    fyrox_stagehand_editor::add_to(&mut editor, sixfold::Game::kit(), sixfold::run::own_checks);
    editor.add_game_plugin(sixfold::Game::default());
    editor.run(event_loop);
    ExitCode::SUCCESS
}
