//! Starting an engine with the game in it.

use super::{
    command_line::{Arguments, NoFlags, Tool},
    platform,
    session::{Session, SessionPlugin},
    HeadlessRun, Options, Run, Stepper,
};
use crate::{
    input::{Action, Bindings, Input},
    save::SaveLayout,
    testing::{audit_files, check_project, Complaints, Headless, OwnChecks},
    Stagehand,
};
use fyrox::{
    engine::{executor::Executor, Engine, GraphicsContextParams},
    event_loop::EventLoop,
};
use serde::{Deserialize, Serialize};
use std::{io::Write, path::PathBuf, process::ExitCode};

pub(super) type IsLoading = fn(&Stagehand) -> bool;

/// The actions of a game that has none. Its replays still click, drag, scroll and give.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum NoActions {}

impl Action for NoActions {
    const ALL: &'static [Self] = &[];
}

/// What a game adds its plugins to. The kit comes before them, and the input after.
#[non_exhaustive]
pub struct Setup<'a, A: Action> {
    /// The engine.
    pub engine: &'a mut Engine,
    /// The kit's services.
    pub kit: Stagehand,
    /// The game's input.
    pub input: Input<A>,
    /// The run. `check` and `audit-prefab` have none: they only need the scripts to be registered.
    pub run: Option<Run>,
}

/// Describes a game, and runs it as the command line asks. See the [module](super) for an example.
pub struct Runner<A: Action = NoActions> {
    game: Description,
    bindings: Bindings<A>,
}

/// What does not depend on the game's actions.
pub(super) struct Description {
    title: String,
    version: Option<&'static str>,
    own_checks: OwnChecks,
    pub kit: Stagehand,
    pub first_level: Option<PathBuf>,
    pub saves: Option<SaveLayout>,
    pub is_loading: IsLoading,
    pub always_resumes: bool,
}

impl Runner {
    /// A game with this window title. The title also names its folder of saves: in lower case, and
    /// with only its letters, digits, `_` and `-`.
    pub fn new(title: &str, kit: Stagehand) -> Self {
        let game = Description {
            title: title.to_owned(),
            version: None,
            own_checks: |_, _| Vec::new(),
            kit,
            first_level: None,
            saves: None,
            always_resumes: false,
            is_loading: |kit| kit.levels.is_busy(),
        };
        Self { game, bindings: Bindings::default() }
    }
}

impl<A: Action> Runner<A> {
    /// Gives the game actions, which start with these bindings.
    pub fn with_bindings<B: Action>(self, bindings: Bindings<B>) -> Runner<B> {
        Runner { game: self.game, bindings }
    }

    /// What `--version` prints.
    #[must_use]
    pub fn with_version(mut self, version: &'static str) -> Self {
        self.game.version = Some(version);
        self
    }

    /// Loads this level at the start, or the one that `--override-scene` names.
    #[must_use]
    pub fn with_first_level(mut self, path: impl Into<PathBuf>) -> Self {
        self.game.first_level = Some(path.into());
        self
    }

    /// Opens the slot that the Saves Menu last chose, or else slot 1, at the start. After a hot reload it
    /// opens the current slot again.
    #[must_use]
    pub fn with_saves(mut self, layout: SaveLayout) -> Self {
        self.game.saves = Some(layout);
        self
    }

    /// Starts as `--resume` does, unless `--override-scene` names a level. It is for a game with no menu.
    #[must_use]
    pub fn with_resume(mut self) -> Self {
        self.game.always_resumes = true;
        self
    }

    /// Adds the game's own findings to `check`.
    #[must_use]
    pub fn with_checks(mut self, own_checks: OwnChecks) -> Self {
        self.game.own_checks = own_checks;
        self
    }

    /// Says when the game is loading, in place of `kit.levels.is_busy()`. Such frames are not counted
    /// and get no input, so that replays do not depend on the disk's speed.
    #[must_use]
    pub fn with_loading_test(mut self, is_loading: fn(&Stagehand) -> bool) -> Self {
        self.game.is_loading = is_loading;
        self
    }

    /// Does what the command line asks. `add_game` adds the game's plugins; its error is a line for the user.
    /// In a browser it returns at once, and the game runs on.
    pub fn main(self, add_game: impl FnOnce(Setup<A>) -> Result<(), String>) -> ExitCode {
        self.main_with_flags(|setup, NoFlags {}| add_game(setup))
    }

