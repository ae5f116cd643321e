//! The `stagehand` command, which makes a Fyrox project with the kit in it, and exports it for the web.

mod destination;
mod files;
mod kit;
mod lock;
mod manifests;
mod name;
mod plugins;
mod starter;
mod template;
mod web;

use clap::{Args, Parser};
use destination::Destination;
use kit::Kit;
use signal_hook::consts::{SIGINT, SIGTERM};
use starter::{Style, Template};
use std::{
    io::Write,
    path::PathBuf,
    process::ExitCode,
    sync::{
        atomic::{AtomicBool, Ordering},
        Arc,
    },
};

/// The error is one line for the user.
type Result<T> = std::result::Result<T, String>;

/// Tools for Stagehand, a gameplay kit for the Fyrox engine.
#[derive(Parser)]
#[command(version)]
enum Command {
    /// Make a Fyrox project with the kit, its editor panels and a starter scene
    New(New),
    /// Build the project in this folder for browsers, as files for a static host
    Web(web::Web),
}

#[derive(Args)]
struct New {
    /// The project's folder, new or empty. Its last part names the game's crate
    name: PathBuf,
    /// What the project starts with
    #[arg(long, value_enum, default_value = "plain")]
    template: Template,
    /// The kind of the plain starter's scene
    #[arg(long, value_enum, default_value = "3d")]
    style: Style,
    /// Take the kit from this checkout [default: the source that this command was built from]
    #[arg(long, value_name = "DIR", conflicts_with_all = ["kit_git", "kit_rev"])]
    kit_path: Option<PathBuf>,
    /// Take the kit from this git repository
    #[arg(long, value_name = "URL")]
    kit_git: Option<String>,
    /// The commit or tag to take from --kit-git
    #[arg(long, value_name = "REV", requires = "kit_git")]
    kit_rev: Option<String>,
}

fn main() -> ExitCode {
    let outcome = match Command::try_parse() {
        Ok(Command::New(new)) => make(new),
        Ok(Command::Web(web)) => web::make(web),
        Err(help) if !help.use_stderr() || std::env::args_os().len() == 1 => help.exit(),
        Err(error) => Err(one_line(&error)),
    };
    match outcome {
        Ok(next_steps) => {
            // The reader may have gone, as with `| head`.
            let _ = writeln!(std::io::stdout(), "{next_steps}");
            ExitCode::SUCCESS
        }
        Err(cause) => {
            eprintln!("{}", cause.replace(['\n', '\r'], " "));
            ExitCode::from(2)
        }
    }
}

/// What clap says before its usage text.
fn one_line(error: &clap::Error) -> String {
    let text = error.to_string();
    let cause = text.split("\n\n").next().unwrap_or_default();
    cause.split_whitespace().collect::<Vec<_>>().join(" ") + ". See --help."
}

/// Makes the project, and returns what to tell the user.
fn make(new: New) -> Result<String> {
    if new.template == Template::Survivor && new.style == Style::Flat {
        return Err("The survivor is a 3D game. Leave out --style 2d.".into());
    }
    let destination = Destination::check(&new.name)?;
    let name = name::crate_name(&destination.name())?;
    let kit = Kit::choose(new.kit_path, new.kit_git, new.kit_rev)?;

    // Dying on the spot would leave the temporary folder behind.
    let interrupted = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, interrupted.clone())
            .map_err(|error| format!("Cannot listen for Ctrl-C: {error}."))?;
    }
    destination.fill(|scratch| {
        let project = template::generate(scratch, &name, new.style).and_then(|project| {
            manifests::add_kit(&project, &kit)?;
            plugins::add_kit(&project)?;
            starter::copy(&project, &name, new.template, new.style)?;
            Ok(project)
        });
        if interrupted.load(Ordering::Relaxed) {
            return Err("Interrupted. No project was made.".into());
        }
        project
    })?;

    let folder = shell_word(&new.name.to_string_lossy());
    Ok(format!(
        "Made {name}, with the kit from {kit}.

  cd {folder}
  cargo run -p editor     # edit
  cargo run -p executor   # play
  cargo test -p {name}

The first build compiles the engine, and takes a while. README.md says where to start."
    ))
}

fn cargo_did_not_start(error: std::io::Error) -> String {
    format!("Cannot run cargo: {}. Install Rust from https://rustup.rs.", error.kind())
}

fn shell_word(text: &str) -> String {
    if text.chars().all(|letter| letter.is_alphanumeric() || "_-./\\:".contains(letter)) {
        text.to_owned()
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}
