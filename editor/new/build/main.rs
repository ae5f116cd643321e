//! Embeds the starter files, and records where this source came from.

mod origin;
mod starter;

use std::{env, error::Error, fs, path::PathBuf};

fn main() -> Result<(), Box<dyn Error>> {
    let package = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let checkout = package.ancestors().nth(2).ok_or("This package is not in a checkout.")?;
    // Only `cargo package` makes this file.
    let is_packaged = package.join("Cargo.toml.orig").exists();
    let origin =
        if is_packaged { "Some(Kit::Published)".to_owned() } else { origin::expression(checkout) };
    fs::write(out.join("origin.rs"), origin)?;
    fs::write(out.join("starter.rs"), starter::expression(&package.join("starter"))?)?;
    println!("cargo::rerun-if-changed=starter");
    // Clones share a build folder; see .cargo/config.toml.
    println!("cargo::rerun-if-env-changed=STAGEHAND_CHECKOUT");
    if is_packaged || origin::is_git(checkout) {
        // Cargo ignores changes in its own checkouts, so in a lasting build folder it takes one
        // commit's build for another's, and a package's for the checkout's.
        // A missing file elsewhere makes it run this script each time.
        println!("cargo::rerun-if-changed={}", out.join("never-there").display());
    }
    Ok(())
}
