//! Which names a game can have.

use crate::Result;
use fyrox_template_core::{check_name, convert_name};
use toml_edit::DocumentMut;

const MAX_LENGTH: usize = 64;

/// Why a name is taken, and the names. The template checks for the older keywords.
const TAKEN: [(&str, &str); 6] = [
    ("a Rust keyword", "async await dyn gen"),
    ("one of Rust's own crates", "alloc core proc_macro std"),
    (
        "a crate of the project",
        "editor executor executor_android executor_wasm export_cli game_dylib",
    ),
    ("a feature of the project's crates", "default dylib dylib_engine"),
    ("a folder that Cargo makes", "build deps examples incremental"),
    (
        "a device on Windows",
        "aux con nul prn com1 com2 com3 com4 com5 com6 com7 com8 com9 \
         lpt1 lpt2 lpt3 lpt4 lpt5 lpt6 lpt7 lpt8 lpt9",
    ),
];

/// The game's crate for a folder's name: in lower case, with `_` for `-`.
pub fn crate_name(folder: &str) -> Result<String> {
    let name = convert_name(folder);
    let well_formed = folder.starts_with(|first: char| first.is_ascii_alphabetic())
        && folder.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter))
        && folder.len() <= MAX_LENGTH;
    if !well_formed {
        return Err(format!(
            "{folder:?} is no crate name. Use up to {MAX_LENGTH} ASCII letters, digits, - and _, \
             with a letter first."
        ));
    }
    match owner(&name) {
        Some(owner) => Err(format!("{name:?} is {owner}. Choose another name.")),
        None => Ok(name),
    }
}

fn owner(name: &str) -> Option<&'static str> {
    if check_name(name).is_err() {
        return Some("a word that Rust reserves");
    }
    let taken = TAKEN.iter().find(|(_, names)| names.split(' ').any(|taken| taken == name));
    let dependency = || is_dependency(name).then_some("a crate that the engine or the kit uses");
    taken.map(|(owner, _)| *owner).or_else(dependency)
}

/// Even an indirect dependency counts: it would make `cargo test -p NAME` ambiguous.
fn is_dependency(name: &str) -> bool {
    let lock: DocumentMut = crate::lock::LOCK.parse().unwrap_or_default();
    let packages = lock.get("package").and_then(|packages| packages.as_array_of_tables());
    let mut packages = packages.into_iter().flatten();
    packages.any(|package| {
        let other = package.get("name").and_then(|other| other.as_str()).unwrap_or_default();
        let is_fyrox = other.starts_with("fyrox") && convert_name(other) == name;
        is_fyrox || (other == name && package.contains_key("source"))
    })
}
