//! The `audit-save` subcommand. A game's `main` sets up one engine, so the second is another process of
//! the same program.

use super::{HeadlessRun, Options};
use crate::testing::save_audit::{self, Trace};
use std::{
    fs::{self, File},
    io::{BufWriter, Write},
    path::{Path, PathBuf},
    process::{Command, ExitCode},
};

const TRACE: &str = "trace.json";

/// `first_run` is the folder of the first process, in the second. `typed_in` is where the command was run.
pub(super) fn run(
    options: Options,
    first_run: Option<PathBuf>,
    typed_in: &Path,
    start: impl FnOnce(Options) -> Result<HeadlessRun, String>,
) -> Result<ExitCode, String> {
    let failure = |error: std::io::Error| format!("The audit cannot go on: {error}.");
    let Some(folder) = first_run else {
        let folder = save_audit::scratch_folder()?;
        let trace = save_audit::play_and_save(options, folder.path(), start)?;
        let status = write_trace(&trace, folder.path()).and_then(|()| {
            let mut second = Command::new(std::env::current_exe()?);
            second.args(std::env::args_os().skip(1)).arg("--first-run").arg(folder.path());
            second.current_dir(typed_in).status()
        });
        return Ok(ExitCode::from(status.map_err(failure)?.code().unwrap_or(2) as u8));
    };
    let trace = fs::read(folder.join(TRACE)).map_err(failure)?;
    let trace = serde_json::from_slice(&trace).map_err(|error| failure(error.into()))?;
    let lines = save_audit::load_and_compare(options, &folder, trace, start)?;
    let all_well = "The loaded game goes on as the saved one does.";
    let text = if lines.is_empty() { all_well.to_owned() } else { lines.join("\n") };
    // The reader may have gone, as with `| head`.
    let _ = writeln!(std::io::stdout(), "{text}");
    Ok(ExitCode::from(u8::from(!lines.is_empty())))
}

fn write_trace(trace: &Trace, folder: &Path) -> std::io::Result<()> {
    let mut file = BufWriter::new(File::create(folder.join(TRACE))?);
    serde_json::to_writer(&mut file, trace)?;
    file.flush()
}
