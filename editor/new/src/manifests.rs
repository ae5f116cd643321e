//! Adds the kit to the template's manifests.

use crate::{
    files,
    kit::{Crate, Kit, PANELS, RUNTIME},
    Result,
};
use std::path::Path;
use toml_edit::{value, Array, InlineTable, Item, Table};

/// The kit works with this version of the engine alone.
const ENGINE_VERSION: &str = "=1.0.1";
const ENGINE_CRATES: [&str; 3] = ["fyrox", "fyroxed_base", "fyrox-build-tools"];

const MEMBERS: [(&str, &[Crate]); 6] = [
    ("editor", &[RUNTIME, PANELS]),
    ("executor", &[RUNTIME]),
    ("executor-android", &[RUNTIME]),
    ("executor-wasm", &[RUNTIME]),
    ("export-cli", &[RUNTIME]),
    ("game", &[RUNTIME]),
];

pub fn add_kit(project: &Path, kit: &Kit) -> Result<()> {
    edit(project, "Cargo.toml", |root| {
        let dependencies = table(table(root, "workspace")?, "dependencies")?;
        for name in ENGINE_CRATES {
            let mut entry = table(dependencies, name)?.clone().into_inline_table();
            entry.insert("version", ENGINE_VERSION.into());
            entry.fmt();
            dependencies.insert(name, value(entry));
        }
        let mut runtime = kit.dependency(RUNTIME);
        runtime.insert("features", Array::from_iter(["gamepad"]).into());
        runtime.fmt();
        dependencies.insert(RUNTIME.name, value(runtime));
        dependencies.insert(PANELS.name, value(kit.dependency(PANELS)));
        Ok(())
    })?;
    for (member, parts) in MEMBERS {
        edit(project, &format!("{member}/Cargo.toml"), |root| {
            let dependencies = table(root, "dependencies")?;
            for part in parts {
                dependencies
                    .insert(part.name, value(InlineTable::from_iter([("workspace", true)])));
            }
            Ok(())
        })?;
    }
    edit(project, "game/Cargo.toml", |root| {
        let for_tests = Table::from_iter([("serde_json", "1"), ("tempfile", "3")]);
        root.insert("dev-dependencies", Item::Table(for_tests));
        Ok(())
    })
}

fn edit(project: &Path, file: &str, change: impl FnOnce(&mut Table) -> Result<()>) -> Result<()> {
    let path = project.join(file);
    let mut manifest = files::read_toml(&path)?;
    change(&mut manifest)
        .map_err(|cause| format!("Cannot add the kit to the template's {file}: {cause}."))?;
    files::write(&path, manifest.to_string().trim_start())
}

fn table<'a>(parent: &'a mut Table, key: &str) -> Result<&'a mut Table> {
    parent.get_mut(key).and_then(Item::as_table_mut).ok_or(format!("it has no table `{key}`"))
}
