//! `stagehand web`, which makes a folder for a static host from a game that is on the kit's runner.

mod cargo;

use crate::{files, Result};
use clap::Args;
use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    time::SystemTime,
};

const PAGE: &str = include_str!("index.html");

#[derive(Args)]
pub struct Web {
    /// The folder to make
    #[arg(long, value_name = "DIR", default_value = "target/web")]
    out: PathBuf,
    /// The page's title [default: the name of the project's folder]
    #[arg(long)]
    title: Option<String>,
    /// The package whose program is the game
    #[arg(long, default_value = "executor")]
    package: String,
    /// Cargo's profile
    #[arg(long, default_value = "release")]
    profile: String,
}

/// Makes the folder, and returns what to tell the user.
pub fn make(web: Web) -> Result<String> {
    let out = &web.out;
    if !Path::new("data").is_dir() || !Path::new("Cargo.toml").is_file() {
        return Err(
            "There is no data/ and Cargo.toml here. Run this in the project's folder.".into()
        );
    }
    if out.join("index.html").exists() && !out.join("data.tar").exists() {
        return Err(format!("{} has another page in it. Choose another --out.", out.display()));
    }
    let absolute = |path: &Path| std::path::absolute(path).unwrap_or_default();
    if absolute(out).starts_with(absolute(Path::new("data"))) {
        return Err(format!("{} is inside data/. Choose another --out.", out.display()));
    }
    let program = cargo::build(&web.package, &web.profile)?;
    pack_data(out)
        .map_err(|cause| format!("Cannot pack data/ into {}: {cause}.", out.display()))?;
    cargo::bind(&program, out)?;

    let folder_name = absolute(Path::new(".")).file_name().map(|it| it.to_string_lossy().into());
    let size = |file: &str| fs::metadata(out.join(file)).map_or(0, |file| file.len());
    let bytes = size("game_bg.wasm") + size("data.tar");
    files::write(
        &out.join("index.html"),
        page(&web.title.or(folder_name).unwrap_or_default(), bytes),
    )?;
    Ok(format!(
        "Made {}, a download of {} MB. Upload its files to any static host. To try it first:

  python3 -m http.server --bind 127.0.0.1 --directory {}",
        out.display(),
        bytes.div_ceil(1_000_000),
        crate::shell_word(&out.to_string_lossy())
    ))
}

fn pack_data(out: &Path) -> io::Result<()> {
    fs::create_dir_all(out)?;
    let mut archive = tar::Builder::new(File::create(out.join("data.tar"))?);
    // Leaves out the files' owners and times.
    archive.mode(tar::HeaderMode::Deterministic);
    archive.sparse(false);
    archive.append_dir_all("data", "data")?;
    archive.finish()
}

fn page(title: &str, bytes: u64) -> String {
    let made_at = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    PAGE.replace("__bytes__", &bytes.to_string())
        .replace("__made_at__", &made_at.to_string())
        .replace("__title__", &title.replace('&', "&amp;").replace('<', "&lt;"))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_title_stays_text() {
        let page = super::page("<b>__bytes__ & co", 7);
        assert_eq!(page.matches("&lt;b>__bytes__ &amp; co</").count(), 2);
    }
}