    /// Like [`Self::main`], for a game that has flags of its own.
    pub fn main_with_flags<F: clap::Args>(
        self,
        add_game: impl FnOnce(Setup<A>, F) -> Result<(), String>,
    ) -> ExitCode {
        let outcome = Arguments::<F>::read(&self.game.title, self.game.version).and_then(|given| {
            let (tool, flags) = (given.tool, given.flags);
            match tool {
                Some(Tool::AuditSave { options, flags, first_run }) => {
                    let start = |options| self.headless(options, |setup| add_game(setup, flags));
                    super::audit_save::run(options, first_run, &given.typed_in, start)
                }
                Some(Tool::Check) => self.check(None, |setup| add_game(setup, flags)),
                Some(Tool::AuditPrefab { files }) => {
                    self.check(Some(files), |setup| add_game(setup, flags))
                }
                Some(Tool::TraceChart { file, steps }) => super::trace_chart::print(&file, &steps),
                None => self
                    .play(given.options, |setup| add_game(setup, flags))
                    .map(|()| ExitCode::SUCCESS),
            }
        });
        outcome.unwrap_or_else(|cause| {
            platform::complain(&cause.replace(['\n', '\r'], " "));
            platform::announce_end(Some(&cause));
            ExitCode::from(2)
        })
    }

    /// Sets up a headless run for a test to step. The working directory must be the project.
    pub fn headless(
        self,
        mut options: Options,
        add_game: impl FnOnce(Setup<A>) -> Result<(), String>,
    ) -> Result<HeadlessRun, String> {
        options.headless = true;
        let (kit, is_loading) = (self.game.kit.clone(), self.game.is_loading);
        let session =
            Session::new(folder_name(&self.game.title), self.game, self.bindings, options)?;
        let mut headless = Headless::default();
        let run = install(session, &mut headless.engine, add_game)?;
        headless.open_project();
        Ok(HeadlessRun { headless, kit, stepper: Stepper { run, is_loading } })
    }

    fn play(
        self,
        options: Options,
        add_game: impl FnOnce(Setup<A>) -> Result<(), String>,
    ) -> Result<(), String> {
        if options.headless {
            let mut run = self.headless(options, add_game)?;
            while run.step() {}
            return run.finish();
        }
        let window_attributes = platform::window().with_title(&self.game.title);
        let session =
            Session::new(folder_name(&self.game.title), self.game, self.bindings, options)?;
        let event_loop = EventLoop::new()
            .map_err(|_| "Cannot open a window: there is no display. Try --headless.")?;
        let mut executor = Executor::from_params(
            Some(event_loop),
            GraphicsContextParams { window_attributes, ..Default::default() },
        );
        // Steps stay fixed however slow the machine is, so that a recording plays back the same.
        executor.set_throttle_frame_interval(usize::MAX);
        // The stock watcher walks the whole project, and nothing reads it. The session has its own.
        executor.set_resource_hot_reloading_enabled(false);
        platform::open_files(&executor.resource_manager)?;
        let run = install(session, &mut executor, add_game)?;
        platform::list_files(&executor.resource_manager)?;
        executor.run();
        run.outcome()
    }

    /// Audits `prefabs`, or with none, checks the project.
    fn check(
        self,
        prefabs: Option<Vec<PathBuf>>,
        add_game: impl FnOnce(Setup<A>) -> Result<(), String>,
    ) -> Result<ExitCode, String> {
        // The findings say it all, so the log is only silenced.
        Complaints::listen();
        let kit = self.game.kit;
        // An audit steps the engine, and must not start the game.
        kit.levels.forget_boot_scene();
        let input = Input::new(&kit, self.bindings);
        let mut run = Headless::default().with_plugin(kit.clone());
        add_game(Setup { engine: &mut run.engine, kit, input: input.clone(), run: None })?;
        run.engine.add_plugin(input);
        run.open_project_read_only();
        let (findings, all_well) = match prefabs {
            None => (check_project(&run, self.game.own_checks), "No mistakes found."),
            Some(files) => {
                (audit_files(&mut run, &files)?, "Every reused instance equals a fresh one.")
            }
        };
        let text = if findings.is_empty() { all_well.to_owned() } else { findings.join("\n") };
        // The reader may have gone, as with `| head`.
        let _ = writeln!(std::io::stdout(), "{text}");
        Ok(ExitCode::from(u8::from(!findings.is_empty())))
    }
}

/// Adds every plugin of a run, in their order.
fn install<A: Action>(
    session: Session<A>,
    engine: &mut Engine,
    add_game: impl FnOnce(Setup<A>) -> Result<(), String>,
) -> Result<Run, String> {
    let (kit, input, run) = (session.game.kit.clone(), session.input.clone(), session.run.clone());
    let (before_game, after_game) = SessionPlugin::pair(session);
    engine.add_plugin(kit.clone());
    engine.add_plugin(before_game);
    add_game(Setup { engine, kit, input: input.clone(), run: Some(run.clone()) })?;
    engine.add_plugin(after_game);
    // Last, so that what a bot sends acts in the same frame.
    engine.add_plugin(input);
    Ok(run)
}

/// A title as the name of a folder, on any platform.
fn folder_name(title: &str) -> String {
    title.to_lowercase().replace(|c: char| !c.is_alphanumeric() && c != '_' && c != '-', "")
}

#[cfg(test)]
mod tests {
    #[test]
    fn any_title_names_one_folder() {
        let names = ["my_game", "Île 2: Up/Down?", "../Sixfold"].map(super::folder_name);
        assert_eq!(names, ["my_game", "île2updown", "sixfold"]);
    }
}
