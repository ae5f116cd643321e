//! Compiling the game for a browser, and making the JavaScript that loads it.

use crate::{files, Result};
use std::{
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

const TARGET: &str = "wasm32-unknown-unknown";

const BINDER: &str = r#"fn main() -> Result<(), Box<dyn std::error::Error>> {
    let paths: Vec<_> = std::env::args_os().collect();
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(&paths[1]).out_name("game").web(true)?;
    bindgen.typescript(false).remove_name_section(true);
    Ok(bindgen.generate(&paths[2])?)
}
"#;

/// Runs Cargo, whose progress and errors the user sees, and returns its output.
fn run(command: &mut Command, failure: &str) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output().map_err(crate::cargo_did_not_start)?;
    if !output.status.success() {
        return Err(failure.to_owned());
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// Returns the `.wasm` file.
pub fn build(package: &str, profile: &str) -> Result<PathBuf> {
    let mut cargo = Command::new("cargo");
    cargo.args(["build", "--target", TARGET, "--package", package, "--profile", profile]);
    cargo.arg("--message-format=json-render-diagnostics");
    let failure =
        format!("The game did not compile. If `core` is missing, run: rustup target add {TARGET}");
    let program = |line: &str| {
        let message: serde_json::Value = serde_json::from_str(line).ok()?;
        message["executable"].as_str().map(PathBuf::from)
    };
    let messages = run(&mut cargo, &failure)?;
    messages.lines().rev().find_map(program).ok_or(format!("The package {package} has no program."))
}

/// Writes `game.js` and `game_bg.wasm`. The tool for that must have the very version of `wasm-bindgen`
/// that the game has, so it is built beside the game, once for each version.
pub fn bind(program: &Path, out: &Path) -> Result<()> {
    let failure = "The game does not use one version of wasm-bindgen.";
    let id = run(Command::new("cargo").args(["pkgid", "wasm-bindgen"]), failure)?;
    let version = id.trim().rsplit('@').next().unwrap_or_default();
    let tool = program.with_file_name(format!("stagehand-binder-{version}"));
    let manifest = tool.join("Cargo.toml");
    if !manifest.exists() {
        files::write(&tool.join("src/main.rs"), BINDER)?;
        let package = "[package]\nname = \"binder\"\nedition = \"2021\"\n[workspace]\n";
        let needs = format!("[dependencies]\nwasm-bindgen-cli-support = \"={version}\"\n");
        files::write(&manifest, format!("{package}{needs}"))?;
    }
    let mut cargo = Command::new("cargo");
    cargo.args(["run", "--release", "--config", "profile.release.opt-level=1", "--manifest-path"]);
    cargo.arg(manifest).arg("--").args([program, out]);
    run(&mut cargo, "The game's JavaScript could not be made.").map(drop)
}
