//! Runs Fyrox's own project template.

use crate::{files, starter::Style, Result};
use std::{
    path::{Path, PathBuf},
    process::Command,
};

/// Makes a stock project inside `scratch`, and returns its folder.
pub fn generate(scratch: &Path, name: &str, style: Style) -> Result<PathBuf> {
    check_cargo()?;
    // The template runs `cargo init`, which adds to the nearest workspace above. Let it be this one.
    files::write(&scratch.join("Cargo.toml"), "[workspace]\n")?;
    // Like `cargo new`, start no repository inside another.
    let in_repository = dunce::canonicalize(scratch)
        .is_ok_and(|path| path.ancestors().any(|folder| folder.join(".git").exists()));
    let vcs = if in_repository { "none" } else { "git" };
    fyrox_template_core::init_project(scratch, name, style.word(), vcs, false).map_err(
        |cause| format!("Fyrox's template failed: {cause}. See whether `cargo init` works here."),
    )?;
    let project = scratch.join(name);
    files::write(&project.join(".gitignore"), "/target\n*.log\n/settings.ron\n")?;
    // The editor writes LF on every system.
    files::write(&project.join(".gitattributes"), "* text=auto eol=lf\n")?;
    Ok(project)
}

/// The template does not say that it is Cargo which is missing or broken.
fn check_cargo() -> Result<()> {
    let output =
        Command::new("cargo").arg("--version").output().map_err(crate::cargo_did_not_start)?;
    if output.status.success() {
        return Ok(());
    }
    let said = String::from_utf8_lossy(&output.stderr);
    Err(format!("`cargo --version` failed: {}", said.lines().next().unwrap_or("it gave no cause.")))
}
