//! The flags and subcommands, and the project that they are about.

use super::Options;
use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand};
use std::path::{Path, PathBuf};

/// Plays the game, or checks its files.
#[derive(Parser)]
#[command(args_conflicts_with_subcommands = true)]
pub(super) struct Arguments<F: Args> {
    #[command(flatten)]
    pub options: Options,
    #[command(flatten)]
    pub flags: F,
    #[command(subcommand)]
    pub tool: Option<Tool<F>>,
    /// Where the command was run.
    #[arg(skip)]
    pub typed_in: PathBuf,
}

#[derive(Subcommand)]
#[allow(
    clippy::large_enum_variant,
    reason = "there is only one, and its paths are large on Windows"
)]
pub(super) enum Tool<F: Args> {
    /// Load every file of the project and list the mistakes
    Check,
    /// Use and reuse prefabs through a pool, and list what differs from a fresh instance
    AuditPrefab {
        #[arg(value_name = "FILE", required = true)]
        files: Vec<PathBuf>,
    },
    /// Play --frames N, save, load that in a new engine, run both on, and list what differs
    AuditSave {
        #[command(flatten)]
        options: Options,
        #[command(flatten)]
        flags: F,
        #[arg(long, hide = true)]
        first_run: Option<PathBuf>,
    },
    /// Start a .chart or .scxml, and print its active states at the start and after each step
    TraceChart {
        file: PathBuf,
        /// The name of an event, or +SECONDS
        #[arg(value_name = "STEP")]
        steps: Vec<String>,
    },
}

#[derive(Args)]
pub(super) struct NoFlags {}

impl<F: Args> Arguments<F> {
    /// Reads the program's arguments, and enters the project. `--help` and `--version` end the program.
    pub fn read(title: &str, version: Option<&'static str>) -> Result<Self, String> {
        let about = format!("Plays {title}, or checks its files.");
        let command =
            Self::command().name("executor").about(about).long_about(None).version(version);
        let matches = command.try_get_matches_from(super::platform::command_line());
        let mut arguments = match matches.and_then(|matches| Self::from_arg_matches(&matches)) {
            Ok(arguments) => arguments,
            Err(help) if !help.use_stderr() => help.exit(),
            Err(error) => return Err(one_line(&error)),
        };
        if cfg!(target_arch = "wasm32") {
            // A run with no window would never let go of the page.
            arguments.options.headless = false;
            return Ok(arguments);
        }
        arguments.typed_in = std::env::current_dir().unwrap_or_default();
        arguments.enter_project()?;
        Ok(arguments)
    }

    /// Makes the project the working directory: the present one if it has a `data/`, else the folder of
    /// the binary. The paths that were typed keep their meaning.
    fn enter_project(&mut self) -> Result<(), String> {
        let needs_none = matches!(self.tool, Some(Tool::TraceChart { .. }));
        if needs_none || Path::new("data").is_dir() {
            return Ok(());
        }
        let binary = std::env::current_exe().unwrap_or_default();
        let project = binary.parent().filter(|folder| folder.join("data").is_dir());
        let project = project.ok_or(
            "There is no data/ folder here or beside the program. Run it from the project.",
        )?;
        let (options, prefabs) = match &mut self.tool {
            Some(Tool::AuditSave { options, .. }) => (options, None),
            Some(Tool::AuditPrefab { files }) => (&mut self.options, Some(files.as_mut_slice())),
            _ => (&mut self.options, None),
        };
        for path in options.paths() {
            make_absolute(path)?;
        }
        // A scene or prefab that is not where the command was run is looked for in the project.
        let files = prefabs.unwrap_or(options.override_scene.as_mut_slice());
        for file in files.iter_mut().filter(|file| file.exists()) {
            make_absolute(file)?;
        }
        std::env::set_current_dir(project)
            .map_err(|error| format!("Cannot enter {}: {error}.", project.display()))
    }
}

fn make_absolute(path: &mut PathBuf) -> Result<(), String> {
    *path = std::path::absolute(&*path)
        .map_err(|error| format!("Cannot use {}: {error}.", path.display()))?;
    Ok(())
}

/// What clap says before its usage text.
fn one_line(error: &clap::Error) -> String {
    let text = error.to_string();
    let cause = text.split("\n\n").next().unwrap_or_default();
    cause.split_whitespace().collect::<Vec<_>>().join(" ") + ". See --help."
}
