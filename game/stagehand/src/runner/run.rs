//! One run of a game, as the game sees it.

use super::Options;
use crate::{shared::Shared, Stagehand};
use serde::Serialize;
use serde_json::{json, Value};
use std::{
    cell::RefMut,
    path::{Path, PathBuf},
};

/// What the command line asked for, and the game's part in the report. A clone is the same run.
/// Scripts get it as a service.
///
/// ```
/// use fyrox_stagehand::{prelude::*, runner::Run};
///
/// fn note_score(score: u32, ctx: &mut ScriptContext) -> GameResult {
///     let run = ctx.service::<Run>()?;
///     run.borrow().report("score", score);
///     run.borrow().hash("score", score);
///     Ok(())
/// }
/// ```
#[derive(Debug, Clone)]
pub struct Run(Shared<State>);

#[derive(Default)]
pub(super) struct State {
    pub options: Options,
    pub save_folder: Option<PathBuf>,
    /// The level that the command line names.
    pub level: Option<PathBuf>,
    /// A level is on its way without which the run cannot begin.
    pub awaits_level: bool,
    pub is_counting: bool,
    pub is_ending: bool,
    /// The game ends the run by itself.
    pub has_own_end: bool,
    pub failure: Option<String>,
    pub reported: serde_json::Map<String, Value>,
    /// In the order in which they were first given.
    pub hashed: Vec<(String, Value)>,
}

impl Run {
    pub(super) fn new(options: Options, name: &str, kit: &Stagehand) -> Self {
        let run = Self(Shared::default());
        let mut state = run.state();
        state.save_folder = options.save_dir.clone().or_else(|| crate::save::user_data_dir(name));
        state.level = options.override_scene.clone().filter(|path| is_level(path, kit));
        state.options = options;
        drop(state);
        run
    }

    /// The flags.
    pub fn options(&self) -> Options {
        self.state().options.clone()
    }

    /// The seed of a run that may be compared with another: the one given, or 0 with `--headless`,
    /// `--replay` or `--record`. Any run's seed is `kit.random.seed()`.
    pub fn fixed_seed(&self) -> Option<u64> {
        self.state().options.fixed_seed()
    }

    /// `--save-dir`, or else the platform's folder for the game's data, if there is one.
    pub fn save_folder(&self) -> Option<PathBuf> {
        self.state().save_folder.clone()
    }

    /// The level that `--override-scene` names. The boot scene and a `.ui` file count as none.
    pub fn level(&self) -> Option<PathBuf> {
        self.state().level.clone()
    }

    /// For a game that loads its first level itself: if the next one fails, so does the run.
    pub fn await_level(&self) {
        self.state().awaits_level = true;
    }

    /// Whether that level has yet to be ready.
    pub fn is_awaiting_level(&self) -> bool {
        self.state().awaits_level
    }

    /// Whether this update is a frame that counts: nothing is loading, and the run is not ending.
    pub fn is_counting(&self) -> bool {
        let state = self.state();
        state.is_counting && !state.is_ending
    }

    /// Keeps a headless run going after its replay has ended, until [`Self::quit`] or `--frames`.
    pub fn outlast_replay(&self) {
        self.state().has_own_end = true;
    }

    /// Ends the run: it saves, and writes the files that were asked for.
    pub fn quit(&self) {
        self.state().is_ending = true;
    }

    /// Ends the run with exit code 2, and this line. The first failure is the one that is told.
    pub fn fail(&self, cause: impl Into<String>) {
        let mut state = self.state();
        state.is_ending = true;
        state.failure.get_or_insert_with(|| cause.into());
    }

    /// Whether the run is about to end. A plugin's `update` and `on_os_event` see this while the scenes
    /// are still there, so that is the time to report what costs too much to report in every frame.
    pub fn is_ending(&self) -> bool {
        self.state().is_ending
    }

    /// Sets a key of the report. The runner's own keys cannot be replaced.
    pub fn report(&self, key: &str, value: impl Serialize) {
        let value = to_json(value);
        self.state().reported.insert(key.to_owned(), value);
    }

    /// Sets a part of the game's state that goes into the report's `state_hash`.
    pub fn hash(&self, name: &str, value: impl Serialize) {
        let value = to_json(value);
        let hashed = &mut self.state().hashed;
        match hashed.iter_mut().find(|(known, _)| known == name) {
            Some(entry) => entry.1 = value,
            None => hashed.push((name.to_owned(), value)),
        }
    }

    pub(super) fn note(&self, result: Result<(), String>) {
        if let Err(cause) = result {
            self.fail(cause);
        }
    }

    pub(super) fn outcome(&self) -> Result<(), String> {
        self.state().failure.clone().map_or(Ok(()), Err)
    }

    pub(super) fn state(&self) -> RefMut<'_, State> {
        self.0.borrow_mut()
    }
}

fn to_json(value: impl Serialize) -> Value {
    serde_json::to_value(value).unwrap_or_else(|error| json!({"error": error.to_string()}))
}

/// The editor's Play names whatever is open.
fn is_level(path: &Path, kit: &Stagehand) -> bool {
    let boot = kit.levels.boot_scene().and_then(|boot| boot.canonicalize().ok());
    let is_boot = boot.is_some() && path.canonicalize().ok() == boot;
    let is_screen = path.is_file() && path.extension().is_some_and(|extension| extension == "ui");
    !is_boot && !is_screen
}
