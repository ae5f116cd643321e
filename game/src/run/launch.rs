//! Starting an engine with the game in it.

use super::{
    session::{is_loading, Ending},
    Options, Session,
};
use crate::Game;
use fyrox::{
    dpi::LogicalSize,
    engine::{executor::Executor, Engine, GraphicsContextParams},
    event_loop::EventLoop,
    window::WindowAttributes,
};
use fyrox_stagehand::{testing::Headless, Stagehand};
use std::{
    path::{Path, PathBuf},
    time::Duration,
};

/// Makes the project the working directory: the present one if it has a `data/`, else the folder of
/// the binary. `typed` paths keep their meaning.
pub fn enter_project<'a>(typed: impl Iterator<Item = &'a mut PathBuf>) -> Result<(), String> {
    if Path::new("data").is_dir() {
        return Ok(());
    }
    let beside = std::env::current_exe().ok().and_then(|binary| Some(binary.parent()?.to_owned()));
    let project = beside.filter(|folder| folder.join("data").is_dir());
    let project = project
        .ok_or("There is no data/ folder here or beside the program. Run it from the project.")?;
    for path in typed {
        *path = std::path::absolute(&*path)
            .map_err(|error| format!("Cannot use {}: {error}.", path.display()))?;
    }
    std::env::set_current_dir(&project)
        .map_err(|error| format!("Cannot enter {}: {error}.", project.display()))
}

fn add_game(engine: &mut Engine, kit: &Stagehand, session: Session) {
    engine.add_plugin(kit.clone());
    let input = session.input.clone();
    engine.add_plugin(Game { session: Some(session), ..Game::default() });
    // Last, so that what the bot sends acts in the same frame.
    engine.add_plugin(input);
}

/// Plays until the game quits. The error is a line for the user.
pub fn play(options: Options) -> Result<(), String> {
    if options.headless {
        let mut run = Run::new(options)?;
        while run.step() {}
        return run.finish();
    }
    let kit = Game::kit();
    let (session, ending) = Session::new(options, &kit)?;
    let event_loop = EventLoop::new()
        .map_err(|_| "Cannot open a window: there is no display. Try --headless.")?;
    let window_attributes = WindowAttributes::default()
        .with_title("Sixfold")
        .with_inner_size(LogicalSize::new(1280, 720))
        .with_min_inner_size(LogicalSize::new(400, 300));
    let mut executor = Executor::from_params(
        Some(event_loop),
        GraphicsContextParams { window_attributes, ..Default::default() },
    );
    // Steps stay fixed however slow the machine is, so that a recording plays back the same.
    executor.set_throttle_frame_interval(usize::MAX);
    // The stock watcher walks the whole project, and nothing reads it. The session has its own.
    executor.set_resource_hot_reloading_enabled(false);
    add_game(&mut executor, &kit, session);
    executor.run();
    ending.take()
}

/// A headless run of the game, stepped by its owner. The working directory must be the project.
pub struct Run {
    /// The engine.
    pub headless: Headless,
    /// The kit's services.
    pub kit: Stagehand,
    ending: Ending,
}

impl Run {
    /// Sets up a run. The error is a line for the user.
    pub fn new(options: Options) -> Result<Self, String> {
        let (mut headless, kit) = (Headless::default(), Game::kit());
        let (session, ending) = Session::new(Options { headless: true, ..options }, &kit)?;
        add_game(&mut headless.engine, &kit, session);
        headless.open_project();
        Ok(Self { headless, kit, ending })
    }

    /// Takes one step, and waits for any loading that follows it. Returns whether the game goes on.
    pub fn step(&mut self) -> bool {
        self.headless.step();
        while is_loading(&self.kit) && self.headless.is_running() {
            std::thread::sleep(Duration::from_micros(200));
            self.headless.step();
        }
        self.headless.is_running()
    }

    fn game(&mut self) -> Option<&mut Game> {
        self.headless.engine.plugins_mut().iter_mut().find_map(|plugin| plugin.cast_mut::<Game>())
    }

    /// Adds input for the next step.
    pub fn send(&mut self, event: crate::input::InputEvent) {
        if let Some(session) = self.game().and_then(|game| game.session.as_ref()) {
            session.input.send(event);
        }
    }

    /// Adds the input that flies the player towards a body of the galaxy in the next step. False once
    /// the player has alighted there.
    pub fn steer(&mut self, body: cubeworld::space::Reference) -> bool {
        let events = self.game().and_then(|game| game.shared.galaxy.steer(body, 1.0 / 60.0));
        events.map(|events| events.into_iter().for_each(|event| self.send(event))).is_some()
    }

    /// The report's `galaxy`, as it is now.
    pub fn galaxy(&mut self) -> serde_json::Value {
        self.game().map(|game| game.shared.galaxy.report()).unwrap_or_default()
    }

    /// Saves, and writes the files that were asked for.
    pub fn finish(self) -> Result<(), String> {
        drop(self.headless);
        self.ending.take()
    }
}
