//! Sixfold's binary.

use clap::{Parser, Subcommand};
use sixfold::run::{self, Options};
use std::{io::Write, path::PathBuf, process::ExitCode};

/// Plays Sixfold, or checks its files.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(flatten)]
    options: Options,
    #[command(subcommand)]
    tool: Option<Tool>,
}

#[derive(Subcommand)]
enum Tool {
    /// Load every file of the project and list the mistakes
    Check,
    /// Use and reuse prefabs through a pool, and list what differs from a fresh instance
    AuditPrefab {
        #[arg(value_name = "FILE", required = true)]
        files: Vec<PathBuf>,
    },
}

fn main() -> ExitCode {
    let outcome = match Arguments::try_parse() {
        Ok(arguments) => carry_out(arguments),
        Err(help) if !help.use_stderr() => help.exit(),
        Err(error) => Err(one_line(&error)),
    };
    outcome.unwrap_or_else(|cause| {
        eprintln!("{}", cause.replace(['\n', '\r'], " "));
        ExitCode::from(2)
    })
}

/// What clap says before its usage text.
fn one_line(error: &clap::Error) -> String {
    let text = error.to_string();
    let cause = text.split("\n\n").next().unwrap_or_default();
    cause.split_whitespace().collect::<Vec<_>>().join(" ") + ". See --help."
}

fn carry_out(Arguments { mut options, tool }: Arguments) -> Result<ExitCode, String> {
    // A scene or prefab that is not where the command was run is looked for in the project.
    let (findings, all_well) = match tool {
        None => {
            let mut scene = options.override_scene.take();
            run::enter_project(
                options.paths().chain(scene.iter_mut().filter(|path| path.exists())),
            )?;
            return run::play(Options { override_scene: scene, ..options })
                .map(|()| ExitCode::SUCCESS);
        }
        Some(Tool::Check) => {
            run::enter_project(std::iter::empty())?;
            (run::check(), "No mistakes found.")
        }
        Some(Tool::AuditPrefab { mut files }) => {
            run::enter_project(files.iter_mut().filter(|path| path.exists()))?;
            (run::audit(&files)?, "Every reused instance equals a fresh one.")
        }
    };
    let text = if findings.is_empty() { all_well.to_owned() } else { findings.join("\n") };
    // The reader may have gone, as with `| head`.
    let _ = writeln!(std::io::stdout(), "{text}");
    Ok(ExitCode::from(u8::from(!findings.is_empty())))
}
