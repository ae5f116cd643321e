//! The lock file of a new project, with the versions that the kit is tested with.

use crate::starter::PLACEHOLDER;

/// `./dev lock` makes it from the checkout's own.
pub const LOCK: &str = include_str!("../starter/project.lock");

const PACKAGE: &str = "\n[[package]]\n";

/// The lock file for a game with this name, in Cargo's order, so that the first build leaves it as it is.
pub fn for_game(name: &str) -> String {
    let mut parts = LOCK.split(PACKAGE);
    let heading = parts.next().unwrap_or_default();
    let mut packages: Vec<String> = parts.map(|package| rename_game(package, name)).collect();
    packages.sort_by_cached_key(|package| package.split('"').nth(1).map(str::to_owned));
    format!("{heading}{PACKAGE}{}", packages.join(PACKAGE))
}

fn rename_game(package: &str, name: &str) -> String {
    let Some((head, list)) = package.split_once("dependencies = [\n") else {
        return package.to_owned();
    };
    if !package.contains(PLACEHOLDER) {
        return package.to_owned();
    }
    let list = list.replace(PLACEHOLDER, name);
    let mut dependencies: Vec<&str> = list.lines().filter(|line| *line != "]").collect();
    dependencies.sort_unstable();
    format!("{}dependencies = [\n{}\n]\n", head.replace(PLACEHOLDER, name), dependencies.join("\n"))
}
